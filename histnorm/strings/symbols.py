"""Strings as flat arrays of numbers, which is how kernels see them."""

import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self, cast

import numpy as np

from histnorm.support.arrays import (
    Ints,
    ascending,
    code_points,
    lengths_of,
    offsets_of,
    ranges,
    require,
    within,
)

START, END = "\x02", "\x03"
"""The marks before and after a word."""
START_SYMBOL, END_SYMBOL = (cast(int, np.int32(ord(mark))) for mark in (START, END))

HASH_BASE = np.int64(0x2545F4914F6CDD1D)


class Sequences(NamedTuple):
    """Sequence `i` is `symbols[offsets[i]:offsets[i + 1]]`. A character is its code point."""

    symbols: Ints
    offsets: Ints

    def check(self) -> None:
        require(self.symbols.ndim == 1, self.symbols.dtype == np.int32)
        require(within(self.symbols, 0, sys.maxunicode), ascending(self.offsets))
        require(self.offsets[0] == 0, self.offsets[-1] == len(self.symbols))

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        return cls(code_points("".join(strings)), offsets_of(lengths_of(strings)))

    @classmethod
    def marked(cls, words: Sequence[str]) -> Self:
        """The words between `START` and `END`."""
        return cls.of([START + word + END for word in words])

    @property
    def lengths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    @property
    def owners(self) -> Ints:
        """For each symbol, the sequence that it is in."""
        return np.arange(len(self.offsets) - 1).repeat(self.lengths)

    def strings(self) -> list[str]:
        text = self.symbols[: self.offsets[-1]].tobytes().decode("utf-32-le", "surrogatepass")
        return [text[start:end] for start, end in pairwise(self.offsets.tolist())]

    def hashes(self) -> Ints:
        """A number for each sequence: the polynomial of its symbols at `HASH_BASE`, modulo 2⁶⁴."""
        symbols = self.symbols[: self.offsets[-1]]
        powers = HASH_BASE ** np.arange(self.lengths.max(initial=0))
        after = np.repeat(self.offsets[1:] - 1, self.lengths) - np.arange(len(symbols))
        return np.diff(
            np.append(0, ((symbols + 1) * powers[after] * HASH_BASE).cumsum())[self.offsets]
        )

    def slices(self, starts: Ints, ends: Ints) -> "Sequences":
        """The stretches `symbols[start:end]`."""
        return Sequences(self.symbols[ranges(starts, ends)], offsets_of(ends - starts))

    def take(self, rows: Ints) -> "Sequences":
        return self.slices(self.offsets[rows], self.offsets[rows + 1])

    def backwards(self) -> "Sequences":
        """Each sequence reversed."""
        mirror = np.repeat(self.offsets[:-1] + self.offsets[1:] - 1, self.lengths)
        return Sequences(self.symbols[mirror - np.arange(len(mirror))], self.offsets)
