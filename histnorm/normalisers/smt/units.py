"""Aligned words as sequences of units. A unit is one old letter and what it became."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.aligner import align
from histnorm.strings.symbols import END, END_SYMBOL, START, START_SYMBOL, Sequences
from histnorm.support.arrays import Ints, ascending, require, within

UNKNOWN = 0
"""The unit that copies a letter which training never saw."""

_MARKS = [(UNKNOWN, ""), (1, ""), (START_SYMBOL, START), (END_SYMBOL, END)]


class Units(NamedTuple):
    """Sorted by old letter and then by frequency. A boundary mark's unit is its own symbol."""

    olds: Ints
    news: Sequences

    def check(self) -> None:
        require(ascending(self.olds), within(self.olds, 0, sys.maxunicode))
        require(len(self.olds) == len(self.news.lengths), self.olds[len(_MARKS) :] > END_SYMBOL)
        require(list(zip(self.olds.tolist(), self.news.strings()))[: len(_MARKS)] == _MARKS)

    @classmethod
    def learn(cls, olds: Sequence[str], news: Sequence[str]) -> tuple[Self, Sequences]:
        """The units of the pairs, and each pair spelt in them."""
        alignment = align(olds, news)
        written = Sequences(alignment.new.symbols, alignment.cuts()).strings()
        spelt = list(zip(alignment.old.symbols.tolist(), written))
        counts = Counter(unit for unit in spelt if unit[0] > END_SYMBOL)
        ordered = _MARKS + sorted(counts, key=lambda unit: (unit[0], -counts[unit], unit[1]))
        numbers = dict(zip(ordered, count()))
        units = cls(
            np.array([old for old, _ in ordered], np.int32),
            Sequences.of([new for _, new in ordered]),
        )
        symbols = np.array([numbers.get(unit, UNKNOWN) for unit in spelt], np.int32)
        return units, Sequences(symbols, alignment.old.offsets)

    def write(self, paths: Sequences, letters: Ints) -> Sequences:
        """The marked forms that sequences of units make of the old `letters` under them."""
        pool = Sequences(np.concatenate([self.news.symbols, letters]), self.news.offsets)
        copied = len(self.news.symbols) + np.arange(len(letters))
        is_copy = paths.symbols == UNKNOWN
        starts = np.where(is_copy, copied, self.news.offsets[paths.symbols])
        ends = np.where(is_copy, copied + 1, self.news.offsets[paths.symbols + 1])
        symbols, offsets = pool.slices(starts, ends)
        return Sequences(symbols, offsets[paths.offsets])


def mirrored(paths: Sequences) -> Sequences:
    """Marked sequences from right to left, with `START` first again."""
    symbols, offsets = paths.backwards()
    symbols[offsets[:-1]], symbols[offsets[1:] - 1] = START_SYMBOL, END_SYMBOL
    return Sequences(symbols, offsets)
