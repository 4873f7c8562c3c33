"""The NumPy array types that the package passes around, and numbers to put in them."""

from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def numbering(first: int = 0) -> dict[Any, int]:
    """A table that gives each new key the next number. `map(table.__getitem__, keys)` is quick."""
    return defaultdict(count(first).__next__)
