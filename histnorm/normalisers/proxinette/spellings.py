"""A word's spellings in the raw text, for searching it.

This reaches further than the regulariser, since it judges each pair of words by itself, and so a
wrong pair never joins two groups. The candidates are a word's respellings of least cost, and the
words with its skeleton. A small network then gives each the odds that it is the same word.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import Levenshtein
import numpy as np

from histnorm.normalisers.proxinette.search import Targets
from histnorm.strings.reranker import PRIOR, Features, Reranker
from histnorm.strings.trie import MISSING
from histnorm.support.arrays import Ints
from histnorm.text.folding import consonants, skeleton

WEIGHTS = Path(__file__).with_name("spelling_weights.json")
"""A network on `CandidatePairs.features`, which `python -m histnorm.fitting` refits."""

# The least odds that a listed spelling is the same word. Less finds more, and more wrong ones.
_LEAST_ODDS = 3.0
# The highest edit cost that is searched. More is slower, and the network accepts little beyond it.
_BUDGET = 3.0
# Words that are searched at a time. More is a little quicker, and takes more memory.
_CHUNK = 4096


class CandidatePairs(NamedTuple):
    """Pairs of a query and another word of the text, by their numbers."""

    sources: Ints
    targets: Ints
    features: Features


class SpellingSearch:
    """The words of a text, with the count and the Brown cluster of each."""

    def __init__(self, corpus: Targets, counts: Ints, labels: Ints) -> None:
        self.corpus = corpus
        # The last place is that of a `MISSING` word, which counts as seen once and has no cluster.
        self._log_counts = np.log(np.append(counts, 1).clip(1))
        self._labels = np.append(labels, MISSING)
        self._numbers = {word: number for number, word in enumerate(corpus.words)}
        self._by_skeleton = defaultdict(list)
        for number, each in enumerate(map(skeleton, corpus.words)):
            self._by_skeleton[each].append(number)

    @cached_property
    def network(self) -> Reranker:
        """Its cost for a pair is the log odds that the two are different words."""
        return Reranker.from_json(json.loads(WEIGHTS.read_bytes()))

    def find(self, words: Sequence[str]) -> list[list[str]]:
        """For each folded word, the other words of the text that are probably its spellings."""
        found: list[list[str]] = [[] for _ in words]
        for start in range(0, len(words), _CHUNK):
            sources, targets, features = self.candidates(words[start : start + _CHUNK])
            log_odds = -self.network.costs(features | {PRIOR: np.zeros(len(sources))})
            likely = log_odds >= np.log(_LEAST_ODDS)
            for source, target in zip(sources[likely].tolist(), targets[likely].tolist()):
                found[start + source].append(self.corpus.words[target])
        return found

    def candidates(self, words: Sequence[str]) -> CandidatePairs:
        """The pairs that are worth judging. A word's pairs do not depend on the other words."""
        own = np.array([self._numbers.get(word, MISSING) for word in words])
        near = self.corpus.search(words, _BUDGET)
        alike = [
            (source, target)
            for source, word in enumerate(words)
            for target in self._by_skeleton.get(skeleton(word), ())
        ]
        pairs = np.hstack([[near.sources, near.targets], np.array(alike, int).reshape(-1, 2).T])
        # A pair that both searches find keeps its edit cost, and the others cost the whole budget.
        _, first = np.unique(pairs[0] * len(self._numbers) + pairs[1], return_index=True)
        first = first[own[pairs[0, first]] != pairs[1, first]]
        sources, targets = pairs[:, first]

        # Where many words are near, as they are to a short one, nearness is weaker evidence.
        others = near.targets != own[near.sources]
        neighbours = np.bincount(near.sources, others, len(words))
        density = np.bincount(near.sources, others * np.exp(-near.costs), len(words))
        # The clusters of rare words are mostly chance, so agreement is weighed by the lower count.
        counts = np.sort([self._log_counts[own[sources]], self._log_counts[targets]], axis=0)
        same_cluster = self._labels[own[sources]] == self._labels[targets]
        features = {
            "edit_cost": np.append(near.costs, np.full(len(alike), _BUDGET))[first],
            "log_neighbours": np.log1p(neighbours)[sources],
            "log_density": np.log1p(density)[sources],
            "log_lower_count": counts[0],
            "log_higher_count": counts[1],
            "same_cluster": same_cluster,
            "same_cluster_by_count": same_cluster * counts[0],
        }
        queries, found = _shapes(words, sources), _shapes(self.corpus.words, targets)
        for name in queries:
            features[f"{name}_distance"] = np.fromiter(
                map(Levenshtein.distance, queries[name], found[name]), float
            )
        lengths = map(min, map(len, queries["word"]), map(len, found["word"]))
        features["log_length"] = np.log(np.fromiter(lengths, float))
        return CandidatePairs(sources, targets, features)


def _shapes(words: Sequence[str], chosen: Ints) -> dict[str, list[str]]:
    """The forms in which the chosen words are compared. An affix shows at the start or the end."""
    distinct, places = np.unique(chosen, return_inverse=True)
    whole = [words[number] for number in distinct.tolist()]
    skeletons = list(map(skeleton, whole))
    shapes = {
        "word": whole,
        "end": [each[-1:] for each in whole],
        "skeleton": skeletons,
        "skeleton_start": [each[:1] for each in skeletons],
        "skeleton_end": [each[-1:] for each in skeletons],
        "consonant": list(map(consonants, skeletons)),
    }
    return {name: np.array(shape, object)[places].tolist() for name, shape in shapes.items()}
