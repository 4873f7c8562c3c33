"""Training the rerankers by stacking: each part of the text is judged by members that lack it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.ensemble import neighbours
from histnorm.normalisers.ensemble.context import Context, user_costs
from histnorm.normalisers.ensemble.hands import Hands
from histnorm.normalisers.ensemble.pool import Members, Pool
from histnorm.normalisers.ensemble.reranker import Examples, Reranker
from histnorm.normalisers.ensemble.slots import Choices, shortlist, slots_of
from histnorm.normalisers.ensemble.word_models import WordModel
from histnorm.normalisers.smt.tuning import Split
from histnorm.normalisers.sources.memory import Memory
from histnorm.strings.kenlm_model import KenLM
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats
from histnorm.text.batch import Batch
from histnorm.text.folding import fold
from histnorm.text.pairs import Pairs


class Rerankers(NamedTuple):
    by_word: Reranker
    context: Context
    in_context: Reranker


class Trial(NamedTuple):
    """The candidates that members trained on one side of a split give the words of the other."""

    split: Split
    memory: Memory
    words: Batch
    golds: list[str]
    pool: Pool

    @classmethod
    def of(cls, members: Members, split: Split) -> Self:
        held_out = split.held_out.with_corrections()
        words, golds = Batch(held_out.originals), [form.lower() for form in held_out.moderns]
        return cls(split, members.memory, words, golds, members.pool(words.types))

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
        choices = Choices.of(slots_of(self.words.types, by_type, self.memory), types, hands)
        readings = [by_type[number] for number in types.tolist()]
        rows = zip(choices.tokens.tolist(), choices.ranks.tolist())
        is_right = np.array(
            [readings[token][rank].form == self.golds[token] for token, rank in rows], bool
        )
        return choices, is_right, user_costs(word_model, choices, readings)


def train(
    trials: Sequence[Trial],
    pairs: Pairs,
    modern: list[str],
    word_model: KenLM | None,
    maturity: float,
    seed: int,
) -> Rerankers:
    by_word = Reranker.train(Examples.join([trial.examples() for trial in trials]), seed).damped(
        maturity
    )
    hands = Hands.learn(Sequences.of(list(map(fold, pairs.originals))).hashes())
    judged = [trial.choices(by_word, hands, word_model) for trial in trials]

    def context(text: Pairs, without: Choices | None = None) -> Context:
        others = [(choices, is_right) for choices, is_right, _ in judged if choices is not without]
        words = [form.lower() for form in text.moderns] + modern
        return Context(*WordModel.both(words), neighbours.train(others), hands)

    examples = []
    for trial, (choices, is_right, by_user) in zip(trials, judged):
        features = context(trial.split.trained, choices).features(choices, by_user)
        examples.append(Examples(choices.sizes, features, is_right * 1.0))
    return Rerankers(
        by_word, context(pairs), Reranker.train(Examples.join(examples), seed).damped(maturity)
    )
