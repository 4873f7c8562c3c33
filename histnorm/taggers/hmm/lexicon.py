"""The words of the training data, and P(state | word) for any word."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats, Ints, ascending, offsets_of, require, within
from histnorm.taggers.hmm.guesser import Guesser
from histnorm.taggers.hmm.transitions import BOUNDARY, LARGEST_COUNT
from histnorm.text.folding import fold_token
from histnorm.text.guards import LONGEST_WORD, is_guarded

# The commonest words get states of their own. More sharpen the context, but thin its counts.
# Saved models number their states by these two.
_OWN_STATES, _FREQUENT_COUNT = 800, 20
# Prior strength of the guesser's P(tag | letters), in tokens of the word.
_GUESS_WEIGHT = 0.2
# Prior strength of P(case | tag) in P(case | tag, word), in tokens.
_CASE_WEIGHT = 0.5
# The least probability of either case. Higher forgives more stray capitals, and finds fewer names.
_STRAY_CASE = 0.005
# A floor on the guesser's probabilities, so that underflow never leaves a word without a tag.
_LEAST_GUESS = 1e-200
# A word keeps this many tags at most, and none that is this much less likely than its best.
_MOST_TAGS, TAG_BEAM = 64, 500
# Cells of the word-by-tag tables that are worked on at once.
_CHUNK = 100_000

_DIGIT = re.compile(r"\d")
_MARKS = dict.fromkeys("'\"«»‹›“”„‘’‚`´", '"') | dict.fromkeys("–—―", "-") | {"…": "..."}

ENTRY = np.dtype([("state", np.int32), ("caseless", np.float32), ("cased", np.float32)])
"""A state's probability without the evidence of the word's case, and with it."""


class Initial(IntEnum):
    """The case of a token's first letter."""

    LOWER = 0
    CAPITAL = 1
    NEITHER = 2
    """It has no case, or opens a sentence."""


class TagCounts(NamedTuple):
    """How often each word had each tag, with a column for each `Initial`. Ordered by word."""

    words: Ints
    tags: Ints
    counts: Ints

    def check(self) -> None:
        words, tags, counts = self
        require(ascending(words), tags.shape == words.shape)
        require(counts.shape == (len(words), len(Initial)), counts.dtype.kind == "i")
        require(within(counts, 0, LARGEST_COUNT))
        require((words[:-1] < words[1:]) | (tags[:-1] < tags[1:]))


Analysis = tuple[bytes, int, bool, bool]
"""A word's `ENTRY`s, its `Initial`, whether it is known, and whether only in the other case."""


def key_of(word: str) -> str:
    """What is left of a word when its case, letter shapes, digits and quotes are levelled."""
    key = fold_token(word[-LONGEST_WORD:].strip())
    if not key.strip("ivxlcdmj.") and key.strip(".") and is_guarded(word):
        return "0"
    return key if key.isalpha() else _MARKS.get(key) or _DIGIT.sub("0", key).replace("’", "'")


def case_of(word: str) -> Initial:
    first = word[:1]
    return (
        Initial.LOWER
        if first.islower()
        else Initial.CAPITAL
        if first.isupper()
        else Initial.NEITHER
    )


class TagLexicon:
    """`keys` are the known words, commonest first. The id after the last is an unknown word's."""

    def __init__(self, keys: list[str], tag_counts: TagCounts, n_tags: int) -> None:
        words, tags, counts = tag_counts
        self.keys, self.tag_counts, self._n_tags = keys, tag_counts, n_tags
        self.ids = {key: index for index, key in enumerate(keys)}
        self._offsets = offsets_of(np.bincount(words, minlength=len(keys) + 1))
        self._totals = counts.sum(axis=1)
        self.frequencies = np.bincount(words, self._totals)
        self._best_tags = tags[np.lexsort((-self._totals, words))[self._offsets[:-2]]]
        self.guesser = Guesser(keys, self._best_tags, n_tags)

        frequent = (self.frequencies >= _FREQUENT_COUNT) & (self._offsets[1:-1] <= _OWN_STATES)
        own = self._offsets[frequent.sum()]
        self.state_tags = np.append(np.arange(n_tags), tags[:own])
        self.states = np.append(n_tags + np.arange(own), tags[own:])
        """The state of each row of `tag_counts`."""

        cased = counts[:, : Initial.NEITHER].T
        self._seen_cases = np.stack([np.bincount(words, row, len(keys) + 1) > 0 for row in cased])
        shares = cased / self.frequencies[words]
        by_tag = np.stack([np.bincount(tags, row, n_tags) for row in shares])
        overall = by_tag.sum(axis=1, keepdims=True) / max(by_tag.sum(), 1)
        self._tag_cases = _smoothed(by_tag, overall)
        self._word_cases = _smoothed(cased, self._tag_cases[:, tags])

    def fit_guesser(self) -> None:
        """Every distinct word counts the same, since new words are like the rare ones."""
        words, tags, _ = self.tag_counts
        shares = self._totals / self.frequencies[words]
        self.guesser.fit([self.keys[word] for word in words.tolist()], tags, shares)

    def frequency(self, key: str) -> float:
        return float(self.frequencies[self.ids[key]]) if key in self.ids else 0.0

    def usual_tags(self, keys: Iterable[str]) -> dict[str, int]:
        """The commonest tag of each of these words that is known."""
        return {key: int(self._best_tags[self.ids[key]]) for key in keys if key in self.ids}

    def analyse(self, words: Sequence[str], table: Mapping[str, list[int]]) -> list[Analysis]:
        """P(tag | word) ∝ (count + weight · guess) · P(case | tag, word).

        `table` has the tags that unknown words may take.
        """
        step = _CHUNK // self._n_tags + 1
        chunks = (words[start : start + step] for start in range(0, len(words), step))
        return [analysis for chunk in chunks for analysis in self._analyse(chunk, table)]

    def _analyse(self, words: Sequence[str], table: Mapping[str, list[int]]) -> list[Analysis]:
        keys = list(map(key_of, words))
        ids = np.fromiter(map(self.ids.get, keys, repeat(len(self.keys))), np.int64, len(keys))
        cases = np.fromiter(map(case_of, words), np.int64, len(words))
        known, has_case, side = ids < len(self.keys), cases != Initial.NEITHER, cases % 2
        found = Sequences(np.arange(len(self.states)), self._offsets).take(ids)
        rows, cells = found.symbols, (found.owners, self.tag_counts.tags[found.symbols])

        guessed = np.maximum(self.guesser.guess(keys), _LEAST_GUESS)
        guessed[:, BOUNDARY] = 0
        for row in np.flatnonzero(~known).tolist() if table else ():
            if allowed := table.get(words[row]) or table.get(words[row].lower()):
                guessed[row] *= np.isin(np.arange(self._n_tags), allowed)
        caseless = _GUESS_WEIGHT * guessed
        caseless[cells] += self._totals[rows]
        fits = self._tag_cases[side]
        fits[cells] = self._word_cases[side[found.owners], rows]
        fits[~has_case] = 1
        cased = caseless * (fits + _STRAY_CASE)
        caseless /= caseless.sum(axis=1, keepdims=True)
        cased /= cased.sum(axis=1, keepdims=True)
        states = np.tile(np.arange(self._n_tags), (len(words), 1))
        states[cells] = self.states[rows]

        kept = _likeliest(np.maximum(caseless, cased))
        entries = np.rec.fromarrays([states[kept], caseless[kept], cased[kept]], ENTRY).tobytes()
        edges = offsets_of(kept.sum(axis=1) * ENTRY.itemsize).tolist()
        odd = has_case & self._seen_cases[1 - side, ids] & ~self._seen_cases[side, ids]
        pieces = [entries[start:end] for start, end in pairwise(edges)]
        return list(zip(pieces, cases.tolist(), known.tolist(), odd.tolist()))


def _smoothed(counts: Floats | Ints, prior: Floats) -> Floats:
    """P(case) = (count + weight · prior) / (total + weight). Each case has a row of `counts`."""
    shares: Floats = (counts + _CASE_WEIGHT * prior) / (counts.sum(axis=0) + _CASE_WEIGHT)
    return shares


def _likeliest(scores: Floats) -> Flags:
    kept: Flags = scores * TAG_BEAM >= scores.max(axis=1, keepdims=True)
    if scores.shape[1] > _MOST_TAGS:
        np.put_along_axis(kept, np.argpartition(-scores, _MOST_TAGS)[:, _MOST_TAGS:], False, axis=1)
    return kept
