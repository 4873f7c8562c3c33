"""The `smt` backend."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Self

from histnorm import store
from histnorm.errors import HistnormError
from histnorm.files import PathLike, replacing
from histnorm.normalisers.base import Variety
from histnorm.normalisers.lexical import LexicalNormaliser, lexicon_of
from histnorm.normalisers.smt import export, tuning
from histnorm.normalisers.smt.translator import Tables, Translator, character_model
from histnorm.normalisers.trained import prepare
from histnorm.strings.kenlm_model import KenLM
from histnorm.text.pairs import Pairs
from histnorm.text.tokens import Candidate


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
        words = prepare(pairs)
        self.gather_lexicons(words)
        self.remember(words)
        words, lexicons = words.map(str.lower), self.lexicons(self.lang)
        characters = character_model(chain.from_iterable(modern)) if modern else None

        def trained_on(some: Pairs) -> Translator:
            own = [*lexicons[:-1], lexicon_of(some)]
            return Translator(Tables.estimate(some), own, characters, user_model)

        translator = trained_on(words)
        if dev is None:
            tasks = (tuning.Task(trained_on(rest), tuning.unseen(held, rest)) for rest, held in tuning.folds(words))
        else:
            held = prepare(dev).map(str.lower)
            tasks = (task for task in [tuning.Task(translator, tuning.unseen(held, words))])
        chosen = tuning.enough(tasks)
        weights = tuning.tune(chosen, translator.weights)
        self._translator = translator.tuned(weights, tuning.narrowest_beam(chosen, weights))
        return self

    def spellings(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        return self.recall_or(self._trained.candidates, words)

    def export(self, folder: Path) -> list[Path]:
        tables = self._trained.tables
        files = {"target.arpa": export.arpa(tables.target), "phrase-table": export.phrase_table(tables)}
        for name, lines in files.items():
            with replacing(folder / name) as file:
                file.writelines(map(str.encode, lines))
        return [folder / name for name in files]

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
