"""The `smt` backend."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, Self

from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.combination.backoff import Backoff
from histnorm.normalisers.levenshtein.profiles import any_period
from histnorm.normalisers.smt import export, tuning
from histnorm.normalisers.smt.translator import Translator, character_model
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.training.learning import judge_as_trained, learn_shared, needs_training
from histnorm.normalisers.training.lexicons import WordList, word_counts
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.normalisers.variety import Variety
from histnorm.strings.kenlm_model import KenLM
from histnorm.support import checks
from histnorm.support.files import PathLike
from histnorm.text.batch import Candidate
from histnorm.text.pairs import Pairs, Split


class SMTNormaliser(Normaliser):
    """Translates a word letter by letter, unless it was seen in training."""

    method = "smt"
    setting_checks: ClassVar = {"period": any_period, "lexicon": word_counts}

    def __init__(
        self,
        lang: str | None = None,
        *,
        period: str | None = None,
        lexicon: WordList = None,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.period, self.lexicon = period, lexicon
        self._translator: Translator | None = None

    def fit(
        self,
        pairs: Iterable[tuple[str, str]],
        dev: Iterable[tuple[str, str]] | None = None,
        modern: Iterable[Sequence[str]] | None = None,
        lm: PathLike | None = None,
    ) -> Self:
        """Learn from pairs, and tune on `dev` or else on parts of the pairs in turn.

        `modern` is modern text as sentences of words, for the second character model. `lm` is
        the file of a character model of your own, for KenLM.
        """
        user_model = KenLM.read(lm) if lm else None
        text = () if modern is None else chain.from_iterable(checks.sentences("modern", modern))
        characters = character_model(text) if modern else None
        words, lexicons = learn_shared(self, pairs), self.lexicons_for(self.lang)

        def trained_on(some: Pairs) -> Translator:
            return Translator.estimate(some.with_corrections(), lexicons, characters, user_model)

        final = trained_on(words)
        others = ((trained_on(split.trained), split) for split in tuning.folds(words))
        translators = others if dev is None else [(final, Split(words, word_pairs(dev)))]
        self._translator = final.tuned(*tuning.tune(translators, final.weights))
        return self

    def adapt(self, sample: Sequence[str]) -> Variety:
        return judge_as_trained(self, sample, self.period)

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        source = self.from_pairs.memory.or_else(self._trained.candidates)
        return self.from_pairs.candidates(source, words, variety)

    @cached_property
    def backoff(self) -> Backoff | None:
        learnt = self.from_pairs
        return Backoff(learnt, self.lang) if learnt.backs_off(self.period) else None

    def export(self, folder: Path) -> list[Path]:
        return export.write(self._trained.tables, folder)

    def settings(self) -> State:
        return super().settings() | {"period": self.period}

    def state(self) -> State:
        return self.from_pairs.state() | {"translator": self._trained.state()}

    def restore(self, state: State) -> None:
        self.from_pairs = PairKnowledge.restore(state, has_lexicons=True)
        self._translator = Translator.restore(state["translator"], self.lexicons_for(self.lang))

    @property
    def _trained(self) -> Translator:
        if not self._translator:
            raise needs_training(self)
        return self._translator
