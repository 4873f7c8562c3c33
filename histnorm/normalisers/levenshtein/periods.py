"""Choosing the spelling profile that explains a document best."""

from collections.abc import Sequence
from math import exp, log, sqrt
from operator import itemgetter

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.variety import AS_MODERN, AS_TRAINED, Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support.memo import Memo
from histnorm.text.folding import plain
from histnorm.text.sampling import even_sample

# The most nats that one word may count, so that a few strange ones do not make a text old.
_GREATEST_GAIN = 8.0
# The log prior odds of modern spelling. Higher misses a lone old word.
_MODERN_PRIOR = 2.0
# A profile must beat modern spelling by this many standard deviations, which grow as √tokens.
# Higher misses short old texts.
_DEVIATIONS = 1.5
# Log-likelihood ratios are capped at this, so that `exp` does not overflow.
_LARGEST_EXPONENT = 50
# Of more than `_FEW` words only the short ones are judged: they are quick, and soon all cached.
_FEW, SHORT = 100, 6
# Originals from which the profile to train on is chosen. More is slower.
_TRAINING_SAMPLE = 1000


class Periods:
    """A language's profiles. A profile's score is the text's log-likelihood ratio against unchanged
    spelling, less a penalty for each token, since a richer profile could explain anything."""

    def __init__(self, lang: str | None, lexicons: Sequence[Lexicon]) -> None:
        self._lang, self._code, self.lexicons = lang, builtin_code(lang), lexicons
        self._spellers: dict[str, Speller] = {}
        self._penalties = {
            period: profiles.load(self._code, period).token_penalty
            for period in profiles.periods(self._code)
        }
        self._gains = Memo(self._gains_under_each)

    def judge(self, sample: Sequence[str], pinned: str | None) -> Variety:
        """The variety of a document, unless the setting `period` has `pinned` it."""
        if pinned is None:
            scores = {AS_MODERN: _MODERN_PRIOR} | self._scores(sample)
            pinned = max(scores, key=scores.__getitem__)
        elif pinned != AS_MODERN:
            profiles.check_period(pinned, self._penalties)
        if pinned == AS_MODERN:
            return Variety(self._lang, spelling=Spelling.MODERN)
        return Variety(self._lang, pinned)

    def to_build_on(self, originals: Sequence[str], pinned: str | None) -> Profile:
        """The profile that training starts from: the one that fits the pairs best."""
        if pinned is None or pinned == AS_TRAINED:
            scores = self._scores(even_sample(originals, _TRAINING_SAMPLE))
            pinned = max(scores, key=scores.__getitem__)
        return profiles.load(self._code, profiles.check_period(pinned, self._penalties))

    def speller(self, period: str) -> Speller:
        if period not in self._spellers:
            self._spellers[period] = Speller(profiles.load(self._code, period), self.lexicons)
        return self._spellers[period]

    def _scores(self, sample: Sequence[str]) -> dict[str, float]:
        """Capitalised words may be names, and count only if they are most of the evidence."""
        words = [word for word in sample if len(word) <= SHORT] if len(sample) > _FEW else sample
        judged = list(filter(str.islower, words))
        is_few = 4 * len(judged) < len(words) or len(sample) <= _FEW
        if is_few or facts_of(self._code).capitalises_nouns:
            judged = list(map(str.lower, words))
        gaining = list(filter(None, self._gains(judged)))
        return {
            period: sum(map(itemgetter(column), gaining)) - _with_margin(penalty * len(judged))
            for column, (period, penalty) in enumerate(self._penalties.items())
        }

    def _gains_under_each(self, words: list[str]) -> list[tuple[float, ...]]:
        """Each word's gain under each profile. Most words have none, and get an empty row."""
        columns = [gains(self.speller(period), words) for period in self._penalties]
        return [row if any(row) else () for row in zip(*columns)]


def _with_margin(penalty: float) -> float:
    return penalty + _DEVIATIONS * sqrt(penalty)


def gains(speller: Speller, words: list[str]) -> list[float]:
    """For each word, log(Σ P(form, word) / P(unchanged word)) over the forms that edits give."""

    def gain(identity_cost: float, costs: Sequence[float]) -> float:
        odds = sum(exp(min(_LARGEST_EXPONENT, identity_cost - cost)) for cost in costs)
        return min(_GREATEST_GAIN, log(odds))

    return [
        gain(costs[plain(word)], list(costs.values())) if len(costs) > 1 else 0.0
        for word, costs in zip(words, speller.costs(words))
    ]
