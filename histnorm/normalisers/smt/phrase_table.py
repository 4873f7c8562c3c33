"""Phrases are n-grams of units, so they live on the nodes of the joint model's trie."""

from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.smt.units import Units
from histnorm.strings.ngrams import NgramModel, Ngrams, advance
from histnorm.strings.symbols import HASH_BASE, Sequences
from histnorm.strings.trie import ROOT
from histnorm.support.arrays import Floats, Ints, finite, require, within
from histnorm.support.compiled import inner, kernel

LONGEST_PHRASE = 10
FEATURES = ("p(s|t)", "lex(s|t)", "p(t|s)", "lex(t|s)", "phrases")

# Added to a phrase's total, so that one occurrence does not make it certain.
_SMOOTHING = 1.0
# Each of the four costs of copying a letter that training never saw.
_UNKNOWN_COST = 10.0


class PhraseTable(NamedTuple):
    features: Floats
    """For each node, Moses's four probabilities as costs, and the phrase penalty of 1."""
    lengths: Ints

    def check(self) -> None:
        require(self.lengths.ndim == 1, within(self.lengths, 1, LONGEST_PHRASE))
        require(finite(self.features, len(self.lengths), len(FEATURES)))

    @classmethod
    def estimate(cls, ngrams: Ngrams, units: Units) -> Self:
        trie, counts, suffixes = ngrams
        parents, levels = trie.parents, list(trie.levels())
        sources = _strings(ngrams, Sequences(units.olds, np.arange(len(units.olds) + 1)))
        targets = _strings(ngrams, units.news)
        both = _totals(sources * HASH_BASE + (targets ^ targets >> 29), counts)
        features = np.ones((trie.size, len(FEATURES)), np.float32)
        lengths = np.zeros(trie.size, np.uint8)
        for column, given in (0, targets), (2, sources):
            features[:, column] = np.log((_totals(given, counts) + _SMOOTHING) / both)
            features[:, column + 1] = features[:, column]
        lengths[levels[0]] = 1
        last_unit = np.arange(trie.size)
        for level in levels[1:]:
            last_unit[level] = last_unit[suffixes[level]]
            lengths[level] = lengths[parents[level]] + 1
            features[level, 1:4:2] = (
                features[parents[level], 1:4:2] + features[last_unit[level], 1:4:2]
            )
        features[ROOT, :4], lengths[ROOT] = _UNKNOWN_COST, 1  # the root stands for an unknown unit
        return cls(features, lengths)

    def segment(self, joint: NgramModel, costs: Floats, paths: Sequences) -> Floats:
        """The features of each path's best division into phrases."""
        totals = np.zeros((len(paths.offsets) - 1, len(FEATURES)))
        longest = paths.lengths.max(initial=0) + 1
        _segment(self, joint, costs, paths, np.zeros(longest), np.zeros(longest, int), totals)
        return totals


def _strings(ngrams: Ngrams, sides: Sequences) -> Ints:
    """A hash of what each node spells on one side."""
    trie, parents = ngrams.trie, ngrams.trie.parents
    own, shifts = sides.hashes(), HASH_BASE**sides.lengths
    hashes = np.zeros(trie.size, int)
    for level in trie.levels():
        hashes[level] = (
            hashes[parents[level]] * shifts[trie.labels[level]] + own[trie.labels[level]]
        )
    hashes[ROOT] = 1  # not to be counted with the units that write nothing
    return hashes


def _totals(keys: Ints, counts: Floats) -> Floats:
    groups = np.unique(keys, return_inverse=True)[1]
    return np.bincount(groups, counts).astype(float)[groups]


@inner
def last_phrase(
    joint: NgramModel, lengths: Ints, costs: Floats, node: int, best: Floats, end: int
) -> tuple[int, float]:
    """best[end] = min over the phrases that end here of best[end - length] + cost.

    Those phrases are `node` and its suffixes. Returns the best one, and best[end].
    """
    chosen, least = node, np.inf
    for length in range(lengths[node], 0, -1):
        cost = best[end - length] + costs[node]
        if cost < least:
            chosen, least = node, cost
        node = joint.suffixes[node]
    return chosen, least


@kernel
def _segment(
    table: PhraseTable,
    joint: NgramModel,
    costs: Floats,
    paths: Sequences,
    best: Floats,
    chosen: Ints,
    totals: Floats,
) -> None:
    for row in range(len(totals)):
        path, node = paths.symbols[paths.offsets[row] : paths.offsets[row + 1]], ROOT
        for end in range(1, len(path) + 1):
            node = advance(joint, node, path[end - 1])[0]
            chosen[end], best[end] = last_phrase(joint, table.lengths, costs, node, best, end)
        end = len(path)
        while end:
            for feature in range(totals.shape[1]):
                totals[row, feature] += table.features[chosen[end], feature]
            end -= table.lengths[chosen[end]]
