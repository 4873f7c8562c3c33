"""Training the rerankers by stacking: each part of the text is judged by sources that lack it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.ensemble import neighbours
from histnorm.normalisers.ensemble.context import Context, user_costs
from histnorm.normalisers.ensemble.hands import Hands
from histnorm.normalisers.ensemble.pool import Pool
from histnorm.normalisers.ensemble.slots import Choices, shortlist, slots_of
from histnorm.normalisers.ensemble.sources import Sources
from histnorm.normalisers.ensemble.word_models import WordModel
from histnorm.normalisers.sources.memory import Memory
from histnorm.strings.kenlm_model import KenLM
from histnorm.strings.reranker import Examples, Reranker
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats
from histnorm.text import folding
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs, Split


class Rerankers(NamedTuple):
    by_word: Reranker
    context: Context
    in_context: Reranker

    def try_out(self, sources: Sources) -> None:
        """Raise `KeyError` if a reranker names a feature that does not exist."""
        readings = shortlist(Pool.of(sources, ["a"]), self.by_word)
        slots = slots_of(["a"], readings, sources.memory)
        choices = Choices.of(slots, np.zeros(1, np.int32), [0], self.context.hands)
        self.in_context.costs(self.context.features(choices, np.zeros(len(choices.tokens))))


class Fold(NamedTuple):
    """The candidates that sources trained on one side of a split give the words of the other."""

    split: Split
    memory: Memory
    words: Batch
    golds: list[str]
    pool: Pool

    @classmethod
    def of(cls, sources: Sources, split: Split) -> Self:
        held_out = split.held_out.with_corrections()
        words, golds = (
            Batch(held_out.originals, held_out.breaks),
            [form.lower() for form in held_out.moderns],
        )
        return cls(split, sources.memory, words, golds, Pool.of(sources, words.types))

    def examples(self) -> Examples:
        """A list for each distinct word. Frequent words count for more, but not in proportion."""
        owners, forms, features = self.pool
        counts = Counter(zip(self.words.type_ids.tolist(), self.golds))
        gold = np.array([counts[key] for key in zip(owners.tolist(), forms)])
        weights = np.bincount(self.words.type_ids) ** -0.5
        return Examples(np.bincount(owners), features, gold * weights[owners])

    def choices(
        self, by_word: Reranker, hands: Hands, word_model: KenLM | None
    ) -> tuple[Choices, Flags, Floats]:
        """The running text's choices, which of them are right, and what a user's model says."""
        by_type = shortlist(self.pool, by_word)
        types = self.words.type_ids[: len(self.split.held_out)]
        starts = [start for start in self.words.sentence_starts if start < len(types)]
        choices = Choices.of(slots_of(self.words.types, by_type, self.memory), types, starts, hands)
        readings = [by_type[number] for number in types.tolist()]
        rows = zip(choices.tokens.tolist(), choices.ranks.tolist())
        is_right = np.array(
            [readings[token][rank].form == self.golds[token] for token, rank in rows], bool
        )
        return choices, is_right, user_costs(word_model, choices, readings)


def train(
    folds: Sequence[Fold],
    pairs: Pairs,
    modern: list[str],
    word_model: KenLM | None,
    shrinkage: float,
    seed: int,
) -> Rerankers:
    by_word = Reranker.train(Examples.join([fold.examples() for fold in folds]), seed).shrunk(
        shrinkage
    )
    hands = Hands.learn(Sequences.of(list(map(folding.fold, pairs.originals))).hashes())
    judged = [fold.choices(by_word, hands, word_model) for fold in folds]

    def context(text: Pairs, without: Choices | None = None) -> Context:
        others = [(choices, is_right) for choices, is_right, _ in judged if choices is not without]
        words = [form.lower() for form in text.moderns] + modern
        return Context(*WordModel.both(words), neighbours.train(others), hands, True)

    examples = []
    for fold, (choices, is_right, by_user) in zip(folds, judged):
        features = context(fold.split.trained, choices).features(choices, by_user)
        examples.append(Examples(choices.sizes, features, is_right * 1.0))
    return Rerankers(
        by_word, context(pairs), Reranker.train(Examples.join(examples), seed).shrunk(shrinkage)
    )
