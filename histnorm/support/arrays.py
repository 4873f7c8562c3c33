"""The NumPy array types that the package passes around, and numbers to put in them."""

from collections import defaultdict
from collections.abc import Collection, Sequence, Sized
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Item = TypeVar("Item")

LARGEST = 1e12
"""No saved weight, cost or count is this large, so sums and products of a few cannot overflow."""


def numbering(first: int = 0) -> defaultdict[Any, int]:
    """A table that gives each new key the next number. `map(table.__getitem__, keys)` is quick."""
    return defaultdict(count(first).__next__)


def numbered(items: Collection[Item]) -> tuple[dict[Item, int], Ints]:
    """The distinct items with their numbers, in order of appearance, and each item's number."""
    numbers = numbering()
    ids = np.fromiter(map(numbers.__getitem__, items), np.int32, len(items))
    numbers.default_factory = None
    return numbers, ids


def code_points(text: str) -> Ints:
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.int32)


def lengths_of(items: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.int64, len(items))


def offsets_of(lengths: Ints) -> Ints:
    """Where stretches of these lengths start in a row, and then where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The numbers from each start up to its end, one range after another."""
    lengths = ends - starts
    positions: Ints = (ends - lengths.cumsum()).repeat(lengths)
    positions += np.arange(len(positions))
    return positions


def picked(items: Collection[Item], positions: Ints) -> list[Item]:
    """The items at these positions, of which there are many more than items."""
    found: list[Item] = np.fromiter(items, object, len(items))[positions].tolist()
    return found


def packed_rows(table: NDArray[Any]) -> list[bytes]:
    """Each row's bytes, which a cache holds in less room than an array, and joins more quickly."""
    rows: list[bytes] = table.view(f"V{table.nbytes // len(table)}").ravel().tolist()
    return rows


def require(*conditions: Any) -> None:
    """For a record's `check`. A condition is a truth value, or an array of them."""
    if not all(each is True or np.all(each) for each in conditions):
        raise ValueError("the saved values do not fit together")


def within(values: Ints | Floats, least: float, most: float) -> bool:
    """Whether all values lie between these bounds, inclusive. NaN does not."""
    return not values.size or bool(least <= values.min() and values.max() <= most)


def finite(values: Floats, *shape: int) -> bool:
    """Whether an array has this shape, and only numbers of a sane size."""
    return values.shape == shape and within(values, -LARGEST, LARGEST)


def ascending(values: Ints) -> bool:
    """Whether an array has one dimension, and never decreases."""
    return values.ndim == 1 and bool((values[:-1] <= values[1:]).all())
