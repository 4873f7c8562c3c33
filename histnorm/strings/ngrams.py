"""An n-gram model with interpolated modified Kneser-Ney smoothing, as KenLM estimates it."""

from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.symbols import START_SYMBOL, Sequences
from histnorm.strings.trie import MISSING, ROOT, Trie, child
from histnorm.support.arrays import Floats, Ints, finite, require
from histnorm.support.compiled import inner, kernel

# For counts of 1, 2 and more, where the data are too few or too dense to estimate them.
_FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


class Ngrams(NamedTuple):
    """Every n-gram of some sequences as a node of a trie."""

    trie: Trie
    counts: Floats
    suffixes: Ints
    """The node of the n-gram without its first symbol."""

    @classmethod
    def of(cls, sequences: Sequences, order: int) -> Self:
        owners, starts = sequences.owners, np.arange(len(sequences.symbols))
        lengths = np.minimum(order, sequences.offsets[owners + 1] - starts)
        trie, ends = Trie.of_slices(sequences.symbols, starts, lengths)
        counts = np.bincount(ends, minlength=trie.size) * 1.0
        parents, levels = trie.parents, list(trie.levels())
        for level in reversed(levels):
            np.add.at(counts, parents[level], counts[level].copy())
        keys, suffixes = parents << 32 | np.maximum(trie.labels, 0), np.zeros(trie.size, np.int64)
        for level in levels[1:]:
            suffixes[level] = keys.searchsorted(suffixes[parents[level]] << 32 | trie.labels[level])
        return cls(trie, counts, suffixes)


class NgramModel(NamedTuple):
    """A back-off automaton whose states are the trie's nodes. Costs are negative natural logs.

    Sequences begin with `START`, which is never predicted. `costs[ROOT]` is for unknown symbols.
    """

    trie: Trie
    costs: Floats
    backoffs: Floats
    suffixes: Ints

    def check(self) -> None:
        """A suffix comes before its n-gram, so backing off ends at the root."""
        size, suffixes = self.trie.size, self.suffixes
        require(finite(self.costs, size), finite(self.backoffs, size), suffixes.shape == (size,))
        require(suffixes[ROOT] == ROOT, suffixes >= 0, suffixes[1:] < np.arange(1, size))

    @classmethod
    def estimate(cls, ngrams: Ngrams) -> Self:
        trie, raw, suffixes = ngrams
        parents, levels = trie.parents, list(trie.levels())
        # Below the highest order, an n-gram counts once for each symbol that has preceded it.
        preceded = np.bincount(suffixes[1:], minlength=trie.size)
        counts = np.where(preceded > 0, preceded, raw)
        counts[trie.labels == START_SYMBOL] = 0
        discounts = np.zeros(trie.size)
        for level in levels:
            classes = np.minimum(np.ceil(counts[level]), 5).astype(int)
            discounts[level] = _discounts(classes)[np.minimum(classes, 3)]
        totals = np.bincount(parents[1:], counts[1:], trie.size)
        discounted = np.bincount(parents[1:], discounts[1:], trie.size)
        backoffs = np.divide(discounted, totals, out=np.ones(trie.size), where=totals > 0)
        probabilities = np.full(trie.size, 1 / max(1, trie.first_child[1] - 1))
        for level in levels:
            own = (counts[level] - discounts[level]) / totals[parents[level]]
            probabilities[level] = own + backoffs[parents[level]] * probabilities[suffixes[level]]
        probabilities[ROOT] *= backoffs[ROOT]
        costs, backoffs = -np.log([probabilities, backoffs], dtype=np.float32)
        return cls(trie, costs, backoffs, suffixes.astype(np.int32))

    @classmethod
    def of(cls, sequences: Sequences, order: int) -> Self:
        return cls.estimate(Ngrams.of(sequences, order))

    def score(self, sequences: Sequences) -> Floats:
        """The cost of each sequence."""
        costs = np.empty(len(sequences.offsets) - 1)
        _score(self, sequences, costs)
        return costs


def _discounts(classes: Ints) -> Floats:
    """Chen and Goodman's estimate for the counts 0, 1, 2, and 3 or more."""
    n = np.bincount(classes, minlength=6)[1:5]
    if not n.all():
        return _FALLBACK_DISCOUNTS
    counts = np.arange(1, 4)
    estimate = counts - (counts + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return np.append(0, estimate) if (estimate > 0).all() else _FALLBACK_DISCOUNTS


@inner
def opening(model: NgramModel) -> int:
    """The state at the start of a sequence."""
    return max(ROOT, child(model.trie, ROOT, START_SYMBOL))


@inner
def advance(model: NgramModel, state: int, symbol: int) -> tuple[int, float]:
    """The next state and the cost: p(s|h) if h·s was seen, else backoff(h) · p(s|shorter h)."""
    cost, found = 0.0, child(model.trie, state, symbol)
    while found == MISSING and state != ROOT:
        cost += model.backoffs[state]
        state = model.suffixes[state]
        found = child(model.trie, state, symbol)
    state = max(found, ROOT)
    return state, cost + model.costs[state]


@kernel
def _score(model: NgramModel, sequences: Sequences, costs: Floats) -> None:
    symbols, offsets = sequences
    for index in range(len(costs)):
        state, total = opening(model), 0.0
        for position in range(offsets[index] + 1, offsets[index + 1]):
            state, cost = advance(model, state, symbols[position])
            total += cost
        costs[index] = total
