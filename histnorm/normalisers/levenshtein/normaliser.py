"""The `lev` backend: a built-in spelling profile, or edits learnt from pairs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from histnorm.languages import word_lists
from histnorm.languages.detection import choices, detect
from histnorm.models.records import rebuild
from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.levenshtein import pettersson, profiles
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.inflections import Inflections
from histnorm.normalisers.levenshtein.periods import Periods
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.sources import CandidateSource
from histnorm.normalisers.sources.readings import letter_shapes
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.training.learning import learn_shared
from histnorm.normalisers.training.lexicons import WordList, general_lexicons, word_counts
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support import checks
from histnorm.support.errors import HistnormError, UnclearLanguageError
from histnorm.text.batch import Candidate


class LevenshteinNormaliser(Normaliser):
    """Works untrained, detecting the language and the period unless they are given.

    `lexicon` adds to the language's words. `inflections` also modernises Swedish verb plurals.
    `paper` makes `fit` learn Pettersson's weights and threshold.
    """

    method = "lev"
    setting_checks: ClassVar = {
        "period": profiles.any_period,
        "lexicon": word_counts,
        "inflections": checks.flag,
        "paper": checks.flag,
    }

    def __init__(
        self,
        lang: str | None = None,
        *,
        period: str | None = None,
        lexicon: WordList = None,
        inflections: bool = False,
        paper: bool = False,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.period, self.lexicon = profiles.period_of(lang, period), lexicon
        self.inflections, self.paper = inflections, paper
        self._speller: Speller | None = None

    def fit(
        self, pairs: Iterable[tuple[str, str]], dev: Iterable[tuple[str, str]] | None = None
    ) -> Self:
        """Learn from pairs. With `paper`, the threshold comes from `dev` if it is given."""
        words = learn_shared(self, pairs).with_corrections()
        lexicons = self.lexicons_for(self.lang)
        if self.paper:
            profile, limits = pettersson.learn(words, words if dev is None else word_pairs(dev))
            self._speller = Speller(profile, lexicons, limits)
        else:
            built_in = Periods(self.lang, lexicons).to_build_on(words.sample(), self.period)
            self._speller = Speller(learn_profile(words, lexicons[0], built_in), lexicons)
        return self

    def adapt(self, sample: Sequence[str]) -> Variety:
        if self._speller:
            variety = self.from_pairs.judge(sample, self.lang, self.period)
        elif sample or self.lang:
            variety = self._periods_of(self._language(sample)).judge(sample, self.period)
        else:
            return Variety(spelling=Spelling.MODERN)
        if self.inflections:
            Inflections.of(variety.lang)  # a language that has none is refused before any output
        return variety

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        found = self.from_pairs.candidates(self._source(variety), words, variety)
        if self.inflections and (lexicons := self.lexicons_for(variety.lang)):
            return Inflections.of(variety.lang).modernise(words, found, lexicons[0])
        return found

    def lexicons_for(self, lang: str | None) -> Sequence[Lexicon]:
        return super().lexicons_for(lang) or self._periods_of(lang).lexicons

    def settings(self) -> State:
        own = {"period": self.period, "inflections": self.inflections, "paper": self.paper}
        return super().settings() | own

    def state(self) -> State:
        if not self._speller:
            return {"user_words": self.lexicon or {}}
        return self.from_pairs.state() | {"speller": self._speller.state()}

    def restore(self, state: State) -> None:
        if "speller" in state:
            self.from_pairs = PairKnowledge.restore(state, has_lexicons=True)
            self._speller = Speller.restore(state["speller"], self.lexicons_for(self.lang))
        elif self.lexicon is None:
            self.lexicon = rebuild(dict[str, float], state["user_words"]) or None

    def _source(self, variety: Variety) -> CandidateSource:
        if self._speller:
            return self.from_pairs.memory.or_else(self._speller.candidates)
        if variety.period:
            return self._periods_of(variety.lang).speller(variety.period).candidates
        return letter_shapes

    def _language(self, sample: Sequence[str]) -> str | None:
        if self.lang and "," in self.lang:
            among = choices(self.lang)
            lang = detect(sample, among)
            if lang and detect(sample) in (lang, None):  # Spanish is nearer to fr than to de
                return lang
            raise UnclearLanguageError(f"cannot tell which of {', '.join(among)} the language is")
        lang = self.lang or detect(sample)
        if self.lexicons_for(lang):
            return lang
        if lang:
            raise HistnormError(
                f"no built-in lexicon for the language {lang!r}; give one with --lexicon, "
                f"or choose from {', '.join(word_lists.LANGUAGES)}"
            )
        raise UnclearLanguageError("cannot tell the language; name it with --lang")

    def _periods_of(self, lang: str | None) -> Periods:
        if lang not in self._periods:
            self._periods[lang] = Periods(lang, [*general_lexicons(lang, self.lexicon).values()])
        return self._periods[lang]

    @cached_property
    def _periods(self) -> dict[str | None, Periods]:
        return {}
