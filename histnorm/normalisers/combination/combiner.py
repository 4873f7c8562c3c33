"""Combining the default's and a trained model's probabilities, in a passage like the training text.

    cost = own · trained model's cost + (1 − own) · network's cost

The network was fitted to many models, each on books that it had not seen. It cannot know a
collection's own conventions, so `own` is high where the passage seems to be from that collection.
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
from histnorm.normalisers.sources.ranking import candidate, shares
from histnorm.normalisers.sources.reranker import PRIOR, Reranker
from histnorm.normalisers.stages.protection import reshaped
from histnorm.support.arrays import Floats
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import fold_token

WEIGHTS = Path(__file__).with_name("combiner.json")
"""`python -m histnorm.fitting` refits it."""

# The probability of a form that one side does not offer.
_ABSENT = 0.001
# Half of a weight is due at this affinity, at this log-ratio of unseen words, with so many distinct
# words in training, and with so many words in the passage.
_HALF_AFFINITY, _HALF_UNSEEN, _HALF_TYPES, _HALF_WORDS = -0.3, 0.65, 1500, 100
# How steeply the first two of those weights rise and fall.
_AFFINITY_SLOPE, _UNSEEN_SLOPE = 10.0, 5.0
# With this much weight of its own, a model decides alone, which is quicker and no less accurate.
_ALONE = 0.66
# How much more a wrong departure from the default costs than a missed one, after a few pairs.
_CAUTION = 3.0


class Weights(NamedTuple):
    """Each is from 0 to 1."""

    likeness: float
    """How like the training text the passage is."""
    training: float
    """How ample the training was."""
    own: float

    @property
    def decides_alone(self) -> bool:
        return self.own >= _ALONE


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

    def __call__(self, batch: Batch, default: Sequence[Reading], readings: list[Reading]) -> None:
        rivals, weights = self.observe(batch, default, readings)
        features, owners, lists = rivals.features, rivals.owners, len(rivals.firsts)
        own = weights.own + weights.likeness * (1 - weights.training) * features["taught"]
        costs = own * features["trained cost"] + (1 - own) * _network().costs(features)
        probabilities = shares(lists, owners, costs)
        cautions = (
            _CAUTION * (1 - weights.training) * (1 - own) * (1 - features["default's choice"])
        )
        gains = np.where(features["other"], -np.inf, probabilities - cautions * (1 - probabilities))
        is_chosen = gains == np.maximum.reduceat(gains, owners.searchsorted(range(lists)))[owners]
        order = np.lexsort((-probabilities, ~is_chosen, owners))
        order = order[features["other"][order] == 0]
        ranked = list(zip(map(rivals.forms.__getitem__, order), probabilities[order].tolist()))
        edges = pairwise(owners[order].searchsorted(range(lists + 1)).tolist())
        sides = (default, readings) if weights.likeness > 0.5 else (readings, default)
        combined = [
            _cased(ranked[start:end], batch.words[token], *(side[token] for side in sides))
            for token, (start, end) in zip(rivals.firsts.tolist(), edges)
        ]
        for token, number in zip(rivals.tokens.tolist(), rivals.lists.tolist()):
            readings[token] = combined[number]

    def weights(self, likeness: Likeness) -> Weights:
        types, words = self._resemblance.types, likeness.words
        alike = _logistic(_AFFINITY_SLOPE * (likeness.affinity - _HALF_AFFINITY))
        is_covered = _logistic(_UNSEEN_SLOPE * (_HALF_UNSEEN - likeness.unseen))
        training, is_long = types / (types + _HALF_TYPES), words / (words + _HALF_WORDS)
        return Weights(alike, training, self._calibrated * alike * is_covered * training * is_long)

    def observe(
        self, batch: Batch, default: Sequence[Reading], trained: Sequence[Reading]
    ) -> tuple[Rivals, Weights]:
        """The rivals, with all the features that the network reads."""
        rivals, likeness = self._finder(batch, default, trained), self._resemblance.likeness(batch)
        features, weights = rivals.features, self.weights(likeness)
        constants = self._traits | likeness._asdict()
        constants |= {
            "words": log1p(likeness.words),
            "training words": log(self._resemblance.tokens),
            "likeness": weights.likeness,
            "training": weights.training,
        }
        features |= {name: np.full(len(rivals.forms), value) for name, value in constants.items()}
        costs: list[Floats] = [-np.log(features[side] + _ABSENT) for side in ("default", "trained")]
        shift = weights.likeness * weights.training * (costs[1] - costs[0])
        features |= {"default cost": costs[0], "trained cost": costs[1], "shift": shift}
        features[PRIOR] = costs[0] + shift
        return rivals, weights


@functools.cache
def _network() -> Reranker:
    return Reranker.from_json(json.loads(WEIGHTS.read_bytes()))


def _logistic(value: float) -> float:
    return 1 / (1 + exp(-value))


def _cased(ranked: list[tuple[str, float]], token: str, *readings: Reading) -> Reading:
    """Folded forms as the last of the readings that has them spells them."""
    spelt = {fold_token(form): form for reading in readings for form, _ in reversed(reading)}
    return tuple(candidate((spelt.get(form) or reshaped(token, None), p)) for form, p in ranked)
