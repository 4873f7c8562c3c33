"""A language's periods, and which of them each word of a text was written in."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.built_in.options import OptionFinder
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter
from histnorm.normalisers.levenshtein.built_in.ranking import Ranking
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.variety import AS_TRAINED
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.segmentation import segment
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
# In a text of more than `_FEW` words, only the `SHORT` ones are sought in the earlier periods. They
# are quick, and soon all cached.
_FEW, SHORT = 300, 5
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
        costs, ids, firsts = self._costs(batch)
        start = self.names.index(expected) if expected in self.names else MODERN
        ages = segment(np.pad(costs, [(0, 0), (1, 0)]), ids, _AGE_SWITCH, start + 1)
        labels, old = np.full(len(ids), MODERN), np.flatnonzero(ages)
        likeliest = int((np.bincount(ids[old], minlength=len(costs)) @ costs).argmin())
        labels[old] = segment(costs, ids[old], _PERIOD_SWITCH, likeliest)
        return labels[firsts]

    def of_document(self, sample: Batch) -> str | None:
        """The period of a text as a whole, or else of most of its old passages. None is modern."""
        costs, ids, _ = self._costs(sample)
        totals = np.bincount(ids, minlength=len(costs)) @ costs
        labels = self.label(
            sample, self.names[totals.argmin()] if totals.min() < -_MODERN_PRIOR else None
        )
        old = labels[labels != MODERN]
        return self.names[np.bincount(old).argmax()] if len(old) else None

    def to_build_on(self, originals: Sequence[str], pinned: str | None) -> Profile:
        """The profile that training starts from: the one that fits the pairs best."""
        if pinned is None or pinned == AS_TRAINED:
            costs, ids, _ = self._costs(Batch(list(even_sample(originals, _TRAINING_SAMPLE))))
            pinned = self.names[costs[ids].sum(0).argmin()]
        return self.period(pinned).profile

    def ranking(self, name: str) -> Ranking:
        if name not in self._rankings:
            finder = OptionFinder(self.period(name), facts_of(self._code), self.lexicons)
            self._rankings[name] = Ranking(self._code, self._cutter, finder)
        return self._rankings[name]

    def _costs(self, batch: Batch) -> tuple[Floats, Ints, Ints]:
        """What each distinct piece costs in each period, the text's pieces, and each token's first.

        A long word that the latest period explains counts for the earlier ones too.
        """
        words, ids, starts = self._cutter.pieces(batch)
        gains = np.array(self._gains[self.names[-1]](words), float)[:, None].repeat(
            len(self.names), 1
        )
        lengths = np.fromiter(map(len, words), int, len(words))
        judged = np.flatnonzero((lengths <= SHORT) | (len(batch) <= _FEW))
        for column, name in enumerate(self.names[:-1]):
            gains[judged, column] = self._gains[name]([words[at] for at in judged.tolist()])
        penalties = [self.period(name).profile.token_penalty for name in self.names]
        return np.nan_to_num(penalties - gains), ids, starts[:-1]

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
