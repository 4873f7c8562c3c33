from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.support.arrays import offsets_of
from histnorm.taggers.hmm import transitions, viterbi
from histnorm.taggers.hmm.transitions import BOUNDARY, Transitions, Trigrams

TAGS = np.array([0, 1, 2, 3, 1, 2, 2])
seeds = st.integers(0, 10_000)


def random_model(rng):
    return Transitions.estimate(Trigrams.of(*rng.integers(len(TAGS), size=(3, 80)) ** 2 % 7), TAGS)


def paths(model, choices):
    """Every path through one sentence, as its tags and its score."""
    for path in product(*choices):
        states = [BOUNDARY, BOUNDARY, *(state for state, _ in path), BOUNDARY]
        score = np.prod([weight for _, weight in path])
        for a, b, c in zip(states, states[1:], states[2:]):
            score *= float(model.trigrams[model.contexts[a, TAGS[b]], TAGS[c]] * model.links[b, c])
        yield TAGS[states[2:-1]].tolist(), score


@given(seeds, st.lists(st.integers(1, 5), min_size=1, max_size=3))
def test_a_wide_beam_agrees_with_trying_every_path(seed, lengths):
    rng = np.random.default_rng(seed)
    model, sizes = random_model(rng), rng.integers(1, 4, sum(lengths))
    states = [1 + rng.permutation(len(TAGS) - 1)[:size] for size in sizes]
    weights = [rng.random(size) + 0.01 for size in sizes]
    emissions = viterbi.Emissions(offsets_of(sizes), np.hstack(states), np.hstack(weights))
    edges = offsets_of(np.array(lengths))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(viterbi, "BEAM", 1e30)
        tags, shares = viterbi.decode(model, emissions, np.arange(len(sizes)), edges, True)
    for start, end in pairwise(edges):
        every = list(paths(model, map(zip, states[start:end], weights[start:end])))
        best = max(every, key=lambda path: path[1])[0]
        assert tags[start:end].tolist() == best
        total = sum(score for _, score in every)
        for at, tag in enumerate(best):
            share = sum(score for path, score in every if path[at] == tag) / total
            assert shares[start + at] == pytest.approx(share, rel=1e-4)


@given(seeds)
def test_the_tags_after_every_context_sum_to_one(seed):
    model = random_model(np.random.default_rng(seed))
    assert model.trigrams.sum(axis=1) == pytest.approx(1, rel=1e-5)
    assert (model.trigrams > 0).all() and (model.links > 0).all()


def test_contexts_that_do_not_fit_fall_back_on_bigrams(monkeypatch):
    monkeypatch.setattr(transitions, "_MOST_CELLS", 8)
    model = random_model(np.random.default_rng(1))
    assert len(model.trigrams) == 4 + 2 + 2
    assert model.trigrams.sum(axis=1) == pytest.approx(1, rel=1e-5)


@given(seeds)
def test_trigrams_are_counted(seed):
    columns = np.random.default_rng(seed).integers(3, size=(3, 50))
    *states, counts = Trigrams.of(*columns)
    assert dict(zip(zip(*states), counts)) == Counter(zip(*columns))
