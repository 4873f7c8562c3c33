"""What the text around a token says of each of its candidates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from histnorm.normalisers.ensemble import neighbours
from histnorm.normalisers.ensemble.hands import Hands
from histnorm.normalisers.ensemble.slots import Choices
from histnorm.normalisers.ensemble.word_models import WordModel
from histnorm.strings.kenlm_model import KenLM
from histnorm.support.arrays import Floats
from histnorm.text.batch import Candidate


class Context(NamedTuple):
    words: WordModel
    endings: WordModel
    neighbours: Floats
    hands: Hands

    def features(self, choices: Choices, by_user: Floats) -> Floats:
        """One row for each choice. `by_user` is from `user_costs`."""
        own, owners = choices.own_slots(), choices.owners
        cost, company = -np.log(own["confidence"]), neighbours.costs(self.neighbours, choices)
        by_words, by_endings = self.words.costs(choices), self.endings.costs(choices)
        columns = [cost + company, cost, own["confidence"][choices.ranks == 0][owners]]
        columns += [own["sightings"], own["word"] == own["form"], by_words[:, 0]]
        for costs in company, by_user, *by_words.T, *by_endings.T:
            columns.append(costs - (np.bincount(owners, costs) / choices.sizes)[owners])
        return np.array(columns, np.float32).T


def user_costs(
    model: KenLM | None, choices: Choices, readings: Sequence[Sequence[Candidate]]
) -> Floats:
    """A word model's cost for each choice, between the best guesses for two words on each side."""
    if not model:
        return np.zeros(len(choices.tokens))
    guesses = [reading[0].form.lower() for reading in readings]

    def window(token: int, rank: int) -> str:
        form = readings[token][rank].form.lower()
        return " ".join(
            [*guesses[max(0, token - 2) : token], form, *guesses[token + 1 : token + 3]]
        )

    return model.costs(map(window, choices.tokens.tolist(), choices.ranks.tolist()), whole=False)
