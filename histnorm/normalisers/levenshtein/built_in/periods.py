"""A language's periods, and which of them each word of a text was written in."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.built_in.options import OptionFinder
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter, Pieces
from histnorm.normalisers.levenshtein.built_in.ranking import Ranking
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.variety import AS_TRAINED
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.segmentation import segment
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch
from histnorm.text.sampling import even_sample

MODERN = -1
"""The label of modern spelling. Any other is a position in `Periods.names`."""

# In nats: the cost of passing between old and modern spelling, and from one period to another.
# Lower finds shorter passages, and false ones.
_AGE_SWITCH, _PERIOD_SWITCH = 16.0, 150.0
# The log prior odds that a document is modern. Higher misses a lone old word.
_MODERN_PRIOR = 2.0
# A light period has at most this penalty. It has few edits, and its old spellings are rare words.
_LIGHT = 0.06
# The share of the penalties that counts when periods are compared. A period that is too early does
# little harm, since the ranking learns from the passage.
_PERIOD_SHARE = 0.45
# Beside modern text, a period's stretch must keep up this share of the period's mean gain.
_EDGE_SHARE = 0.2
# Not all words are sought in every period. A text of n times `_ALL_SOUGHT` words has those sought
# that occur n / `_FREQUENT` times, and one in n of the others, but at least one in `_SPARSEST`.
_ALL_SOUGHT, _FREQUENT, _SPARSEST = 3000, 3, 32
# Originals from which the profile to train on is chosen. More is slower.
_TRAINING_SAMPLE = 1000


class Periods:
    """A period's score is a text's log-likelihood ratio against unchanged spelling, less a penalty
    for each word, since a richer profile could explain anything.

    `given` has profiles that replace or add to the built-in ones.
    """

    def __init__(
        self,
        lang: str | None,
        lexicons: Sequence[Lexicon],
        given: Mapping[str, Period] | None = None,
    ) -> None:
        self._code, self.lexicons = builtin_code(lang), lexicons
        self.names, self._given = profiles.periods(self._code), given or {}
        self._rankings: dict[str, Ranking] = {}
        self._gains = {name: Memo(partial(self._gains_in, name)) for name in self.names}

    def label(self, batch: Batch, expected: str | None) -> Ints:
        """Each token's period, where the text is expected to begin in that one, or else modern."""
        pieces = self._cutter.pieces(batch)
        return self._labels(pieces, expected)[pieces.starts[:-1]]

    def of_document(self, sample: Batch) -> str | None:
        """The period of a text as a whole, or else of most of its old passages. None is modern."""
        pieces = self._cutter.pieces(sample)
        totals = self._estimates(pieces.words, pieces.ids, 1.0)[pieces.ids].sum(0)
        expected = self.names[totals.argmin()] if totals.min() < -_MODERN_PRIOR else None
        labels = self._labels(pieces, expected)
        old = labels[labels != MODERN]
        return self.names[np.bincount(old).argmax()] if len(old) else None

    def to_build_on(self, originals: Sequence[str], pinned: str | None) -> Profile:
        """The profile that training starts from: the one that fits the pairs best."""
        if pinned is None or pinned == AS_TRAINED:
            pieces = self._cutter.pieces(Batch(list(even_sample(originals, _TRAINING_SAMPLE))))
            costs = self._estimates(pieces.words, pieces.ids, _PERIOD_SHARE)
            pinned = self.names[costs[pieces.ids].sum(0).argmin()]
        return self.period(pinned).profile

    def period(self, name: str) -> Period:
        if name in self._given:
            return self._given[name]
        return profiles.load(self._code, profiles.check_period(name, self.names))

    def ranking(self, name: str) -> Ranking:
        if name not in self._rankings:
            finder = OptionFinder(self.period(name), facts_of(self._code), self.lexicons)
            self._rankings[name] = Ranking(self._code, self._cutter, finder)
        return self._rankings[name]

    def _labels(self, pieces: Pieces, expected: str | None) -> Ints:
        """First which words are old at all, then their periods, and last where each period ends."""
        words, ids = pieces.words, pieces.ids
        labels, old = np.full(len(ids), MODERN), self._old(words, ids, expected)
        costs = self._estimates(words, ids[old], _PERIOD_SHARE)
        likeliest = int((np.bincount(ids[old], minlength=len(words)) @ costs).argmin())
        labels[old] = segment(costs, ids[old], _PERIOD_SWITCH, likeliest)
        for label in np.unique(labels[old]).tolist() if len(old) < len(ids) else ():
            own = np.flatnonzero(labels == label)
            gains = self._gains_of(self.names[label], words, np.unique(ids[own]))
            costs = np.pad(_EDGE_SHARE * gains[ids[own]].mean() - gains[:, None], [(0, 0), (1, 0)])
            stretches = np.split(own, 1 + np.flatnonzero(np.diff(own) > 1))
            for each in stretches:
                labels[each[segment(costs, ids[each], _AGE_SWITCH, 1) == 0]] = MODERN
        return labels

    def _old(self, words: list[str], ids: Ints, expected: str | None) -> Ints:
        """Where the sought words show no old spelling, the light periods try the others."""
        (gains, weights), penalties = self._sampled_gains(words, ids), self._penalties(words)
        start = 1 + self.names.index(expected) if expected in self.names else 0

        def ages() -> Ints:
            return segment(np.pad(penalties - gains, [(0, 0), (1, 0)]), ids, _AGE_SWITCH, start)

        if len(modern := ids[ages() == 0]):
            rest = np.unique(modern[weights[modern] == 0])
            for column in np.flatnonzero(self._token_penalties <= _LIGHT):
                gains[:, column] += self._gains_of(self.names[column], words, rest)
        return np.flatnonzero(ages())

    def _estimates(self, words: list[str], ids: Ints, share: float) -> Floats:
        """Each word's cost in each period. A sought word stands for those that were not."""
        gains, weights = self._sampled_gains(words, ids)
        return self._penalties(words, share) - gains * weights[:, None]

    def _penalties(self, words: list[str], share: float = 1.0) -> Floats:
        """Only this share counts of what a penalty has above that of a light period."""
        penalties = self._token_penalties
        is_word = np.strings.isalpha(np.array(words, "U1"))
        return np.outer(is_word, penalties - (1 - share) * (penalties - _LIGHT).clip(min=0))

    def _sampled_gains(self, words: list[str], ids: Ints) -> tuple[Floats, Floats]:
        """The sought words' gains in each period, and how many words each stands for."""
        counts, step = np.bincount(ids, minlength=len(words)), 1 + len(ids) // _ALL_SOUGHT
        kept = max(1, _SPARSEST // step)
        is_drawn = ((Sequences.of(words).hashes() >> 32) % _SPARSEST < kept) & (counts > 0)
        weights = np.where(counts * _FREQUENT >= step, 1, is_drawn * _SPARSEST / kept)
        sought = np.flatnonzero(weights)
        return np.column_stack(
            [self._gains_of(name, words, sought) for name in self.names]
        ), weights

    def _gains_of(self, name: str, words: list[str], sought: Ints) -> Floats:
        gains = np.zeros(len(words))
        gains[sought] = self._gains[name](list(map(words.__getitem__, sought.tolist())))
        return gains

    def _gains_in(self, name: str, words: list[str]) -> list[float]:
        gains: list[float] = self.ranking(name).finder(words).unchanged["gain"].tolist()
        return gains

    @cached_property
    def _token_penalties(self) -> Floats:
        return np.array([self.period(name).profile.token_penalty for name in self.names])

    @cached_property
    def _cutter(self) -> Cutter:
        lists = (self.period(name).words for name in [*self.names, *self._given])
        facts = facts_of(self._code)
        return Cutter(facts, set(facts.archaic_words.split()).union(*lists))
