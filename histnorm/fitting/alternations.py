"""Proxinette's weights: the probability that the words of a minimal pair are the same word."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from histnorm.evaluation.benchmark_form import benchmark_form
from histnorm.fitting.regression import Observations, fit_weights
from histnorm.formats.pairs import read_pairs
from histnorm.normalisers.proxinette.alternations import WEIGHTS, EditEvidence
from histnorm.normalisers.proxinette.brown_clusters import BrownClusters
from histnorm.normalisers.proxinette.contexts import NeighbourCounts
from histnorm.normalisers.proxinette.normaliser import CLUSTERS
from histnorm.normalisers.proxinette.vocabulary import Vocabulary, key
from histnorm.text.guards import is_guarded
from histnorm.text.pairs import Pairs

CORPORA = "de-anselm", "de-ridges", "es", "hu", "is", "sl-bohoric", "sv"
"""Folders in `pairs/`."""

# The class weight of pairs that are different words: a wrong merge costs more than a missed one.
_WRONG_MERGE = 2.0


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    corpora = (read_pairs(folder / "pairs" / name / "train.tsv") for name in CORPORA)
    yield WEIGHTS, fit_weights(observe(benchmark_form(pairs)) for pairs in corpora)


def observe(gold: Pairs) -> Observations:
    """A row for each minimal pair of originals, labelled True if they share a modern form.

    Its features are the mean of those by the letter before the edit and by the letter after it.
    """
    vocabulary = Vocabulary.of([gold.originals])
    rows = np.flatnonzero([not is_guarded(word) for word in vocabulary.words])
    words = [vocabulary.words[row] for row in rows.tolist()]
    clusters = BrownClusters.learn(vocabulary.counts, vocabulary.bigrams, CLUSTERS)
    evidence = EditEvidence.of(words, rows, NeighbourCounts.of(vocabulary, clusters.labels))

    moderns = defaultdict(set)
    for old, new in gold:
        moderns[key(old)].add(new)
    same = [bool(moderns[words[a]] & moderns[words[b]]) for a, b in evidence.pairs.T.tolist()]
    cells = (np.array([[0], [1]]), *evidence.edits)
    features = {name: table[cells].mean(axis=0) for name, table in evidence.features.items()}
    return Observations(features, np.array(same), np.where(same, 1.0, _WRONG_MERGE))
