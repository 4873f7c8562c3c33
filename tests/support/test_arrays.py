import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from histnorm.support.arrays import numbered, picked, ranges


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 4))))
def test_ranges_follow_one_another(spans):
    starts, lengths = np.array(spans, int).reshape(-1, 2).T
    expected = [at for start, length in spans for at in range(start, start + length)]
    assert ranges(starts, starts + lengths).tolist() == expected


@given(st.lists(st.text("ab", max_size=2) | st.tuples(st.booleans(), st.booleans())))
def test_numbered_items_can_be_picked_again(items):
    numbers, ids = numbered(items)
    assert list(numbers) == list(dict.fromkeys(items))
    assert picked(numbers, ids) == items
