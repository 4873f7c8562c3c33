import json

import numpy as np
import pytest

from histnorm.fitting import spellings
from histnorm.fitting.regression import Observations
from histnorm.strings.reranker import PRIOR
from histnorm.text.pairs import Pairs


def test_the_shipped_network_has_the_features_of_the_search():
    gold = Pairs.of([("vnde", "unde"), ("unde", "unde"), ("den", "den"), ("denn", "denn")] * 20)
    features, labels, _ = spellings.observe(gold)
    assert list(features) == json.loads(spellings.WEIGHTS.read_bytes())["features"]
    assert labels.sum() == 2 < len(labels)


def test_the_cost_of_a_pair_is_its_log_odds_of_being_different_words():
    rng = np.random.default_rng(0)
    a = rng.normal(5, 2, 50_000)
    same = rng.random(len(a)) < 1 / (1 + np.exp(a - 4))
    network = spellings.fit_network([Observations({"a": a}, same, np.ones(len(a)))] * 5)
    costs = network.costs({"a": np.array([3, 4, 6]), PRIOR: np.zeros(3)})
    assert costs == pytest.approx([-1, 0, 2], abs=0.3)
