"""A small network that ranks a list of candidates, trained on the likelihood of the right ones."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from histnorm.strings.ranking import shares
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints, finite, offsets_of, require
from histnorm.support.compiled import allocating_kernel

_LISTS_PER_STEP = 128
_RATE = 0.006

Features = dict[str, NDArray[Any]]
"""Named columns, with a row for each candidate."""

PRIOR = "prior"
"""The feature that is a candidate's cost before any reranking."""


class Schedule(NamedTuple):
    """The size of the network, and how it is trained."""

    units: int = 48
    epochs: int = 12
    most_steps: int = 4000
    l2_strength: float = 8.0
    """The L2 penalty, in lists. It pulls the ranking towards that of the prior alone."""


class Examples(NamedTuple):
    """Lists of candidates, one row each."""

    sizes: Ints
    features: Features
    gold: Floats
    """How much each candidate counts as the right one."""

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        sizes, features, gold = zip(*parts)
        joined = {name: np.concatenate([each[name] for each in features]) for name in features[0]}
        return cls(np.concatenate(sizes), joined, np.concatenate(gold))

    @property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def sample(self, count: int) -> "Examples":
        """Lists drawn by their weight, which is then 1."""
        totals = np.bincount(self.owners, self.gold)
        chosen = np.random.default_rng(0).choice(len(totals), count, p=totals / totals.sum())
        rows = Sequences(np.arange(len(self.gold)), offsets_of(self.sizes)).take(chosen)
        at, columns = rows.symbols, self.features.items()
        features = {name: each[at].astype(np.float32) for name, each in columns}
        return Examples(rows.lengths, features, self.gold[at] / totals[chosen][rows.owners])


class Reranker(NamedTuple):
    """cost = prior + max(0, features · hidden + biases) · output

    scikit-learn has no model that is trained on lists and corrects a given prior.
    """

    features: list[str]
    """The name of each row of `hidden`."""
    hidden: Floats
    biases: Floats
    output: Floats

    def check(self) -> None:
        units = len(self.biases)
        require(finite(self.hidden, len(self.features), units))
        require(finite(self.biases, units), finite(self.output, units))

    @classmethod
    def train(cls, examples: Examples, seed: int, schedule: Schedule | None = None) -> Self:
        """By Adam, with a rate that falls to nothing."""
        units, epochs, most_steps, l2_strength = schedule or Schedule()
        rng, (sizes, columns, gold) = np.random.default_rng(seed), examples
        features, prior = _matrix(columns, columns), columns[PRIOR].astype(np.float32)
        totals = np.bincount(examples.owners, gold, len(sizes))
        useful = np.flatnonzero((totals > 0) & (sizes > 1))
        width = features.shape[1]
        mean, spread = (
            (features.mean(0), features.std(0) + 0.1)
            if len(useful)
            else (np.zeros(width), np.ones(width))
        )
        inputs = ((features - mean) / spread).astype(np.float32)
        rows = Sequences(np.arange(len(gold)), offsets_of(sizes))
        weights = [
            rng.normal(0, width**-0.5, (width, units)),
            np.zeros(units),
            np.zeros(units),
        ]
        weights = [part.astype(np.float32) for part in weights]
        moments = [(np.zeros_like(part), np.zeros_like(part)) for part in weights]
        steps = min(most_steps, epochs * len(useful) // _LISTS_PER_STEP)
        for step in range(1, steps + 1):
            lists = rng.choice(useful, _LISTS_PER_STEP)
            batch = rows.take(lists)
            at, owners = batch.symbols, batch.owners
            active = np.maximum(inputs[at] @ weights[0] + weights[1], 0)
            likely = shares(len(lists), owners, prior[at] + active @ weights[2])
            slope = ((gold[at] - likely * totals[lists][owners]) / len(lists)).astype(np.float32)
            back = slope[:, None] * weights[2] * (active > 0)
            gradients = inputs[at].T @ back, back.sum(0), slope @ active
            for part, gradient, (first, second) in zip(weights, gradients, moments):
                gradient += l2_strength / len(useful) * part
                first += 0.1 * (gradient - first)
                second += max(0.01, 1 / step) * (gradient**2 - second)
                part -= _RATE * (1 - step / steps) * first / (np.sqrt(second) + 1e-8)
        hidden = weights[0] / spread[:, None]
        biases = weights[1] - mean @ hidden
        return cls(list(columns), hidden.astype(np.float32), biases.astype(np.float32), weights[2])

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        return cls(saved["features"], *(np.array(saved[n], np.float32) for n in cls._fields[1:]))

    def to_json(self, **more: object) -> str:
        """The file of a reranker that ships, with a line for each feature's weights."""
        features, *arrays = self
        rounded = (np.asarray(array, float).round(4).tolist() for array in arrays)
        saved = dict(zip(self._fields, [features, *rounded])) | more
        return json.dumps(saved).replace("], ", "],\n") + "\n"

    def shrunk(self, shrinkage: float) -> Self:
        """The same with a smaller correction, which at a shrinkage of 1 is none."""
        return self._replace(output=self.output * np.float32(1 - shrinkage))

    def costs(self, features: Features) -> Floats:
        costs = features[PRIOR].astype(np.float32).astype(float)
        _correct(self.hidden, self.biases, self.output, _matrix(features, self.features), costs)
        return costs


def _matrix(features: Features, names: Iterable[str]) -> Floats:
    return np.stack([features[name] for name in names], axis=1, dtype=np.float32)


@allocating_kernel
def _correct(
    hidden: Floats, biases: Floats, output: Floats, features: Floats, costs: Floats
) -> None:
    """Not a matrix product, whose last digits would depend on the other rows."""
    active = np.empty_like(biases)
    for row in range(len(costs)):
        for unit in range(len(active)):
            active[unit] = biases[unit]
        for feature in range(len(hidden)):
            value = features[row, feature]
            for unit in range(len(active)):
                active[unit] += value * hidden[feature, unit]
        for unit in range(len(active)):
            costs[row] += max(active[unit], 0) * output[unit]
