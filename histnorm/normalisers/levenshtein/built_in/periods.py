"""A language's periods, and which of them each word of a text was written in."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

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
# The share of the penalties that counts when periods are compared. A period that is too early does
# little harm, since the ranking learns from the passage.
_PERIOD_SHARE = 0.25
# In the earlier periods, all `_SHORT` words are sought, as they are quick and soon all cached. Of
# the others, a text of n times `_ALL_SOUGHT` words has one in n sought, but one in `_SPARSEST` at least.
_SHORT, _ALL_SOUGHT, _SPARSEST = 4, 3000, 16
# Originals from which the profile to train on is chosen. More is slower.
_TRAINING_SAMPLE = 1000


class _Gains(NamedTuple):
    """Each distinct word's gain in each period."""

    lower_bounds: Floats
    """A long word has the gain of the latest period in all."""
    estimates: Floats
    """A long word that was sought stands for those that were not."""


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
        return self._labels(self._gains_of(pieces), pieces.ids, expected)[pieces.starts[:-1]]

    def of_document(self, sample: Batch) -> str | None:
        """The period of a text as a whole, or else of most of its old passages. None is modern."""
        gains = self._gains_of(pieces := self._cutter.pieces(sample))
        totals = self._costs(gains.lower_bounds)[pieces.ids].sum(0)
        expected = self.names[totals.argmin()] if totals.min() < -_MODERN_PRIOR else None
        labels = self._labels(gains, pieces.ids, expected)
        old = labels[labels != MODERN]
        return self.names[np.bincount(old).argmax()] if len(old) else None

    def to_build_on(self, originals: Sequence[str], pinned: str | None) -> Profile:
        """The profile that training starts from: the one that fits the pairs best."""
        if pinned is None or pinned == AS_TRAINED:
            pieces = self._cutter.pieces(Batch(list(even_sample(originals, _TRAINING_SAMPLE))))
            costs = self._costs(self._gains_of(pieces).estimates, _PERIOD_SHARE)
            pinned = self.names[costs[pieces.ids].sum(0).argmin()]
        return self.period(pinned).profile

    def ranking(self, name: str) -> Ranking:
        if name not in self._rankings:
            finder = OptionFinder(self.period(name), facts_of(self._code), self.lexicons)
            self._rankings[name] = Ranking(self._code, self._cutter, finder)
        return self._rankings[name]

    def _labels(self, gains: _Gains, ids: Ints, expected: str | None) -> Ints:
        """First which words are old at all, and then the periods of those."""
        start = self.names.index(expected) if expected in self.names else MODERN
        costs = np.pad(self._costs(gains.lower_bounds), [(0, 0), (1, 0)])
        old = np.flatnonzero(segment(costs, ids, _AGE_SWITCH, start + 1))
        labels, costs = np.full(len(ids), MODERN), self._costs(gains.estimates, _PERIOD_SHARE)
        likeliest = int((np.bincount(ids[old], minlength=len(costs)) @ costs).argmin())
        labels[old] = segment(costs, ids[old], _PERIOD_SWITCH, likeliest)
        return labels

    def _costs(self, gains: Floats, share: float = 1.0) -> Floats:
        penalties = [share * self.period(name).profile.token_penalty for name in self.names]
        return np.nan_to_num(penalties - gains)

    def _gains_of(self, pieces: Pieces) -> _Gains:
        words, step = pieces.words, min(_SPARSEST, 1 + len(pieces.ids) // _ALL_SOUGHT)
        latest = np.array(self._gains[self.names[-1]](words), float)[:, None]
        spelt, more = Sequences.of(words), np.zeros((len(words), len(self.names)))
        is_short = (spelt.lengths <= _SHORT) | (step == 1)
        sought = np.flatnonzero(
            is_short | (spelt.hashes() >> 32 & _SPARSEST - 1 < _SPARSEST // step)
        )
        for column, name in enumerate(self.names[:-1]):
            more[sought, column] = self._gains[name]([words[at] for at in sought.tolist()])
        more[sought, :-1] -= latest[sought]
        weights = np.where(is_short, 1, _SPARSEST / (_SPARSEST // step))[:, None]
        return _Gains(latest + more * is_short[:, None], latest + more * weights)

    def _gains_in(self, name: str, words: list[str]) -> list[float]:
        """NaN for what is no word."""
        rows = self.ranking(name).finder(words).unchanged
        gains: list[float] = np.where(rows["is_word"], rows["gain"], np.nan).tolist()
        return gains

    def period(self, name: str) -> Period:
        if name in self._given:
            return self._given[name]
        return profiles.load(self._code, profiles.check_period(name, self.names))

    @cached_property
    def _cutter(self) -> Cutter:
        lists = (self.period(name).words for name in [*self.names, *self._given])
        facts = facts_of(self._code)
        return Cutter(facts, set(facts.archaic_words.split()).union(*lists))
