"""Choosing the spelling profile that explains a document best."""

from collections.abc import Sequence
from math import exp, log, sqrt
from operator import itemgetter

from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.profiles import GENERIC
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.trained import MODERN, TRAINED
from histnorm.strings.lexicon import Lexicon
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.text.folding import plain
from histnorm.text.sampling import even_sample

# The most that one word may count, so that a few strange ones do not make a text old.
_GREATEST_GAIN = 8.0
# A text must gain this much in all before it counts as old. Higher misses a lone old word.
_MODERN_PRIOR = 2.0
# Times the root of the tolls, what a modern text may gain by chance. Higher misses short old ones.
_CHANCE = 1.5
# Nats. A form that is cheaper by more would only make `exp` overflow.
_LARGEST_EXPONENT = 50
# Of more than `_FEW` words only the short ones are judged: they are quick, and soon all cached.
_FEW, SHORT = 100, 6
# Originals from which the profile to train on is chosen. More is slower.
_TRAINING_SAMPLE = 1000


class Periods:
    """A language's profiles. A profile gains where it makes a word likelier than it is unchanged,
    and pays its toll for every word, since a richer one could explain anything."""

    def __init__(self, lang: str | None, lexicons: Sequence[Lexicon]) -> None:
        self._code, self._lexicons = builtin_code(lang), lexicons
        self._spellers: dict[str, Speller] = {}
        self._tolls = {
            period: profiles.load(self._code, period).toll
            for period in profiles.periods(self._code)
        }
        self._gains = Memo(self._gains_under_each)

    def choose(self, sample: Sequence[str], pinned: str | None = None) -> str:
        if pinned is None:
            scores = {MODERN: _MODERN_PRIOR} | self._scores(sample)
            return max(scores, key=scores.__getitem__)
        if pinned not in (names := dict.fromkeys([*self._tolls, GENERIC, MODERN])):
            raise HistnormError(f"unknown period {pinned!r}; choose from {', '.join(names)}")
        return pinned

    def to_build_on(self, originals: Sequence[str], pinned: str | None) -> Profile:
        """The profile that training starts from: the one that fits the pairs best."""
        if pinned in (None, TRAINED):
            scores = self._scores(even_sample(originals, _TRAINING_SAMPLE))
            pinned = max(scores, key=scores.__getitem__)
        period = self.choose((), pinned)
        return Profile() if period == MODERN else profiles.load(self._code, period)

    def speller(self, period: str) -> Speller:
        if period not in self._spellers:
            self._spellers[period] = Speller(profiles.load(self._code, period), self._lexicons)
        return self._spellers[period]

    def _scores(self, sample: Sequence[str]) -> dict[str, float]:
        words = [word for word in sample if len(word) <= SHORT] if len(sample) > _FEW else sample
        plain_words = list(filter(str.islower, words))
        is_few = 4 * len(plain_words) < len(words) or len(sample) <= _FEW  # to leave names out
        if is_few or self._code == "de":  # where nouns have capitals, they are much of the evidence
            plain_words = list(map(str.lower, words))
        gaining = list(filter(None, self._gains(plain_words)))
        return {
            period: sum(map(itemgetter(column), gaining)) - _charge(toll * len(plain_words))
            for column, (period, toll) in enumerate(self._tolls.items())
        }

    def _gains_under_each(self, words: list[str]) -> list[tuple[float, ...]]:
        """Each word's gain under each profile. Most words have none, and get an empty row."""
        columns = [gains(self.speller(period), words) for period in self._tolls]
        return [row if any(row) else () for row in zip(*columns)]


def _charge(tolls: float) -> float:
    """The tolls, and a margin for what a short modern text may gain by chance."""
    return tolls + _CHANCE * sqrt(tolls)


def gains(speller: Speller, words: list[str]) -> list[float]:
    """How many nats likelier the edits make each word."""
    return [
        min(
            _GREATEST_GAIN,
            log(
                sum(
                    exp(min(_LARGEST_EXPONENT, costs[plain(word)] - cost))
                    for cost in costs.values()
                )
            ),
        )
        if len(costs) > 1
        else 0.0
        for word, costs in zip(words, speller.costs(words))
    ]
