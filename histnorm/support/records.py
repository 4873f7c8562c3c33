"""Rebuilding records from a model's saved state or from JSON, and checking them on the way.

Kernels do not check bounds, so a record that they read has a `check` method for all that they
assume. Any failure is a `ValueError`, which `load` reports as a damaged model.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

from histnorm.support.arrays import LARGEST, Floats, Ints, require

Record = TypeVar("Record")

_ARRAY_TYPES: dict[object, tuple[type, ...]] = {
    Ints: (np.uint8, np.int32, np.int64),
    Floats: (np.float32, np.float64),
}


def rebuild(kind: type[Record], saved: Any) -> Record:
    """The saved value of this type: a NamedTuple, an array, or JSON such as `list[str]`."""
    return cast(Record, _rebuild(kind, saved))


def _rebuild(kind: Any, saved: Any) -> Any:
    if kind in (str, bytes, bool, int):
        require(isinstance(saved, kind) and (kind is not int or abs(saved) < 1 << 63))
        return saved
    if kind is float:
        require(isinstance(saved, int | float) and math.isfinite(saved) and abs(saved) < LARGEST)
        return saved
    if hasattr(kind, "_fields"):
        return _named_tuple(kind, saved)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        return None if saved is None else _rebuild(arguments[0], saved)
    if origin in (list, Sequence) and not isinstance(saved, np.ndarray):
        require(isinstance(saved, list | tuple))
        return [_rebuild(arguments[0], each) for each in saved]
    if origin in (dict, Mapping):
        return {key: _rebuild(arguments[1], each) for key, each in saved.items()}
    if kind in _ARRAY_TYPES:
        require(isinstance(saved, np.ndarray) and saved.dtype in _ARRAY_TYPES[kind])
    return saved


def _named_tuple(kind: Any, saved: Any) -> Any:
    """Inside a list, JSON has turned a NamedTuple into a list as well."""
    fields = saved if isinstance(saved, Mapping) else dict(zip(kind._fields, saved, strict=True))
    hints = _hints(kind)
    values = ((hints.get(name), _rebuild(hints.get(name), fields[name])) for name in kind._fields)
    # A whole number would take the type of the array that it meets, and could overflow it.
    record = kind(*(float(value) if hint is float else value for hint, value in values))
    if kind.__module__.startswith("histnorm.") and hasattr(record, "check"):
        record.check()
    return record


_hints = functools.cache(get_type_hints)
