"""What the text around a token says of each of its candidates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from histnorm.normalisers.ensemble import neighbours
from histnorm.normalisers.ensemble.hands import Hands
from histnorm.normalisers.ensemble.slots import Choices
from histnorm.normalisers.ensemble.word_models import WordModel
from histnorm.strings.kenlm_model import KenLM
from histnorm.strings.reranker import PRIOR, Features
from histnorm.support.arrays import Floats, finite, require
from histnorm.text.batch import Candidate


class Context(NamedTuple):
    words: WordModel
    endings: WordModel
    neighbours: Floats
    hands: Hands
    within_sentences: bool
    """Whether a token's neighbours end with its sentence. Only `hands` looks further."""

    def check(self) -> None:
        require(finite(self.neighbours, neighbours.WEIGHTS))

    def features(self, choices: Choices, by_user: Floats) -> Features:
        """One row for each choice. `by_user` is from `user_costs`."""
        own, owners = choices.own_slots(), choices.owners
        cost, company = -np.log(own["confidence"]), neighbours.costs(self.neighbours, choices)
        by_words, by_endings = self.words.costs(choices), self.endings.costs(choices)

        def centred(costs: Floats) -> Floats:
            """The costs less their mean over the token's candidates."""
            return costs - (np.bincount(owners, costs) / choices.sizes)[owners]

        return {
            PRIOR: cost + company,
            "cost out of context": cost,
            "word best confidence": own["confidence"][choices.ranks == 0][owners],
            "word memory log count": own["log_count"],
            "unchanged": own["word"] == own["form"],
            "unigram cost": by_words["alone"],
            "neighbours": centred(company),
            "user model": centred(by_user),
            **{f"words {part}": centred(costs) for part, costs in by_words.items()},
            **{f"endings {part}": centred(costs) for part, costs in by_endings.items()},
        }


def user_costs(
    model: KenLM | None, choices: Choices, readings: Sequence[Sequence[Candidate]]
) -> Floats:
    """A word model's cost for each choice, between the best guesses for two words on each side."""
    if not model:
        return np.zeros(len(choices.tokens))
    guesses = [reading[0].form.lower() for reading in readings]

    def window(token: int, rank: int, first: int, last: int) -> str:
        before, after = guesses[max(first, token - 2) : token], guesses[token + 1 : token + 3]
        return " ".join([*before, readings[token][rank].form.lower(), *after[: last - token]])

    columns = choices.tokens, choices.ranks, choices.firsts, choices.lasts
    return model.costs(map(window, *(column.tolist() for column in columns)), whole=False)
