from dataclasses import astuple

import pytest

import histnorm


def test_a_token_without_a_lemma_is_wrong():
    scores = histnorm.evaluate_lemmas(["gå", "Gud", "se", "bro"], ["gå", "gud", None, "bron"])
    assert astuple(scores) == (4, 25, 50)


def test_features_count_in_any_order():
    scores = histnorm.evaluate_features(["A=1|B=2", "A=1|B=2"], ["B=2|A=1", None])
    assert astuple(scores) == (2, 50, 100, 50)


@pytest.mark.parametrize("evaluate", [histnorm.evaluate_lemmas, histnorm.evaluate_features])
def test_columns_of_unequal_length_are_refused(evaluate):
    with pytest.raises(histnorm.HistnormError, match="2 gold values, and 1 predicted"):
        evaluate(["a", "b"], ["a"])
