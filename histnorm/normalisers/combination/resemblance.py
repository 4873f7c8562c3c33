"""How far a text resembles the training text, in its vocabulary and in its spelling."""

from collections import Counter
from enum import IntEnum
from itertools import compress
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from histnorm.languages.detection import CODES, language_labels
from histnorm.normalisers.sources.memory import MODERN_SHARE, Memory
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.segmentation import segment, stretches
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints, packed_rows
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token

WORD = np.dtype(
    [
        ("is_word", np.float32),
        ("is_seen", np.float32),  # in training
        ("is_old", np.float32),  # training mostly respelt it
        ("old_rate", np.float32),  # how often training had an old spelling for its modern form
        ("is_obsolete", np.float32),  # an old spelling that is no word today, unlike `bee`
        ("obsolete_rate", np.float32),
        ("is_unexpected", np.float32),  # a modern form that training had only in old spellings
        ("affinity", np.float32),
    ]
)
"""A word's affinity is log((P(form in training) / P(form today) + 1) / 2), less what the training
text's own words have on average when each is left out. So a text like it has a mean of 0."""

# Caps in nats: on a word's affinity, so that a few names do not decide, and on its cost today.
_MOST_AFFINITY, _MOST_COST = 3.0, 18.0
# A passage is unlike if its mean affinity is below −`_TOLERANCE`. The tolerance grows by `_NEED`
# times the share of its words that would be wrong without the training, and shrinks by
# `_UNEXPECTED` times the share that are spelt as training never had them.
_TOLERANCE, _NEED, _UNEXPECTED = 0.48, 2.0, 6.0
# A short text repeats its own words, which makes all others look unlike it. So affinities are
# shrunk towards 0, by half where training had so many distinct words.
_FEW_TYPES = 300
# A text that as a whole lacks so many of the obsolete spellings expected is taken to begin modern.
_LEAST_MISSING = 4.0
# A passage that seems to be in another language is not, if training has this share of its words.
_NATIVE_SHARE = 0.5
# A passage's mean affinity is shrunk towards 0 with the weight of so many words, and this is added
# to both counts of a ratio. So a short passage shows little.
_USUAL_WORDS, _SMOOTHING = 50, 3
# The cost of passing from one kind of passage to another. Lower finds shorter ones, and false ones.
# It is above 1 / `MODERN_SHARE`, so that one word that looks old does not end a modern passage.
_SWITCH_COST = 40.0


class Kinship(IntEnum):
    """How a passage stands to the training text."""

    ALIKE = 0
    UNLIKE = 1
    MODERN = 2
    FOREIGN = 3


class Likeness(NamedTuple):
    """How a whole passage compares with the training text."""

    words: float
    affinity: float
    """The mean over its words."""
    unseen: float
    old: float
    """The log-ratios of its unseen words, and of its old spellings, to the numbers expected."""
    unexpected: float
    """The log-ratio of its unexpected spellings to its seen words."""


class Resemblance:
    """`lexicon` and `code` are those of a built-in language, and None for any other.

    Only running text shows what to expect, so without `has_text` only the language tells.
    """

    def __init__(
        self, memory: Memory, has_text: bool, lexicon: Lexicon | None, code: str | None
    ) -> None:
        self._has_text, self._lexicon, self._code = has_text, lexicon, code
        self._usual, self.form_counts = memory.usual_forms, Counter[str]()
        self._counts = {word: round(sum(memory.folded[word].values())) for word in self._usual}
        for word, form in self._usual.items():
            self.form_counts[form] += self._counts[word]
        self.tokens, self.types = max(1, self.form_counts.total()), len(self._counts)
        counts, forms = np.array(list(self._counts.values())), list(self._usual.values())
        self._unseen_rate = np.count_nonzero(counts < 2) / self.tokens  # Good and Turing's estimate
        is_recognised = (counts > 1) | np.fromiter(map(str.__eq__, self._usual, forms), bool)
        others = np.array([self.form_counts[form] - 1 for form in forms]) * is_recognised
        self._own_affinity = counts @ self._affinities(forms, others) / self.tokens
        self._obsolete, self._obsolete_counts = self._obsolete_spellings(), Counter[str]()
        for word in self._obsolete:
            self._obsolete_counts[self._usual[word]] += self._counts[word]
        self._rows = Memo(self._describe)

    def words(self, batch: Batch) -> NDArray[Any]:
        """A `WORD` for each token."""
        return np.frombuffer(b"".join(self._rows(batch.types)), WORD).take(batch.type_ids)

    def likeness(self, batch: Batch) -> Likeness:
        words = self.words(batch)
        sums = {name: float(words[name].sum()) for name in WORD.names or ()}
        size, seen = sums["is_word"], sums["is_seen"]
        return Likeness(
            size,
            sums["affinity"] / (size + _USUAL_WORDS),
            log_ratio(size - seen, size * self._unseen_rate),
            log_ratio(sums["is_old"], sums["old_rate"]),
            log_ratio(sums["is_unexpected"], seen),
        )

    def label(self, batch: Batch, needs: Floats) -> Ints:
        """Each token's `Kinship`. `needs` is the chance that it is wrong without the training."""
        words, costs = self.words(batch), np.full((len(batch), len(Kinship)), np.inf)
        costs[:, Kinship.ALIKE], first = 0, Kinship.ALIKE
        if self._has_text:
            costs[:, Kinship.MODERN] = words["is_obsolete"] / MODERN_SHARE - words["obsolete_rate"]
            if costs[:, Kinship.MODERN].sum() < -_LEAST_MISSING:
                first = Kinship.MODERN
        if self._has_text and self._code:
            tolerance = _TOLERANCE * words["is_word"] - _UNEXPECTED * words["is_unexpected"]
            costs[:, Kinship.UNLIKE] = words["affinity"] + tolerance + _NEED * needs
        labels = segment(costs, np.arange(len(batch)), _SWITCH_COST, first)
        for stretch in self._in_other_languages(batch):
            seen, size = words["is_seen"][stretch].sum(), words["is_word"][stretch].sum()
            if seen <= _NATIVE_SHARE * size:
                labels[stretch] = Kinship.FOREIGN
        return labels

    def _in_other_languages(self, batch: Batch) -> list[Ints]:
        if not self._code:
            return []
        languages = language_labels(batch.types, batch.type_ids, self._code)
        return stretches(np.flatnonzero(languages != CODES.index(self._code)))

    def _describe(self, tokens: list[str]) -> list[bytes]:
        words, rows = list(map(fold_token, tokens)), np.zeros(len(tokens), WORD)
        forms = list(map(self._usual.get, words, words))
        totals = np.array([self.form_counts[form] for form in forms])
        kept = np.array([self._counts[f] if self._usual.get(f) == f else 0 for f in forms])
        rows["is_word"] = [any(map(str.isalpha, word)) for word in words]
        rows["is_seen"] = list(map(self._usual.__contains__, words))
        rows["is_old"] = list(map(str.__ne__, words, forms))
        rows["old_rate"] = (totals - kept) / (totals + 1)
        rows["is_obsolete"] = list(map(self._obsolete.__contains__, words))
        rows["obsolete_rate"] = [self._obsolete_counts[form] for form in forms] / (totals + 1)
        rows["is_unexpected"] = (totals > 0) & (rows["is_seen"] == 0)
        weights = rows["is_word"] * self._has_text * self.types / (self.types + _FEW_TYPES)
        rows["affinity"] = weights * (self._affinities(forms, totals) - self._own_affinity)
        return packed_rows(rows)

    def _obsolete_spellings(self) -> set[str]:
        old = [word for word, form in self._usual.items() if word != form]
        if not self._lexicon:
            return set(old)
        listings = self._lexicon.look_up(Sequences.of(old))[1]
        return set(compress(old, listings & Listing.COMMON.value == 0))

    def _affinities(self, forms: list[str], counts: Ints) -> Floats:
        if not (self._lexicon and forms):
            return np.zeros(len(forms))
        costs = self._lexicon.listed_costs(forms).clip(max=_MOST_COST)
        ratios: Floats = counts / self.tokens * np.exp(costs)
        return np.log((ratios + 1) / 2).clip(max=_MOST_AFFINITY)


def log_ratio(count: float, other: float) -> float:
    return log((count + _SMOOTHING) / (other + _SMOOTHING))
