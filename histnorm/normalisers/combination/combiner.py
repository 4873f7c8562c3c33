"""Combining the default's and a trained model's probabilities, in a passage like the training text.

    cost = own · trained model's cost + (1 − own) · network's cost

The network was fitted to many models, each on books that it had not seen. It cannot know a
collection's own conventions, so `own` grows with the passage's likeness to the training text, with
the amount of training, and with the default's doubt.
"""

import functools
import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import exp, log, log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np

from histnorm.normalisers.combination.resemblance import Likeness, Resemblance
from histnorm.normalisers.combination.rivals import RivalFinder, Rivals
from histnorm.normalisers.stages.protection import reshaped
from histnorm.strings.ranking import shares
from histnorm.strings.reranker import PRIOR, Features, Reranker
from histnorm.support.arrays import Floats
from histnorm.text.batch import Batch, Reading, candidate
from histnorm.text.folding import fold_token

WEIGHTS = Path(__file__).with_name("combiner.json")
"""`python -m histnorm.fitting` refits it."""

# The probability of a form that one side does not offer.
_ABSENT = 0.001
# Half of a weight is due with so many distinct words in training, and so many words in the passage.
_HALF_TYPES, _HALF_WORDS = 1500, 100
# The share of its own weight that a model keeps however sure the default is.
_LEAST_OWN = 0.35
# A model with this much weight in a text from its own collection decides alone, which is quicker.
_ALONE = 0.66
# Capitals are an editor's convention, so learnt ones need a passage this alike and well covered.
_OWN_CASE = 0.4
# How much more a wrong departure from the default costs than a missed one, after a few pairs.
_CAUTION = 3.0


class _Logistic(NamedTuple):
    """A weight that rises from 0 to 1, or with a negative slope falls."""

    midpoint: float
    slope: float

    def __call__(self, value: float) -> float:
        return 1 / (1 + exp(self.slope * (self.midpoint - value)))


# By a passage's affinity, by its excess of unseen words, and by the log of the default's doubt.
_IS_ALIKE, _IS_COVERED, _IS_NEEDED = _Logistic(-0.3, 10), _Logistic(0.65, -5), _Logistic(-2.5, 4)


class Combiner:
    """A model that is `calibrated` has learnt from held-out text how far to trust its sources.

    `traits` are further features, which describe the model and the default.
    """

    def __init__(
        self,
        finder: RivalFinder,
        resemblance: Resemblance,
        calibrated: bool,
        traits: Mapping[str, bool],
    ) -> None:
        self._finder, self._resemblance, self._calibrated = finder, resemblance, calibrated
        self._traits = {"calibrated": calibrated, **traits}
        self._training = resemblance.types / (resemblance.types + _HALF_TYPES)

    def __call__(self, batch: Batch, default: Sequence[Reading], readings: list[Reading]) -> None:
        rivals, likeness = self.observe(batch, default, readings)
        features, owners, lists = rivals.features, rivals.owners, len(rivals.firsts)
        if not lists:
            return
        alike, need = _IS_ALIKE(likeness.affinity), _IS_NEEDED(features["default's doubt"][0])
        for_all = self._own_weight(likeness) * (_LEAST_OWN + (1 - _LEAST_OWN) * need)
        own = for_all + alike * (1 - self._training) * features["taught"]  # a few pairs' own words
        costs = own * features["trained cost"] + (1 - own) * _network().costs(features)
        probabilities = shares(lists, owners, costs)
        gains = self._gains(features, probabilities, own)
        is_chosen = gains == np.maximum.reduceat(gains, owners.searchsorted(range(lists)))[owners]
        order = np.lexsort((-probabilities, ~is_chosen, owners))
        order = order[features["other"][order] == 0]
        ranked = list(zip(map(rivals.forms.__getitem__, order), probabilities[order].tolist()))
        edges = pairwise(owners[order].searchsorted(range(lists + 1)).tolist())
        has_own_case = alike * _IS_COVERED(likeness.unseen) > _OWN_CASE
        sides = (default, readings) if has_own_case else (readings, default)
        combined = [
            _cased(ranked[start:end], batch.words[token], *(side[token] for side in sides))
            for token, (start, end) in zip(rivals.firsts.tolist(), edges)
        ]
        for token, number in zip(rivals.tokens.tolist(), rivals.lists.tolist()):
            readings[token] = combined[number]

    def decides_alone(self, likeness: Likeness) -> bool:
        """Whether the default would add nothing, in a text that is like the pairs throughout."""
        return self._own_weight(likeness) * _IS_COVERED(likeness.unseen) >= _ALONE

    def observe(
        self, batch: Batch, default: Sequence[Reading], trained: Sequence[Reading]
    ) -> tuple[Rivals, Likeness]:
        """The rivals, with all the features that the network reads."""
        rivals, likeness = self._finder(batch, default, trained), self._resemblance.likeness(batch)
        features, alike = rivals.features, _IS_ALIKE(likeness.affinity)
        constants = self._traits | likeness._asdict()
        constants |= {
            "words": log1p(likeness.words),
            "training words": log(self._resemblance.tokens),
            "likeness": alike,
            "training": self._training,
        }
        features |= {name: np.full(len(rivals.forms), value) for name, value in constants.items()}
        costs: list[Floats] = [-np.log(features[side] + _ABSENT) for side in ("default", "trained")]
        shift = alike * self._training * (costs[1] - costs[0])
        features |= {"default cost": costs[0], "trained cost": costs[1], "shift": shift}
        features[PRIOR] = costs[0] + shift
        return rivals, likeness

    def _gains(self, features: Features, probabilities: Floats, own: Floats) -> Floats:
        """P(form) − caution · P(another form), where the default's choice needs no caution.

        Only a form that one of the two has chosen can win, or the word as it stands.
        """
        caution = _CAUTION * (1 - self._training) ** 1.5
        cautions = caution * (1 - own) * (1 - features["default's choice"])
        may_win = features["default's choice"] + features["trained choice"] + features["unchanged"]
        return np.where(may_win, probabilities - cautions * (1 - probabilities), -np.inf)

    def _own_weight(self, likeness: Likeness) -> float:
        """The most that `own` can be in this passage, for a word that was not taught."""
        is_long = likeness.words / (likeness.words + _HALF_WORDS)
        return self._calibrated * self._training * _IS_ALIKE(likeness.affinity) * is_long


@functools.cache
def _network() -> Reranker:
    return Reranker.from_json(json.loads(WEIGHTS.read_bytes()))


def _cased(ranked: list[tuple[str, float]], token: str, *readings: Reading) -> Reading:
    """Folded forms as the last of the readings that has them spells them."""
    spelt = {fold_token(form): form for reading in readings for form, _ in reversed(reading)}
    return tuple(candidate((spelt.get(form) or reshaped(token, None), p)) for form, p in ranked)
