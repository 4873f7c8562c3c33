"""A small network that ranks a list of candidates, trained on the likelihood of the right ones."""

from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.sources.ranking import shares
from histnorm.strings.symbols import Sequences, offsets_of
from histnorm.support.arrays import Floats, Ints
from histnorm.support.compiled import kernel

_HIDDEN = 48
_LISTS_PER_STEP = 128
_EPOCHS, _MOST_STEPS = 12, 4000
_RATE = 0.006
# The pull towards the first feature alone, in lists.
_STIFFNESS = 8.0


class Examples(NamedTuple):
    """Lists of candidates, one row each."""

    sizes: Ints
    features: Floats
    gold: Floats
    """How much each candidate counts as the right one."""

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts)))

    @property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


class Reranker(NamedTuple):
    """A candidate's cost is its first feature, and a correction from one hidden layer."""

    hidden: Floats
    biases: Floats
    output: Floats

    @classmethod
    def train(cls, examples: Examples, seed: int) -> Self:
        """By Adam, with a rate that falls to nothing."""
        rng, (sizes, features, gold) = np.random.default_rng(seed), examples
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
            rng.normal(0, width**-0.5, (width, _HIDDEN)),
            np.zeros(_HIDDEN),
            np.zeros(_HIDDEN),
        ]
        weights = [part.astype(np.float32) for part in weights]
        moments = [(np.zeros_like(part), np.zeros_like(part)) for part in weights]
        steps = min(_MOST_STEPS, _EPOCHS * len(useful) // _LISTS_PER_STEP)
        for step in range(1, steps + 1):
            lists = rng.choice(useful, _LISTS_PER_STEP)
            batch = rows.take(lists)
            at, owners = batch.symbols, batch.owners
            active = np.maximum(inputs[at] @ weights[0] + weights[1], 0)
            likely = shares(len(lists), owners, features[at, 0] + active @ weights[2])
            slope = ((gold[at] - likely * totals[lists][owners]) / len(lists)).astype(np.float32)
            back = slope[:, None] * weights[2] * (active > 0)
            gradients = inputs[at].T @ back, back.sum(0), slope @ active
            for part, gradient, (first, second) in zip(weights, gradients, moments):
                gradient += _STIFFNESS / len(useful) * part
                first += 0.1 * (gradient - first)
                second += max(0.01, 1 / step) * (gradient**2 - second)
                part -= _RATE * (1 - step / steps) * first / (np.sqrt(second) + 1e-8)
        hidden = weights[0] / spread[:, None]
        return cls(
            hidden.astype(np.float32), (weights[1] - mean @ hidden).astype(np.float32), weights[2]
        )

    def damped(self, share: float) -> Self:
        """The same, with only a share of the correction."""
        return self._replace(output=self.output * np.float32(share))

    def costs(self, features: Floats) -> Floats:
        costs = features[:, 0].astype(float)
        _correct(
            self, np.ascontiguousarray(features, np.float32), np.empty_like(self.biases), costs
        )
        return costs


@kernel
def _correct(model: Reranker, features: Floats, active: Floats, costs: Floats) -> None:
    """Not a matrix product, whose last digits would depend on the other rows."""
    hidden, biases, output = model
    for row in range(len(costs)):
        for unit in range(len(active)):
            active[unit] = biases[unit]
        for feature in range(len(hidden)):
            value = features[row, feature]
            for unit in range(len(active)):
                active[unit] += value * hidden[feature, unit]
        for unit in range(len(active)):
            costs[row] += max(active[unit], 0) * output[unit]
