"""Which form comes first: the one whose expected cost to the editor is least.

A missed change costs 1, and a wrong one costs 1 + caution. So a word is changed if

    (1 − P(change)) · (1 + caution) < 1 − P(unchanged)
"""

import numpy as np

from histnorm.normalisers.levenshtein.built_in.homographs import NO_MEMBER
from histnorm.normalisers.levenshtein.built_in.options import Role, Rows
from histnorm.support.arrays import Floats

# What it costs to give v for u, or the like, in an unknown word that was right.
_SHAPE_COST = 0.4
# A word that costs less than this is one of today's commonest, and is not respelt on a guess.
_FREQUENT = 9.5


def expected_costs(
    rows: Rows, probabilities: Floats, words: Rows, unchanged: Floats, caution: float
) -> Floats:
    """`words` has the first row of each row's word, and `unchanged` that row's probability."""
    is_change = rows["role"] == Role.CHANGE
    costs = (1 - probabilities) * (1 + caution * is_change)
    is_shape = rows["same_letters"] & ~words["known"]
    costs[is_shape] = (1 - probabilities - (1 - _SHAPE_COST) * unchanged)[is_shape]
    is_foreseen = rows["written"] | rows["same_unaccented"] | (rows["homograph"] != NO_MEMBER)
    is_guess = is_change & ~is_foreseen & words["common"] & (words["listed_cost"] < _FREQUENT)
    return np.where(is_guess | (rows["role"] == Role.OTHER), np.inf, costs)
