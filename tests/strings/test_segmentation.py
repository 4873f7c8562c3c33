from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from histnorm.strings.segmentation import segment

# Whole numbers, so that sums are exact and ties are common.
COSTS = arrays(
    float, st.tuples(st.just(4), st.integers(1, 3)), elements=st.integers(-6, 6), fill=st.nothing()
)


@given(COSTS, st.lists(st.integers(0, 3), max_size=6), st.integers(0, 8), st.integers(0, 2))
def test_no_labelling_costs_less(costs, ids, switch_cost, first):
    first %= costs.shape[1]

    def total(labels):
        switches = sum(a != b for a, b in pairwise([first, *labels]))
        return sum(costs[each] for each in zip(ids, labels, strict=True)) + switch_cost * switches

    found = segment(costs, np.array(ids, int), float(switch_cost), first)
    assert total(found) == min(map(total, product(range(costs.shape[1]), repeat=len(ids))))


def test_a_stretch_must_gain_more_than_its_two_switches_cost():
    costs, ids = np.array([[0.0, 9.0], [1.0, 0.0]]), [0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0]
    assert segment(costs, np.array(ids), 2.0, 0).tolist() == [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0]
