"""The `smt` backend."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Self

from histnorm.models import store
from histnorm.normalisers.base import Variety
from histnorm.normalisers.lexical import LexicalNormaliser
from histnorm.normalisers.smt import export, tuning
from histnorm.normalisers.smt.translator import Translator, character_model
from histnorm.normalisers.trained import prepare
from histnorm.strings.kenlm_model import KenLM
from histnorm.support.files import PathLike
from histnorm.text.batch import Candidate
from histnorm.text.pairs import Pairs


class SMTNormaliser(LexicalNormaliser):
    """Translates a word letter by letter, unless it was seen in training."""

    method = "smt"

    def __init__(self, lang: str | None = None, **shared: Any) -> None:
        super().__init__(lang, **shared)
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
        words, lexicons = self.begin(pairs), self.lexicons(self.lang)
        characters = character_model(chain.from_iterable(modern)) if modern else None

        def trained_on(some: Pairs) -> Translator:
            return Translator.estimate(some.with_corrections(), lexicons, characters, user_model)

        final = trained_on(words)
        others = ((trained_on(split.trained), split) for split in tuning.folds(words))
        translators = others if dev is None else [(final, tuning.Split(words, prepare(dev)))]
        self._translator = final.tuned(*tuning.tune(translators, final.weights))
        return self

    def spellings(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        return self.recall_or(self._trained.candidates, words)

    def export(self, folder: Path) -> list[Path]:
        return export.write(self._trained.tables, folder)

    def state(self) -> store.State:
        return super().state() | {"translator": self._trained.state()}

    def restore(self, state: store.State) -> None:
        super().restore(state)
        self._translator = Translator.restore(state["translator"], self.lexicons(self.lang))

    @property
    def _trained(self) -> Translator:
        if not self._translator:
            raise self.needs_training()
        return self._translator
