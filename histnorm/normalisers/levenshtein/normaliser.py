"""The `lev` backend: a built-in spelling profile, or edits learnt from pairs."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Self

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.combination.backoff import Backoff, Default
from histnorm.normalisers.levenshtein import pettersson, profiles
from histnorm.normalisers.levenshtein.built_in.passages import Judge
from histnorm.normalisers.levenshtein.built_in.periods import Periods
from histnorm.normalisers.levenshtein.built_in.ranking import Ranking
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.profiles import OwnProfiles
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.sources.readings import letter_shapes
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.training.learning import learn_shared
from histnorm.normalisers.training.lexicons import WordList, general_lexicons, word_counts
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.normalisers.variety import AS_MODERN, AS_TRAINED, Passages, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.records import rebuild
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.pairs import Pairs
from histnorm.text.sampling import even_sample

# In tokens. A trained model's default judges each batch anew. That only sets the period that the
# batch is expected to begin in, so for a long batch a small sample is enough.
_LONG_BATCH, _SMALL_SAMPLE = 20_000, 300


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
        self._own_profiles = OwnProfiles()
        self._saved_lexicons: dict[str, Lexicon] = {}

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
            built_in = profile_to_build_on(self, words, self.period)
            self._speller = Speller(learn_profile(words, lexicons[0], built_in), lexicons)
        return self

    def adapt(self, sample: Sequence[str]) -> Variety:
        if self._speller:
            variety = self.from_pairs.judge(sample, self.lang, self._judged_as)
        else:
            variety = self._judge.document(sample)
        if (
            self.inflections
            and variety.lang
            and not facts_of(builtin_code(variety.lang)).inflections
        ):
            raise HistnormError("--inflections knows only Swedish")
        return variety

    def passages(self, batch: Batch, variety: Variety) -> Passages:
        if self._speller:
            return super().passages(batch, variety)
        return self._judge.passages(batch, variety)

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        if self._speller:
            source = self.from_pairs.memory.or_else(self._speller.candidates)
            return self.from_pairs.candidates(source, words, variety)
        return self._ranking(variety).candidates(words) if variety.period else letter_shapes(words)

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        if not self._speller:
            self._ranking(variety)(batch, readings)

    def lexicons_for(self, lang: str | None) -> Sequence[Lexicon]:
        return super().lexicons_for(lang) or self._judge.periods(lang).lexicons

    @cached_property
    def backoff(self) -> Backoff | None:
        return backoff_of(self, self._judged_as, self._own_profiles)

    def settings(self) -> State:
        own = {"period": self.period, "inflections": self.inflections, "paper": self.paper}
        return super().settings() | own

    def state(self) -> State:
        own: State = {"profiles": self._own_profiles.texts(self.period)}
        if not self._speller:
            return own | {"user_words": self.lexicon or {}}
        return own | self.from_pairs.state() | {"speller": self._speller.state()}

    def restore(self, state: State) -> None:
        self._own_profiles = OwnProfiles(rebuild(dict[str, str], state["profiles"]))
        if "speller" in state:
            self.from_pairs = PairKnowledge.restore(state, has_lexicons=True)
            self._speller = Speller.restore(state["speller"], self.lexicons_for(self.lang))
        elif self.lexicon is None:
            self.lexicon = rebuild(dict[str, float], state["user_words"]) or None

    @property
    def _judged_as(self) -> str | None:
        """The paper's method applies what it has learnt to any text."""
        return AS_TRAINED if self.paper and self.period != AS_MODERN else self.period

    def _lexicons(self, lang: str | None) -> dict[str, Lexicon]:
        return self._saved_lexicons or general_lexicons(lang, self.lexicon)

    def _ranking(self, variety: Variety) -> Ranking:
        return self._judge.periods(variety.lang).ranking(str(variety.period))

    @cached_property
    def _judge(self) -> Judge:
        given = {
            path: profiles.parse(path, text)
            for path, text in self._own_profiles.texts(self.period).items()
        }
        return Judge(self.lang, self.period, self._lexicons, given)


def profile_to_build_on(model: Normaliser, pairs: Pairs, period: str | None) -> Profile:
    """The edits that a model's training starts from. Its provenance names them."""
    periods = Periods(model.lang, model.lexicons_for(model.lang))
    model.provenance["profile"] = name = periods.to_build_on(pairs.sample(), period)
    return periods.period(name).profile


def backoff_of(
    model: Normaliser, period: str | None, own_profiles: OwnProfiles, calibrated: bool = False
) -> Backoff | None:
    """A trained model stands on untrained `lev`, if it has a lexicon beside that of its pairs."""
    learnt, code = model.from_pairs, builtin_code(model.lang)
    if not learnt.backs_off(period):
        return None
    general = {name: lexicon for name, lexicon in learnt.lexicons.items() if name != "pairs"}
    if not (general and model.lang):
        return Backoff(learnt, model.lang)
    untrained = LevenshteinNormaliser(model.lang, period=period, inflections=model.inflections)
    untrained._saved_lexicons, untrained._own_profiles = general, own_profiles

    def readings(batch: Batch) -> list[Reading]:
        annotated = copy(batch)
        annotated.given = {}
        is_long = len(batch) > _LONG_BATCH
        judged = Batch(list(even_sample(batch.words, _SMALL_SAMPLE))) if is_long else annotated
        untrained.annotate(annotated, untrained.variety_of(judged))
        return annotated.candidates

    name = period or profiles.periods(code)[0]
    has_word_list = bool(untrained._judge.periods(model.lang).period(name).words)
    default = Default(readings, name != profiles.GENERIC, has_word_list)
    return Backoff(learnt, model.lang, default, calibrated)
