"""A language's periods, and which of them each word of a text was written in."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.built_in.options import OptionFinder
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter
from histnorm.normalisers.levenshtein.built_in.ranking import Ranking
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.normalisers.variety import AS_TRAINED
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.segmentation import segment, stretches
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats, Ints, packed_rows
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
# When periods are compared, only this share counts of a penalty's excess over that. A period that
# is too early does little harm, since the ranking learns from the passage.
_PERIOD_SHARE = 0.45
# A stretch must keep up this share of its period's mean gain. To leave the period and to come back
# to it each cost `_EDGE_SWITCH`.
_EDGE_SHARE, _EDGE_SWITCH = 0.25, 9.0
# Not all words are sought in every period. A text of n times `_ALL_SOUGHT` words has those sought
# that occur n / `_FREQUENT` times, and one in n of the others, but at least one in `_SPARSEST`.
_ALL_SOUGHT, _FREQUENT, _SPARSEST = 3000, 3, 32
# A heavier period is judged by this quicker search. Only likely, listed forms give a gain.
_NARROW = Limits(states=400, edit_cost=10.0, heuristic_weight=1.5, compounds=False, unlisted=False)
# Originals from which the profile to train on is chosen. More is slower.
_TRAINING_SAMPLE = 1000


class _Sample(NamedTuple):
    """The distinct words of a text, some of which have been sought in every period."""

    counts: Ints
    is_word: Flags
    weights: Floats
    """How many words each stands for, and 0 if it was not sought."""
    gains: Floats

    def costs(self, penalties: Floats) -> Floats:
        """An estimate of what each word costs in each period, where modern spelling costs 0."""
        return np.outer(self.is_word, penalties) - self.gains * self.weights[:, None]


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
        self._gain_rows = Memo(self._gains_in_all)

    def label(self, batch: Batch, expected: str | None) -> Ints:
        """Each token's period, where the text is expected to begin in that one, or else modern.

        It takes three segmentations: old or modern, the periods of the old, and their edges.
        """
        words, ids, _, starts, _ = self._cutter.pieces(batch)
        sample = self._sample(words, ids)
        labels, old = np.full(len(ids), MODERN), self._old(words, ids, sample, expected)
        if len(old):
            sample = sample if len(old) == len(ids) else self._sample(words, ids[old])
            costs = sample.costs(self._period_penalties)
            labels[old] = segment(costs, ids[old], _PERIOD_SWITCH, self._likeliest(sample))
        for label in np.flatnonzero(np.bincount(labels[old])).tolist():
            if len(old) < len(ids) or self._token_penalties[label] > _LIGHT:
                for stretch in self._modern_among(words, ids, labels == label, self.names[label]):
                    labels[stretch] = MODERN
        return labels[starts[:-1]]

    def of_document(self, text: Batch) -> str | None:
        """The period of a text as a whole, or else of its old passages. None is modern."""
        words, ids, *_ = self._cutter.pieces(text)
        sample = self._sample(words, ids)
        if (sample.counts @ sample.costs(self._token_penalties)).min() >= -_MODERN_PRIOR:
            if not len(old := self._old(words, ids, sample, None)):
                return None
            sample = self._sample(words, ids[old])
        return self.names[self._likeliest(sample)]

    def anticipate(self, words: Batch) -> None:
        """Seek in every period the words that many short texts are about to ask for."""
        self._gain_rows(self._cutter.pieces(words).words)

    def to_build_on(self, originals: Sequence[str], pinned: str | None) -> str:
        """The period that training starts from: the one that fits the pairs best."""
        if pinned is None or pinned == AS_TRAINED:
            text = Batch(list(even_sample(originals, _TRAINING_SAMPLE)))
            words, ids, *_ = self._cutter.pieces(text)
            return self.names[self._likeliest(self._sample(words, ids))]
        return pinned

    def period(self, name: str) -> Period:
        if name in self._given:
            return self._given[name]
        return profiles.load(self._code, profiles.check_period(name, self.names))

    def ranking(self, name: str) -> Ranking:
        if name not in self._rankings:
            finder = OptionFinder(self.period(name), facts_of(self._code), self.lexicons)
            self._rankings[name] = Ranking(self._code, self._cutter, finder)
        return self._rankings[name]

    def _likeliest(self, sample: _Sample) -> int:
        return int((sample.counts @ sample.costs(self._period_penalties)).argmin())

    def _old(self, words: list[str], ids: Ints, sample: _Sample, expected: str | None) -> Ints:
        """The positions of old spelling, in whichever period."""
        costs = np.outer(sample.is_word, self._token_penalties) - sample.gains
        start = self.names.index(expected) if expected in self.names else MODERN
        is_old = _is_old(costs, ids, _AGE_SWITCH, start)
        if len(unsought := np.unique(ids[~is_old & (sample.weights[ids] == 0)])):
            for column in np.flatnonzero(self._token_penalties <= _LIGHT):
                costs[:, column] -= self._gains_of(self.names[column], words, unsought)
            is_old = _is_old(costs, ids, _AGE_SWITCH, start)
        return np.flatnonzero(is_old)

    def _modern_among(
        self, words: list[str], ids: Ints, is_in: Flags, period: str
    ) -> Iterator[Ints]:
        """A period's stretches that are far less old than the rest, and less than a light one's."""
        own = np.flatnonzero(is_in)
        gains = self._gains_of(period, words, np.unique(ids[own]))
        costs = (_EDGE_SHARE * gains[ids[own]].mean() - gains)[:, None]
        for stretch in stretches(own):
            younger = stretch[~_is_old(costs, ids[stretch], _EDGE_SWITCH, 0)]
            yield from (each for each in stretches(younger) if gains[ids[each]].mean() < _LIGHT)

    def _sample(self, words: list[str], ids: Ints) -> _Sample:
        counts, step = np.bincount(ids, minlength=len(words)), 1 + len(ids) // _ALL_SOUGHT
        weights = (counts * _FREQUENT >= step).astype(float)
        if step > _FREQUENT:
            kept = max(1, _SPARSEST // step)
            is_drawn = (Sequences.of(words).hashes() >> 32) % _SPARSEST < kept
            weights[is_drawn & (counts > 0) & (weights == 0)] = _SPARSEST / kept
        rows = self._gain_rows(list(compress(words, weights.tolist())))
        gains = np.zeros((len(words), len(self.names)))
        gains[weights > 0] = np.frombuffer(b"".join(rows)).reshape(-1, len(self.names))
        return _Sample(counts, np.strings.isalpha(np.array(words, "U1")), weights, gains)

    def _gains_of(self, name: str, words: list[str], sought: Ints) -> Floats:
        gains = np.zeros(len(words))
        gains[sought] = self._gains[name](list(map(words.__getitem__, sought.tolist())))
        return gains

    def _gains_in(self, name: str, words: list[str]) -> list[float]:
        gains: list[float] = self.ranking(name).finder.gains(words).tolist()
        return gains

    def _gains_in_all(self, words: list[str]) -> list[bytes]:
        return packed_rows(np.column_stack([finder.gains(words) for finder in self._judges]))

    @cached_property
    def _judges(self) -> list[OptionFinder]:
        """A wide search in a light period is quick, and is kept for the ranking."""
        return [
            self.ranking(name).finder
            if penalty <= _LIGHT
            else OptionFinder(self.period(name), facts_of(self._code), self.lexicons, _NARROW)
            for name, penalty in zip(self.names, self._token_penalties)
        ]

    @cached_property
    def _token_penalties(self) -> Floats:
        return np.array([self.period(name).profile.token_penalty for name in self.names])

    @cached_property
    def _period_penalties(self) -> Floats:
        penalties = self._token_penalties
        return np.minimum(penalties, _LIGHT + _PERIOD_SHARE * (penalties - _LIGHT))

    @cached_property
    def _cutter(self) -> Cutter:
        lists = (self.period(name).words for name in [*self.names, *self._given])
        facts = facts_of(self._code)
        return Cutter(facts, set(facts.archaic_words.split()).union(*lists))


def _is_old(costs: Floats, ids: Ints, switch_cost: float, start: int) -> Flags:
    """`costs` has a column for each period. Modern spelling is one more, which costs nothing."""
    modern, with_modern = costs.shape[1], np.column_stack([costs, np.zeros(len(costs))])
    labels = segment(with_modern, ids, switch_cost, modern if start == MODERN else start)
    return np.not_equal(labels, modern)
