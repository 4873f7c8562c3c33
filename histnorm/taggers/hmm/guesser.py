"""The tags that a word's letters suggest: a log-linear model, in place of TnT's suffix tries."""

import unicodedata
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, ROOT, Trie, child
from histnorm.support.arrays import Floats, Ints, require, within
from histnorm.support.compiled import inner, kernel

# Saved models number their features by these sizes.
_SUFFIX, _PREFIX = 7, 4
"""The longest suffix and prefix that are features."""
_PART = 3
"""The fewest letters of a known word that count as a stem, or as the head of a compound."""
_ENDING = 4
"""The most letters that may follow a stem."""
_LENGTHS, _SHAPES, _BUCKETS = 12, 128, 65_521
_PLAIN = 1 + _LENGTHS + _SHAPES
"""The features that come before the affixes: a constant, the lengths and the shapes."""
_FEATURES = 3 + _SUFFIX + _PREFIX + 1 + _ENDING
_CONSTANT = 0
"""The feature that every word has."""

# More passes take longer and gain little. A weaker L2 penalty fits new words worse.
_PASSES, _L2_STRENGTH = 5, 1 / 3
# Smaller weights are dropped. With hundreds of tags they would make a model fifty times as large.
_LEAST_WEIGHT = 0.1
# Far beyond what training gives, and small enough that no sum of weights overflows in `exp`.
_LARGEST_WEIGHT = 30


class GuesserWeights(NamedTuple):
    """The weights that are not zero, in the order of their features and then their tags."""

    features: Ints
    tags: Ints
    values: Floats

    def check(self) -> None:
        require(
            self.features.ndim == 1, self.features.shape == self.tags.shape == self.values.shape
        )
        require(within(self.values, -_LARGEST_WEIGHT, _LARGEST_WEIGHT))


class _Affixes(NamedTuple):
    """The known words read in one direction, and the commonest tag of the word at each node."""

    trie: Trie
    tags: Ints


class _SparseWeights(NamedTuple):
    """Feature `f` has the weights `offsets[f]:offsets[f + 1]`."""

    offsets: Ints
    tags: Ints
    values: Floats


class Guesser:
    """Its features are a word's shape, length and affixes, and the known words at its two ends.

    So `domböckerna` is judged by `-erna`, by the noun `böckerna`, and by `dom` if it is a stem.
    """

    def __init__(self, words: Sequence[str], best_tags: Ints, n_tags: int) -> None:
        self._n_tags = n_tags
        letters = Sequences.of(words)
        self._starts, self._ends = (_affixes(s, best_tags) for s in (letters, letters.backwards()))
        self._size = _PLAIN + n_tags + _BUCKETS + len(self._starts.tags) + len(self._ends.tags)
        self.use(
            GuesserWeights(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))
        )

    def fit(self, words: Sequence[str], tags: Ints, shares: Floats) -> None:
        """Learn from words that each have a tag for some share of their tokens."""
        from scipy.sparse import csr_array

        features = self._features(words)
        rows, columns = np.nonzero(features != MISSING)
        cells = np.array([rows, features[rows, columns]], np.int32)
        matrix = csr_array((np.ones(len(rows), np.float32), tuple(cells)), (len(words), self._size))
        # An affix of one word alone is left out, since it would only overfit that word.
        useful = np.union1d(np.flatnonzero(matrix.T @ shares > 1.5), [_CONSTANT])
        weights = _regression(matrix[:, useful], tags, shares)
        rows, columns = np.nonzero(abs(weights) > _LEAST_WEIGHT)
        kept = np.array([useful[rows], np.unique(tags)[columns]], np.int32)
        self.use(GuesserWeights(kept[0], kept[1], weights[rows, columns].astype(np.float32)))

    def use(self, weights: GuesserWeights) -> None:
        """Take weights, which must be of this guesser's features and tags, and sorted."""
        require(
            within(weights.features, 0, self._size - 1), within(weights.tags, 0, self._n_tags - 1)
        )
        require(np.diff(np.ravel_multi_index(weights[:2], (self._size, self._n_tags))) > 0)
        offsets = np.searchsorted(weights.features, np.arange(self._size + 1))
        self.weights = weights
        self._rows = _SparseWeights(offsets, weights.tags, weights.values)

    def guess(self, words: Sequence[str]) -> Floats:
        """P(tag | letters), with a row for each word."""
        scores = np.empty((len(words), self._n_tags))
        _guess(self._rows, self._features(words), scores)
        return scores

    def _features(self, words: Sequence[str]) -> Ints:
        features = np.full((len(words), _FEATURES), MISSING)
        letters = Sequences.of(words)
        features[:, 0] = _CONSTANT
        features[:, 1] = np.clip(letters.lengths, 1, _LENGTHS)
        features[:, 2] = 1 + _LENGTHS + np.fromiter(map(_shape, words), np.int64, len(words))
        _find_affixes(self._starts, self._ends, letters, self._n_tags, features[:, 3:])
        return features


def _regression(matrix: Any, tags: Ints, shares: Floats) -> Floats:
    """Multinomial logistic regression. Each feature gets a row, and each tag seen a column."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    if len(np.unique(tags)) == 1:
        return np.zeros((matrix.shape[1], 1))
    model = LogisticRegression(C=1 / _L2_STRENGTH, solver="saga", max_iter=_PASSES, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        weights: Floats = model.fit(matrix, tags, shares).coef_.T
    weights[_CONSTANT] += model.intercept_
    # For two tags, scikit-learn gives only the log-odds of the second.
    return weights if weights.shape[1] > 1 else weights * np.array([-0.5, 0.5])


def _affixes(words: Sequences, best_tags: Ints) -> _Affixes:
    trie, nodes = Trie.build(words)
    tags = np.full(trie.size, MISSING)
    tags[nodes] = best_tags
    return _Affixes(trie, tags)


def _shape(word: str) -> int:
    """A bit for each kind of character that the word has, unless it has only letters."""
    if word.isalpha():
        return 0
    kinds = {
        "-" if c == "-" else "." if c == "." else unicodedata.category(c)[0] for c in set(word)
    }
    return sum(1 << bit for bit, kind in enumerate("LNPSZ-.") if kind in kinds)


@kernel
def _find_affixes(
    starts: _Affixes, ends: _Affixes, words: Sequences, n_tags: int, features: Ints
) -> None:
    """Number from `_PLAIN` on: heads' tags, stems' tags with their endings, suffixes, prefixes."""
    stem_base = _PLAIN + n_tags
    suffix_base = stem_base + _BUCKETS
    prefix_base = suffix_base + len(ends.tags)
    for row in range(len(features)):
        start, end = words.offsets[row], words.offsets[row + 1]
        node: Any = np.int64(ROOT)
        for length in range(1, end - start + 1):
            node = child(ends.trie, node, words.symbols[end - length])
            if node == MISSING:
                break
            if length <= _SUFFIX:
                features[row, length - 1] = suffix_base + node
            if _PART <= length < end - start and ends.tags[node] != MISSING:
                features[row, _SUFFIX + _PREFIX] = _PLAIN + ends.tags[node]
        node = np.int64(ROOT)
        for length in range(1, end - start):
            node = child(starts.trie, node, words.symbols[start + length - 1])
            if node == MISSING:
                break
            if length <= _PREFIX:
                features[row, _SUFFIX + length - 1] = prefix_base + node
            rest = end - start - length
            if length >= _PART and rest <= _ENDING and starts.tags[node] != MISSING:
                bucket = starts.tags[node]
                for position in range(start + length, end):
                    bucket = (bucket * 1_000_003 + words.symbols[position]) % _BUCKETS
                features[row, _SUFFIX + _PREFIX + rest] = stem_base + bucket


@inner
def _softmax(rows: _SparseWeights, features: Ints, row: int, scores: Floats) -> None:
    """P(tag) ∝ exp Σ weight(feature, tag)."""
    for tag in range(len(scores)):
        scores[tag] = 0.0
    for column in range(features.shape[1]):
        feature = features[row, column]
        if feature != MISSING:
            for weight in range(rows.offsets[feature], rows.offsets[feature + 1]):
                scores[rows.tags[weight]] += rows.values[weight]
    total = 0.0
    for tag in range(len(scores)):
        scores[tag] = np.exp(scores[tag])
        total += scores[tag]
    for tag in range(len(scores)):
        scores[tag] /= total


@kernel
def _guess(rows: _SparseWeights, features: Ints, scores: Floats) -> None:
    for row in range(len(features)):
        _softmax(rows, features, row, scores[row])
