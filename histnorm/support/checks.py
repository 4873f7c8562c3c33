"""Checks of what a Python caller passes in. Each takes the argument's name and returns its value.

A string is itself a sequence of strings, so without these it would pass for a list of words.
"""

import math
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any

from histnorm.support.errors import HistnormError

Check = Callable[[str, Any], Any]


def refusal(name: str, expected: str, value: object) -> HistnormError:
    shown = " ".join(reprlib.repr(value).split())
    return HistnormError(f"{name} must be {expected}, not {shown}")


def string(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise refusal(name, "a string", value)
    return str(value)


def flag(name: str, value: object) -> bool:
    if value not in (False, True):
        raise refusal(name, "True or False", value)
    return bool(value)


def number(least: float, most: float = math.inf) -> Check:
    return _bounded(Real, float, "a number", least, most)


def integer(least: int, most: float = math.inf) -> Check:
    return _bounded(Integral, int, "a whole number", least, most)


def one_of(*choices: str) -> Check:
    def check(name: str, value: object) -> object:
        if value not in choices:
            raise refusal(name, " or ".join(choices), value)
        return value

    return check


def optional(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def table(check: Check) -> Check:
    """A dict by word, whose values pass `check`. None is an empty one."""

    def checked(name: str, value: object) -> dict[str, Any]:
        entries = {} if value is None else value
        if not isinstance(entries, Mapping):
            raise refusal(name, "a dict", value)
        keys = strings(f"the keys of {name}", entries)
        return {key: check(f"{name}[{key!r}]", entries[key]) for key in keys}

    return checked


def items(name: str, value: object, expected: str) -> Iterator[Any]:
    """An iterator over anything iterable but a string."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise refusal(name, expected, value)
    return iter(value)


def strings(name: str, value: object) -> list[str]:
    found = list(items(name, value, "a list of strings"))
    if set(map(type, found)) <= {str}:
        return found
    return [string(f"each item of {name}", each) for each in found]


def sentences(name: str, value: object) -> Iterator[list[str]]:
    rows = items(name, value, "sentences as lists of words")
    return (strings(f"each sentence of {name}", row) for row in rows)


def pairs(name: str, value: object, expected: str) -> list[tuple[str, str]]:
    """Rows of two strings. `expected` describes them, as in `(word, tag) pairs`."""
    found = []
    for row in items(name, value, expected):
        cells = tuple(items(name, row, expected))
        if len(cells) != 2 or not (isinstance(cells[0], str) and isinstance(cells[1], str)):
            raise refusal(name, expected, row)
        found.append((str(cells[0]), str(cells[1])))
    return found


def _bounded(
    kind: type, convert: Callable[[Any], float], noun: str, least: float, most: float
) -> Check:
    bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most}"

    def check(name: str, value: Any) -> float:
        if not (isinstance(value, kind) and math.isfinite(each := convert(value))):
            raise refusal(name, f"{noun} {bounds}", value)
        if not least <= each <= most:
            raise refusal(name, f"{noun} {bounds}", value)
        return each

    return check
