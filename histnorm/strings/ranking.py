"""From the costs of many words' forms to their candidates."""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise

import numpy as np

from histnorm.support.arrays import Floats, Ints
from histnorm.text.batch import Candidate, candidate


def flatten(found: Sequence[Mapping[str, float]]) -> tuple[Ints, list[str], Floats]:
    """Each word's forms and their values as three columns: the word's number, form and value."""
    owners = np.repeat(np.arange(len(found)), list(map(len, found)))
    values = np.fromiter(chain.from_iterable(each.values() for each in found), float)
    return owners, list(chain.from_iterable(found)), values


def least(words: int, owners: Ints, costs: Floats) -> Floats:
    """Each word's least cost."""
    found = np.full(words, np.inf)
    np.minimum.at(found, owners, costs.astype(float, copy=False))
    return found


def shares(words: int, owners: Ints, costs: Floats) -> Floats:
    """Each form's share of its word's probability: the softmax of the negated costs."""
    odds = np.exp(least(words, owners, costs)[owners] - costs)
    return odds / np.bincount(owners, odds, words)[owners]


def rank(words: int, owners: Ints, forms: Sequence[str], costs: Floats) -> list[list[Candidate]]:
    """For each word, its forms with their shares, the likeliest first. Empty forms are dropped."""
    order = np.lexsort((costs, owners))
    if "" in forms:
        order = order[np.fromiter(map(bool, forms), bool)[order]]
    confidences = shares(words, owners[order], costs[order]).tolist()
    ranked = list(map(candidate, zip(map(forms.__getitem__, order.tolist()), confidences)))
    edges = owners[order].searchsorted(np.arange(words + 1)).tolist()
    return [ranked[start:end] for start, end in pairwise(edges)]
