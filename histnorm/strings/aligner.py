"""Monotone character alignment, by EM over a stochastic edit distance (Ristad and Yianilos)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints
from histnorm.support.compiled import allocating_kernel, inner
from histnorm.text.folding import fold

DELETED = -1

_GAP = 0
_ROUNDS = 5
# Pseudo-counts that make a letter match itself, so that three pairs align as well as a corpus.
_COPY_PRIOR, _OTHER_PRIOR = 1.0, 0.005


class Alignment(NamedTuple):
    """Words with their boundary marks, and which symbols correspond."""

    old: Sequences
    new: Sequences
    links: Ints
    """For each old symbol, the position in `new.symbols` of what it became, or `DELETED`."""

    def cuts(self) -> Ints:
        """Old symbol `i` became `new.symbols[cuts[i]:cuts[i + 1]]`.

        An inserted letter belongs to the letter before it, or else to the word's first.
        """
        linked = np.where(self.links == DELETED, len(self.new.symbols), self.links)
        cuts = np.minimum.accumulate(np.append(linked, len(self.new.symbols))[::-1])[::-1].copy()
        cuts[self.old.offsets[:-1] + 1] = self.new.offsets[:-1] + 1
        return cuts


def align(olds: Sequence[str], news: Sequence[str]) -> Alignment:
    """Align each old word with its new one, learning from all of them which letters match."""
    old, new = Sequences.marked(olds), Sequences.marked(news)
    (old_letters, old_ids), (new_letters, new_ids) = _alphabet(old), _alphabet(new)
    prior = np.where(old_letters[:, None] == new_letters, _COPY_PRIOR, _OTHER_PRIOR)
    prior[_GAP, _GAP] = 0
    shape = old.lengths.max(initial=0), new.lengths.max(initial=0)
    forward, backward = np.empty(shape), np.empty(shape)
    counts = prior
    for _ in range(_ROUNDS):
        odds, counts = counts / counts.sum(), prior.copy()
        _expect(old_ids, new_ids, odds, forward, backward, counts)
    links = np.full(len(old.symbols), DELETED, np.int64)
    _link(old_ids, new_ids, counts / counts.sum(), forward, links)
    return Alignment(old, new, links)


def _alphabet(words: Sequences) -> tuple[np.ndarray, Sequences]:
    """The folded letters, after a place for the gap, and the words as indices into them."""
    points, ids = np.unique(words.symbols, return_inverse=True)
    letters = np.array(["", *(fold(chr(point)) for point in points)])
    return letters, Sequences(ids + 1, words.offsets)


@inner
def _fill(old: Ints, new: Ints, odds: Floats, table: Floats, best_only: bool) -> None:
    """table[i, j] is the probability of writing the first i old letters as the first j new ones.

    It is the sum, or the maximum, over a last step that substitutes, deletes or inserts.
    """
    for i in range(len(old) + 1):
        for j in range(len(new) + 1):
            match = table[i - 1, j - 1] * odds[old[i - 1], new[j - 1]] if i and j else 0.0
            delete = table[i - 1, j] * odds[old[i - 1], _GAP] if i else 0.0
            insert = table[i, j - 1] * odds[_GAP, new[j - 1]] if j else 0.0
            total = max(match, delete, insert) if best_only else match + delete + insert
            table[i, j] = total if i or j else 1.0


@allocating_kernel
def _letters(words: Sequences, index: int) -> Ints:
    return words.symbols[words.offsets[index] + 1 : words.offsets[index + 1] - 1]


@allocating_kernel
def _expect(
    olds: Sequences, news: Sequences, odds: Floats, ahead: Floats, behind: Floats, counts: Floats
) -> None:
    """Add to `counts` how often each edit is expected, by the forward-backward algorithm."""
    for index in range(len(olds.offsets) - 1):
        old, new = _letters(olds, index), _letters(news, index)
        n, m = len(old), len(new)
        _fill(old[::1], new[::1], odds, ahead, False)
        _fill(old[::-1], new[::-1], odds, behind, False)
        if ahead[n, m] < 1e-290:
            continue
        for i in range(n + 1):
            for j in range(m + 1):
                here = ahead[i, j] / ahead[n, m]
                if i < n and j < m:
                    counts[old[i], new[j]] += (
                        here * odds[old[i], new[j]] * behind[n - i - 1, m - j - 1]
                    )
                if i < n:
                    counts[old[i], _GAP] += here * odds[old[i], _GAP] * behind[n - i - 1, m - j]
                if j < m:
                    counts[_GAP, new[j]] += here * odds[_GAP, new[j]] * behind[n - i, m - j - 1]


@allocating_kernel
def _link(olds: Sequences, news: Sequences, odds: Floats, table: Floats, links: Ints) -> None:
    """Follow the likeliest path back. Of `tt → t`, it is always the second that goes."""
    for index in range(len(olds.offsets) - 1):
        old, new = _letters(olds, index), _letters(news, index)
        _fill(old[::1], new[::1], odds, table, True)
        i, j = len(old), len(new)
        old_start, new_start = olds.offsets[index], news.offsets[index]
        links[old_start], links[old_start + i + 1] = new_start, new_start + j + 1
        while i and j:
            nearly = table[i, j] * (1 - 1e-9)
            if table[i - 1, j] * odds[old[i - 1], _GAP] >= nearly:
                i -= 1
            elif table[i, j - 1] * odds[_GAP, new[j - 1]] >= nearly:
                j -= 1
            else:
                links[old_start + i] = new_start + j
                i, j = i - 1, j - 1
