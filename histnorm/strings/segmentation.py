"""Cutting a sequence into stretches with one label each, by Viterbi's algorithm."""

import numpy as np

from histnorm.support.arrays import Floats, Ints
from histnorm.support.compiled import allocating_kernel


def segment(costs: Floats, ids: Ints, switch_cost: float, first: int) -> Ints:
    """The cheapest labels for a sequence in which item i costs `costs[ids[i], label]`.

    Each change of label costs `switch_cost`, and so does starting with another label than `first`.
    """
    labels, costs = np.empty(len(ids), np.int64), np.ascontiguousarray(costs, np.float32)
    _viterbi(costs, ids.astype(np.int64), switch_cost, int(first), labels)
    return labels


def stretches(positions: Ints) -> list[Ints]:
    """The runs of consecutive positions."""
    return list(filter(len, np.split(positions, 1 + np.flatnonzero(np.diff(positions) > 1))))


@allocating_kernel
def _viterbi(costs: Floats, ids: Ints, switch_cost: float, first: int, labels: Ints) -> None:
    """total[i, s] = cost[i, s] + min(total[i − 1, s], min(total[i − 1]) + switch_cost)

    Totals are kept relative to their least, so the second term is just `switch_cost`.
    """
    totals = np.full(costs.shape[1], switch_cost)
    switched = np.empty((len(ids), costs.shape[1]), np.bool_)
    best, totals[first] = first, 0.0
    for item in range(len(ids)):
        labels[item], lowest, row = best, totals[best], costs[ids[item]]
        for label in range(len(totals)):
            switched[item, label] = totals[label] - lowest >= switch_cost
            totals[label] = min(totals[label] - lowest, switch_cost) + row[label]
        for label in range(len(totals)):
            best = label if totals[label] < totals[best] else best
    for item in range(len(ids) - 1, -1, -1):
        labels[item], best = best, labels[item] if switched[item, best] else best
