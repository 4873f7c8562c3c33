"""P(label | ending), by successive abstraction as in TnT (Brants 2000)."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import ROOT, Trie
from histnorm.support.arrays import Floats, Ints, require, within

# The labels that are kept for each ending. More find rarer ones, and take more room.
_WIDTH = 6
# Prior strength of the next shorter ending, in strings.
_PRIOR_STRENGTH = 2.0


class EndingModel(NamedTuple):
    """A trie of endings, read backwards. Each node has its likeliest labels, the best first.

    P(label | ending) = (count + strength · P(label | shorter ending)) / (total + strength)
    """

    trie: Trie
    labels: Ints
    probabilities: Floats

    def check(self) -> None:
        require(self.labels.shape == self.probabilities.shape == (self.trie.size, _WIDTH))
        require(within(self.labels, 0, np.inf), within(self.probabilities, 0, 1))

    @classmethod
    def fit(cls, strings: Sequence[str], labels: Ints, depth: int, least_count: int) -> Self:
        """From endings of up to `depth` characters that at least `least_count` strings have."""
        backwards = Sequences.of(strings).backwards()
        starts, lengths = backwards.offsets[:-1], backwards.lengths.clip(max=depth)
        trie, nodes = Trie.of_slices(backwards.symbols, starts, lengths)
        counts, parents = np.bincount(nodes, minlength=trie.size), trie.parents
        for level in reversed(list(trie.levels())):
            np.add.at(counts, parents[level], counts[level].copy())
        while (is_rare := (counts[nodes] < least_count) & (nodes != ROOT)).any():
            nodes[is_rare] = parents[nodes[is_rare]]
            lengths[is_rare] -= 1

        trie = Trie.of_slices(backwards.symbols, starts, lengths)[0]
        shape, parents = (trie.size, _WIDTH), trie.parents
        model = cls(trie, np.zeros(shape, np.int32), np.zeros(shape, np.float32))
        for length, level in enumerate([slice(ROOT, ROOT + 1), *trie.levels()]):
            long_enough = lengths >= length
            endings = backwards.slices(starts[long_enough], starts[long_enough] + length)
            own = np.arange(level.start, level.stop)
            model._estimate(own, parents[own], trie.find(endings), labels[long_enough])
        return model

    def likeliest(self, strings: Sequence[str]) -> tuple[Ints, Floats]:
        """For each string, a row of labels and a row of their probabilities."""
        nodes = self.trie.deepest(Sequences.of(strings).backwards())
        return self.labels[nodes], self.probabilities[nodes]

    def probability(self, strings: Sequence[str], labels: Ints | int) -> Floats:
        """That of each string's label, which is 0 unless it is among the likeliest."""
        likely, probabilities = self.likeliest(strings)
        found: Floats = (probabilities * (likely == np.reshape(labels, (-1, 1)))).sum(axis=1)
        return found

    def _estimate(self, level: Ints, parents: Ints, nodes: Ints, labels: Ints) -> None:
        """Fill in one level, from its `parents` and from the `labels` seen at its `nodes`."""
        owners = np.append(nodes, np.repeat(level, _WIDTH))
        counts = np.append(np.ones(len(nodes)), _PRIOR_STRENGTH * self.probabilities[parents])
        cells, at = np.unique(
            owners << 32 | np.append(labels, self.labels[parents]), return_inverse=True
        )
        counts, owners = np.bincount(at, counts), cells >> 32
        order = np.lexsort((-counts, owners))
        ranks = np.arange(len(order)) - owners.searchsorted(owners)
        kept, ranks = order[ranks < _WIDTH], ranks[ranks < _WIDTH]
        totals = np.bincount(nodes, minlength=self.trie.size) + _PRIOR_STRENGTH
        self.labels[owners[kept], ranks] = cells[kept] & 0xFFFFFFFF
        self.probabilities[owners[kept], ranks] = counts[kept] / totals[owners[kept]]
