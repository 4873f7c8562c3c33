"""The ensemble's stage: reranking the candidates of each token in its context."""

from collections.abc import Callable

import numpy as np

from histnorm.normalisers.ensemble.context import Context, user_costs
from histnorm.normalisers.ensemble.slots import MOST_CANDIDATES, SLOT, Choices, slots_of
from histnorm.normalisers.sources.memory import Memory
from histnorm.strings.kenlm_model import KenLM
from histnorm.strings.ranking import rank
from histnorm.strings.reranker import Reranker
from histnorm.support.arrays import packed_rows
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import compose


class ContextReranking:
    """`read` gives the readings out of context, which are the ones that this stage is handed."""

    def __init__(
        self,
        context: Context,
        reranker: Reranker,
        word_model: KenLM | None,
        memory: Memory,
        read: Callable[[list[str]], list[Reading]],
    ) -> None:
        self._context, self._reranker, self._word_model = context, reranker, word_model
        self._memory, self._read = memory, read
        self._slots = Memo(self._slot_rows)

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        context = self._context
        slots = np.frombuffer(bytearray().join(self._slots(batch.types)), SLOT)
        starts = batch.sentence_starts if context.within_sentences else [0]
        choices = Choices.of(
            slots.reshape(-1, MOST_CANDIDATES), batch.type_ids, starts, context.hands
        )
        features = context.features(choices, user_costs(self._word_model, choices, readings))
        doubtful = choices.tokens[choices.ranks == 0].tolist()
        forms = [form for token in doubtful for form, _ in readings[token]]
        ranked = rank(len(doubtful), choices.owners, forms, self._reranker.costs(features))
        for token, candidates in zip(doubtful, ranked):
            readings[token] = tuple(candidates)

    def _slot_rows(self, tokens: list[str]) -> list[bytes]:
        slots = slots_of(list(map(compose, tokens)), self._read(tokens), self._memory)
        return packed_rows(slots.reshape(-1, MOST_CANDIDATES))
