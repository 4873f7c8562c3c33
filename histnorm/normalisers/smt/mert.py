"""Tuning feature weights on n-best lists, by minimum error-rate training (Och 2003)."""

from typing import NamedTuple, Self

import numpy as np

from histnorm.support.arrays import Flags, Floats, Ints

# The L2 penalty on the distance from the starting weights, which matters with few words.
_L2_STRENGTH = 20.0
# A step must save this share of the words. Any less is the noise that MERT is known to chase.
_LEAST_GAIN = 0.003
_PASSES = 2
# The cost of an empty place in a list: never the least, and yet finite.
_ABSENT = 1e4


class Lists(NamedTuple):
    """For each word and each place in its list: features, whether it is right, and if it exists."""

    features: Floats
    is_right: Flags
    exists: Flags

    @classmethod
    def of(cls, owners: Ints, features: Floats, is_right: Flags) -> Self:
        """From rows sorted by word. Lists in which the choice makes no difference are left out."""
        _, firsts, words = np.unique(owners, return_index=True, return_inverse=True)
        places = np.arange(len(owners)) - firsts[words]
        shape = len(firsts), places.max(initial=0) + 1
        lists = cls(
            np.zeros((*shape, features.shape[1])), np.zeros(shape, bool), np.zeros(shape, bool)
        )
        lists.features[words, places] = features - features[firsts][words]
        lists.is_right[words, places], lists.exists[words, places] = is_right, True
        matters = lists.is_right.any(1) & (lists.is_right != lists.exists).any(1)
        return cls(*(padded[matters] for padded in lists))

    def costs(self, weights: Floats) -> Floats:
        return np.where(self.exists, self.features @ weights, _ABSENT)


def most_likely(lists: Lists, start: Floats, least: Floats) -> Floats:
    """The weights that make the right forms likeliest. They give MERT its start and its scale."""
    from scipy.optimize import minimize
    from scipy.special import softmax

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = softmax(-lists.costs(weights), 1) + 1e-100
        right = (shares * lists.is_right).sum(1, keepdims=True)
        pull = shares * lists.is_right / right - shares
        drift = weights - start
        gradient = np.tensordot(pull, lists.features, 2) + _L2_STRENGTH * drift
        return -np.log(right).sum() + _L2_STRENGTH * drift @ drift / 2, gradient

    weights: Floats = minimize(loss, start, jac=True, bounds=[(low, np.inf) for low in least]).x
    return weights


def minimise_errors(lists: Lists, weights: Floats, least: Floats) -> Floats:
    """Move each weight in turn to where the fewest first choices are wrong."""
    weights = weights.copy()
    for feature in [*range(len(weights))] * _PASSES:
        weights[feature] += line_search(lists, weights, feature, least[feature] - weights[feature])
    return weights


def line_search(lists: Lists, weights: Floats, feature: int, least: float) -> float:
    """The best step for one weight. A list's winner changes only where two of its lines cross."""
    heights, slopes = lists.costs(weights), lists.features[:, :, feature]
    words, winners = np.arange(len(heights)), (heights + max(least, -1) * slopes).argmin(1)
    now = lists.is_right[words, heights.argmin(1)].sum()
    steps = [np.array([max(least, -1)])]
    gains = [np.array([lists.is_right[words, winners].sum() - now])]
    while len(words):  # walk along each list's lower envelope
        flatter = slopes[words, winners, None] - slopes[words]
        higher = heights[words] - heights[words, winners, None]
        crossings = np.divide(
            higher, flatter, out=np.full(higher.shape, np.inf), where=flatter > 1e-9
        )
        going = crossings.min(1) < 1
        words, before, winners = words[going], winners[going], crossings.argmin(1)[going]
        steps.append(crossings.min(1)[going])
        gains.append(lists.is_right[words, winners].astype(int) - lists.is_right[words, before])
    edges, places = np.unique(np.concatenate(steps).round(9), return_inverse=True)
    totals = np.bincount(places, np.concatenate(gains)).cumsum()
    if totals.max() < max(2, _LEAST_GAIN * len(heights)):
        return 0.0
    middles = (edges + np.append(edges[1:], 1)) / 2
    return float(min(middles[totals == totals.max()], key=abs))
