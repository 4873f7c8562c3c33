"""The `ensemble` backend."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np

from histnorm.models import store
from histnorm.models.records import rebuild
from histnorm.normalisers.base import Variety
from histnorm.normalisers.ensemble.context import user_costs
from histnorm.normalisers.ensemble.pool import Members
from histnorm.normalisers.ensemble.slots import MOST_CANDIDATES, SLOT, Choices, shortlist, slots_of
from histnorm.normalisers.ensemble.training import Rerankers, Trial, train
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.periods import Periods
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.lexical import LexicalNormaliser
from histnorm.normalisers.smt import export, tuning
from histnorm.normalisers.smt.translator import Translator, character_model
from histnorm.normalisers.sources.memory import Memory
from histnorm.normalisers.sources.ranking import rank
from histnorm.normalisers.trained import MODERN, prepare
from histnorm.strings.kenlm_model import KenLM
from histnorm.support.files import PathLike
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose
from histnorm.text.pairs import Pairs

# Distinct words from which the rerankers get their full say. Fewer are too like each other to
# show how the members fare on new text.
_MATURE_WORDS = 3000
# Below that, their say grows as this power of the words. Higher leans longer on `lev`.
_MATURING = 1.5


class EnsembleNormaliser(LexicalNormaliser):
    """Reranks the candidates of memory, `smt` and `lev`: first for the word, then for the token."""

    method = "ensemble"

    def __init__(self, lang: str | None = None, *, seed: int = 0, **shared: Any) -> None:
        super().__init__(lang, **shared)
        self.seed = seed
        self._parts: tuple[Members, Rerankers] | None = None
        self._word_model: KenLM | None = None
        self._slots: dict[Variety, Memo[bytes]] = {}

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
        user_model, self._word_model = (
            KenLM.read(path) if path else None for path in (lm, word_lm)
        )
        words, lexicons = self.begin(pairs), self.lexicons(self.lang)
        text = [compose(word).lower() for word in chain.from_iterable(modern or ())]
        characters = character_model(text) if modern else None
        built_in = Periods(self.lang, lexicons).to_build_on(words.sample(), self.period)
        maturity = min(1.0, len(self.memory.forms) / _MATURE_WORDS) ** _MATURING

        def trained_on(some: Pairs) -> Members:
            some = some.with_corrections()
            translator = Translator.estimate(some, lexicons, characters, user_model)
            own = translator.lexicons
            speller = Speller(
                learn_profile(some, own[0], built_in, rounds=2 if maturity < 1 else 1), own
            )
            return Members(Memory.of(some), translator, speller, maturity)

        final = trained_on(words)
        folds = [] if dev is None else [(final, tuning.Split(words, prepare(dev)))]
        folds += [(trained_on(split.trained), split) for split in tuning.folds(words)]
        tuned = tuning.tune(
            ((each.translator, split) for each, split in folds), final.translator.weights
        )
        trials = [
            Trial.of(each.tuned(*tuned), split)
            for each, split in folds or [(final, tuning.Split(words, words))]
        ]
        self._parts = (
            final.tuned(*tuned),
            train(trials, words, text, self._word_model, maturity, self.seed),
        )
        return self

    def spellings(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        members, rerankers = self._trained
        return list(shortlist(members.pool(words), rerankers.by_word))

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        if variety.period != MODERN:
            self._rerank(batch, readings, variety)
        super().choose(batch, readings, variety)

    def forget(self) -> None:
        super().forget()
        self._slots.clear()

    def export(self, folder: Path) -> list[Path]:
        return export.write(self._trained[0].translator.tables, folder)

    def settings(self) -> store.State:
        return super().settings() | {"seed": self.seed}

    def state(self) -> store.State:
        (_, translator, speller, maturity), rerankers = self._trained
        return super().state() | {
            "translator": translator.state(),
            "speller": speller.state(),
            "maturity": maturity,
            "rerankers": rerankers,
            "word_model": self._word_model and self._word_model.state(),
        }

    def restore(self, state: store.State) -> None:
        super().restore(state)
        lexicons = self.lexicons(self.lang)
        translator = Translator.restore(state["translator"], lexicons)
        members = Members(
            self.memory, translator, Speller.restore(state["speller"], lexicons), state["maturity"]
        )
        self._parts = members, rebuild(Rerankers, state["rerankers"])
        self._word_model = state["word_model"] and KenLM(**state["word_model"])

    @property
    def _trained(self) -> tuple[Members, Rerankers]:
        if not self._parts:
            raise self.needs_training()
        return self._parts

    def _rerank(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        _, context, reranker = self._trained[1]
        if variety not in self._slots:
            self._slots[variety] = Memo(partial(self._slot_rows, variety))
        slots = np.frombuffer(bytearray().join(self._slots[variety](batch.types)), SLOT)
        choices = Choices.of(slots.reshape(-1, MOST_CANDIDATES), batch.type_ids, context.hands)
        features = context.features(choices, user_costs(self._word_model, choices, readings))
        doubtful = choices.tokens[choices.ranks == 0].tolist()
        forms = [form for token in doubtful for form, _ in readings[token]]
        ranked = rank(len(doubtful), choices.owners, forms, reranker.costs(features))
        for token, candidates in zip(doubtful, ranked):
            readings[token] = tuple(candidates)

    def _slot_rows(self, variety: Variety, tokens: list[str]) -> list[bytes]:
        slots = slots_of(list(map(compose, tokens)), self.read(tokens, variety), self.memory)
        rows: list[bytes] = slots.view(f"V{SLOT.itemsize * MOST_CANDIDATES}").ravel().tolist()
        return rows
