from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from histnorm.evaluation import significance
from histnorm.evaluation.significance import blocks, estimate, holm


def test_holm_multiplies_by_rank_and_keeps_the_order():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm(np.array([0.7, 0.8])) == [1, 1]


@given(st.integers(1, 3000), st.sets(st.integers(0, 3000)))
def test_blocks_cover_the_text_and_are_of_like_size(tokens, breaks):
    starts = blocks(tokens, sorted(breaks))
    assert starts[0] == 0
    assert all(0 < end - start <= 2 * tokens**0.5 for start, end in pairwise([*starts, tokens]))


def test_blocks_end_with_sentences():
    assert blocks(100, range(7, 100, 7)) == [0, 14, 28, 42, 56, 70, 84, 98]


def test_the_interval_of_independent_errors_is_the_binomial_one():
    hits = np.random.default_rng(0).random((1, 40_000)) < 0.9
    (found,) = estimate([(hits, [])])
    low, high = found.interval
    assert low < found.accuracy < high
    assert high - low == pytest.approx(200 * 1.96 * (0.9 * 0.1 / 40_000) ** 0.5, rel=0.15)


def test_errors_in_runs_widen_the_interval():
    random = np.random.default_rng(0)
    runs = np.repeat(random.random(500) < 0.9, 20)
    widths = [
        np.ptp(estimate([(hits[None], [])])[0].interval)
        for hits in (runs, random.permutation(runs))
    ]
    assert widths[0] > 3 * widths[1]


def test_the_test_is_paired():
    better = np.random.default_rng(0).random(5000) < 0.8
    worse = better.copy()
    worse[::200] = False
    first, second, twin = estimate([(np.array([worse, better, better]), [])])
    assert (first.best, second.best, twin.best) == (False, True, False)
    assert first.interval[1] > second.accuracy
    assert first.p_value < 0.01
    assert (second.p_value, twin.p_value) == (None, 1)


@given(st.integers(0, 12), st.integers(0, 12))
def test_no_verdict_is_more_liberal_than_the_exact_test(wins, losses):
    hits, places = np.ones((2, 2000), bool), 80 * np.arange(wins + losses)
    hits[0, places[:wins]] = hits[1, places[wins:]] = False
    exact = binomtest(wins, wins + losses).pvalue if wins + losses else 1
    (other,) = (each for each in estimate([(hits, [])]) if not each.best)
    assert other.p_value >= exact - 1e-12 and other.discordant == wins + losses


def test_equally_good_systems_differ_about_one_time_in_twenty(monkeypatch):
    monkeypatch.setattr(significance, "RESAMPLES", 400)
    random = np.random.default_rng(0)
    trials = (estimate([(random.random((2, 2000)) < 0.8, [])], seed) for seed in range(300))
    alarms = [each.p_value < 0.05 for pair in trials for each in pair if not each.best]
    assert 0.02 < np.mean(alarms) < 0.09


def test_texts_weigh_the_same_whatever_their_length():
    (found,) = estimate([(np.ones((1, 200), bool), []), (np.zeros((1, 2000), bool), [])])
    assert (found.accuracy, found.interval) == (50, (50, 50))


def test_a_short_text_gets_no_interval_and_no_test():
    _, worse = estimate([(np.array([[True] * 20, [False] * 20]), [])])
    assert (worse.accuracy, worse.interval, worse.p_value) == (0, None, None)
