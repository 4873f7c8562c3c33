"""A log-linear model of which candidate goes with which neighbours, over hashed features."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from histnorm.normalisers.ensemble.slots import MOST_CANDIDATES, Choices
from histnorm.support.arrays import Flags, Floats, Ints
from histnorm.support.compiled import inner, kernel

WEIGHTS = 1 << 20
"""The size of the table that features are hashed into."""
_EPOCHS = 2
_RATE = 0.1
# Words on each side whose spelling tells which scribe or printer this is.
_REACH = 8
_FEATURES = 28 + 2 * _REACH


def train(texts: Sequence[tuple[Choices, Flags]]) -> Floats:
    """Weights by AdaGrad, from texts and which of their choices are right."""
    weights, squares = np.zeros(WEIGHTS, np.float32), np.ones(WEIGHTS, np.float32)
    for choices, is_right in list(texts) * _EPOCHS:
        _learn(choices, is_right, weights, squares, *_scratch())
    return weights


def costs(weights: Floats, choices: Choices) -> Floats:
    """What the neighbours add to each choice's cost."""
    found = np.empty(len(choices.tokens))
    _score(choices, weights, _scratch()[0], found)
    return found


def _scratch() -> tuple[Ints, Floats]:
    return np.empty((MOST_CANDIDATES, _FEATURES), int), np.empty(MOST_CANDIDATES)


@inner
def _neighbour(choices: Choices, row: int, step: int) -> Any:
    """The best candidate so many tokens away, or else the one at that end of the sentence."""
    token = min(max(choices.tokens[row] + step, choices.firsts[row]), choices.lasts[row])
    return choices.slots[choices.types[token], 0]


@inner
def _cost(choices: Choices, row: int, weights: Floats, features: Ints) -> float:
    """Fill in the row's features, and add up their weights."""
    token = choices.tokens[row]
    own = choices.slots[choices.types[token], choices.ranks[row]]
    left, right = _neighbour(choices, row, -1), _neighbour(choices, row, 1)
    far_left, far_right = _neighbour(choices, row, -2), _neighbour(choices, row, 2)
    pair, hand = own.word * 31 + own.form, choices.hands[token]
    both, edges = left.form * 31 + right.form, left.form * 31 + right.ending
    keys = (
        (own.form, left.form), (own.form, right.form), (own.form, both), (own.form, hand),
        (own.form, far_left.form), (own.form, far_right.form),
        (own.form, left.ending), (own.form, right.ending),
        (own.form, left.last), (own.form, right.last),
        (pair, left.word), (pair, right.word), (pair, hand),
        (own.ending, left.form), (own.ending, right.form), (own.ending, far_left.form),
        (own.ending, left.ending), (own.ending, right.ending),
        (own.last, left.form), (own.last, right.form), (own.last, edges),
        (own.change, left.form), (own.change, right.form), (own.change, left.ending),
        (own.change, hand), (own.edit, left.form), (own.edit, right.form), (own.edit, hand),
    )  # fmt: skip
    for index, (mine, theirs) in enumerate(keys):
        features[index] = _place(mine + index, theirs)
    for step in range(_REACH):
        features[len(keys) + 2 * step] = _place(pair, _neighbour(choices, row, -1 - step).word)
        features[len(keys) + 2 * step + 1] = _place(pair, _neighbour(choices, row, 1 + step).word)
    total = 0.0
    for feature in features:
        total += weights[feature]
    return total


@inner
def _place(mine: int, theirs: int) -> int:
    mixed = (mine * 0x2545F4914F6CDD1D) ^ theirs
    return ((mixed ^ (mixed >> 32)) * 0x2545F4914F6CDD1D >> 40) & (WEIGHTS - 1)


@kernel
def _score(choices: Choices, weights: Floats, features: Ints, found: Floats) -> None:
    for row in range(len(found)):
        found[row] = _cost(choices, row, weights, features[0])


@kernel
def _learn(
    choices: Choices,
    is_right: Flags,
    weights: Floats,
    squares: Floats,
    features: Ints,
    odds: Floats,
) -> None:
    """One pass. A candidate's odds are its confidence times exp(-cost)."""
    first = 0
    for size in choices.sizes:
        slots, total, has_right = choices.slots[choices.types[choices.tokens[first]]], 0.0, False
        for rank in range(size):
            odds[rank] = slots[rank].confidence * np.exp(
                -_cost(choices, first + rank, weights, features[rank])
            )
            total, has_right = total + odds[rank], has_right or is_right[first + rank]
        for rank in range(size * has_right):
            slope = is_right[first + rank] - odds[rank] / total
            for feature in features[rank]:
                squares[feature] += slope * slope
                weights[feature] -= _RATE * slope / np.sqrt(squares[feature])
        first += size
