"""Whether two words occur in the same contexts, judged by the clusters of their neighbours."""

from math import lgamma
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from histnorm.normalisers.proxinette.vocabulary import Vocabulary
from histnorm.support.arrays import LARGEST, Floats, Ints, ascending, require, within
from histnorm.support.compiled import inner, kernel

# A word's n tokens count as n / (1 + n / this). Unscaled, any two frequent words would differ.
_MOST_TOKENS = 50


class NeighbourCounts(NamedTuple):
    """A sparse table of counts: a row for each word, and a column for each cluster on each side."""

    offsets: Ints
    columns: Ints
    counts: Floats
    prior: Floats
    """The counts that every word starts with: √columns tokens of average text on each side."""

    def check(self) -> None:
        offsets, columns, counts, prior = self
        require(ascending(offsets), columns.ndim == prior.ndim == 1, counts.shape == columns.shape)
        require(offsets.size > 0 and offsets[0] == 0 and offsets[-1] == len(columns) > 0)
        require(within(columns, 0, len(prior) - 1), within(counts, 0, LARGEST))
        require(within(prior, 0, LARGEST), prior[columns] > 0)

    @classmethod
    def of(cls, vocabulary: Vocabulary, labels: Ints) -> Self:
        bigrams = vocabulary.bigrams
        members = csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))
        table = hstack([bigrams @ members, bigrams.T @ members], "csr").sorted_indices()
        table.data *= np.repeat(1 / (1 + vocabulary.counts / _MOST_TOKENS), np.diff(table.indptr))
        prior = table.sum(axis=0) * 2 * np.sqrt(table.shape[1]) / max(table.sum(), 1)
        return cls(table.indptr.astype(np.int64), table.indices.astype(np.int32), table.data, prior)

    def log_bayes_factor(self, words: Ints, others: Ints) -> Floats:
        """For each pair, the log odds that one distribution gave both words their neighbours."""
        odds = np.empty(len(words))
        _compare(self, words.astype(np.int64), others.astype(np.int64), odds)
        return odds


@kernel
def _compare(contexts: NeighbourCounts, words: Ints, others: Ints, odds: Floats) -> None:
    """The Bayes factor of two Dirichlet-multinomials, to which only shared columns contribute."""
    offsets, columns, counts, prior = contexts
    prior_tokens = prior.sum() / 2
    for pair in range(len(words)):
        i, i_end = offsets[words[pair]], offsets[words[pair] + 1]
        j, j_end = offsets[others[pair]], offsets[others[pair] + 1]
        sides = counts[i:i_end].sum() / 2, counts[j:j_end].sum() / 2
        odds[pair] = -2 * _pooling(prior_tokens, *sides)
        while i < i_end and j < j_end:
            if columns[i] == columns[j]:
                odds[pair] += _pooling(prior[columns[i]], counts[i], counts[j])
            i, j = i + (columns[i] <= columns[j]), j + (columns[j] <= columns[i])


@inner
def _pooling(prior: float, a: float, b: float) -> float:
    return lgamma(prior + a + b) - lgamma(prior + a) - lgamma(prior + b) + lgamma(prior)
