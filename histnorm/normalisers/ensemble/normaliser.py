"""The `ensemble` backend."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, Self

from histnorm.models import registry
from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.combination.backoff import Backoff
from histnorm.normalisers.ensemble.pool import Pool
from histnorm.normalisers.ensemble.slots import shortlist
from histnorm.normalisers.ensemble.sources import BUILT_IN, PluginSource, Sources
from histnorm.normalisers.ensemble.stage import ContextReranking
from histnorm.normalisers.ensemble.training import Fold, Rerankers, train
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.normaliser import backoff_of, profile_to_build_on
from histnorm.normalisers.levenshtein.profiles import OwnProfiles
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.smt import export, tuning
from histnorm.normalisers.smt.translator import Translator, character_model, restored_kenlm
from histnorm.normalisers.sources.memory import Memory
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.training.learning import judge_as_trained, learn_shared, needs_training
from histnorm.normalisers.training.lexicons import WordList, word_counts
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.normalisers.variety import Variety
from histnorm.strings.kenlm_model import KenLM
from histnorm.support import checks
from histnorm.support.files import PathLike
from histnorm.support.records import rebuild
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose
from histnorm.text.pairs import Pairs, Split

# With n distinct words in training, the shrinkage is 1 − (n / _ENOUGH_WORDS) ^ _POWER, and from
# `_ENOUGH_WORDS` on it is 0. Fewer words are too alike to show how the sources fare on new text.
_ENOUGH_WORDS, _POWER = 3000, 1.5


def _further_sources(name: str, value: object) -> list[str]:
    methods = [each for each in dict.fromkeys(checks.strings(name, value)) if each not in BUILT_IN]
    for method in methods:
        registry.find("normaliser", method)
    return methods


class EnsembleNormaliser(Normaliser):
    """Reranks the candidates of memory, `smt` and `lev`: first for the word, then for the token.

    `sources` names further installed normalisers to take candidates from.
    """

    method = "ensemble"
    setting_checks: ClassVar = {
        "period": profiles.any_period,
        "lexicon": word_counts,
        "sources": _further_sources,
        "seed": checks.integer(0),
    }

    def __init__(
        self,
        lang: str | None = None,
        *,
        period: str | None = None,
        lexicon: WordList = None,
        sources: Sequence[str] = (),
        seed: int = 0,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.period, self.lexicon = profiles.period_of(lang, period), lexicon
        self.sources, self.seed = sources, seed
        self._parts: tuple[Sources, Rerankers] | None = None
        self._word_model: KenLM | None = None
        self._own_profiles = OwnProfiles()

    def fit(
        self,
        pairs: Iterable[tuple[str, str]],
        dev: Iterable[tuple[str, str]] | None = None,
        modern: Iterable[Sequence[str]] | None = None,
        lm: PathLike | None = None,
        word_lm: PathLike | None = None,
    ) -> Self:
        """Learn from pairs in the order of their text. `dev` is one more part to tune on.

        `modern` is modern text as sentences of words. `lm` and `word_lm` are the files of your
        own KenLM models, of characters and of lower-case words.
        """
        user_model = KenLM.read(lm) if lm else None
        self._word_model = KenLM.read(word_lm) if word_lm else None
        sentences = () if modern is None else checks.sentences("modern", modern)
        text = [compose(word).lower() for word in chain.from_iterable(sentences)]
        characters = character_model(text) if modern else None
        words, lexicons = learn_shared(self, pairs), self.lexicons_for(self.lang)
        built_in = profile_to_build_on(self, words, self.period)
        shrinkage = 1 - min(1.0, len(self.from_pairs.memory.forms) / _ENOUGH_WORDS) ** _POWER

        def trained_on(some: Pairs) -> Sources:
            some = some.with_corrections()
            translator = Translator.estimate(some, lexicons, characters, user_model)
            own = translator.lexicons
            speller = Speller(learn_profile(some, own[0], built_in, 2 if shrinkage else 1), own)
            plugins = {name: PluginSource.train(name, self.lang, some) for name in self.sources}
            return Sources(Memory.of(some), translator, speller, plugins, shrinkage)

        held_out = [] if dev is None else [Split(words, word_pairs(dev))]
        final = trained_on(words)
        splits = [(final, split) for split in held_out]
        splits += [(trained_on(split.trained), split) for split in tuning.folds(words)]
        tuned = tuning.tune(
            ((each.translator, split) for each, split in splits), final.translator.weights
        )
        folds = [
            Fold.of(each.tuned(*tuned), split)
            for each, split in splits or [(final, Split(words, words))]
        ]
        rerankers = train(folds, words, text, self._word_model, shrinkage, self.seed)
        self._parts = final.tuned(*tuned), rerankers
        return self

    def adapt(self, sample: Sequence[str]) -> Variety:
        return judge_as_trained(self, sample, self.period)

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        return self.from_pairs.candidates(self._shortlists, words, variety)

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        self._in_context(batch, readings)

    @cached_property
    def backoff(self) -> Backoff | None:
        return backoff_of(self, self.period, self._own_profiles, calibrated=True)

    def export(self, folder: Path) -> list[Path]:
        return export.write(self._trained[0].translator.tables, folder)

    def settings(self) -> State:
        own = {"period": self.period, "sources": self.sources, "seed": self.seed}
        return super().settings() | own

    def state(self) -> State:
        sources, rerankers = self._trained
        return self.from_pairs.state() | {
            "profiles": self._own_profiles.texts(self.period),
            "sources": sources.state(),
            "rerankers": rerankers,
            "word_model": self._word_model and self._word_model.state(),
        }

    def restore(self, state: State) -> None:
        self.from_pairs = PairKnowledge.restore(state, has_lexicons=True)
        self._own_profiles = OwnProfiles(rebuild(dict[str, str], state["profiles"]))
        sources = Sources.restore(state["sources"], self.from_pairs)
        self._parts = sources, rebuild(Rerankers, state["rerankers"])
        self._word_model = restored_kenlm(state["word_model"])
        self._parts[1].try_out(sources)

    @property
    def _trained(self) -> tuple[Sources, Rerankers]:
        if not self._parts:
            raise needs_training(self)
        return self._parts

    def _shortlists(self, words: Sequence[str]) -> list[list[Candidate]]:
        sources, rerankers = self._trained
        return shortlist(Pool.of(sources, words), rerankers.by_word)

    @cached_property
    def _in_context(self) -> ContextReranking:
        _, context, reranker = self._trained[1]
        read = partial(self.read, variety=Variety(self.lang))
        return ContextReranking(context, reranker, self._word_model, self.from_pairs.memory, read)
