import json

import pytest

import histnorm

TRAIN = [("hvad", "vad"), ("af", "av")]
TEST = [("hvad", "vad"), ("qvinna", "kvinna"), ("och", "och"), ("qvinna", "kvinna")]


def test_lists_of_pairs_will_do():
    found = histnorm.compare(TRAIN, iter(TEST), methods=["none", "lookup"])
    assert [row.estimate.accuracy for row in found.rows] == [25, 50]
    (error,) = found["lookup"].errors
    assert (error.word, error.count, error.before) == ("qvinna", 2, "hvad")
    assert error.answers == {"gold": "kvinna", "given": "qvinna"}
    assert len({each["sha256"] for each in json.loads(found.to_json())["inputs"]}) == 2


def test_the_same_list_on_both_sides_is_warned_of():
    (warning,) = histnorm.compare(TEST, TEST, methods="lookup").warnings
    assert warning.startswith("lookup: trained on test")


def test_models_are_named_by_their_method_unless_they_are_given_names():
    models = [histnorm.LookupNormaliser().fit(pairs) for pairs in (TRAIN, TEST)]
    found = histnorm.compare(test=TEST, models=models)
    assert [row.name for row in found.rows] == ["none", "lookup", "lookup′"]
    named = histnorm.compare(test=TEST, models=dict(zip("ab", models)))
    assert (named["a"].words.accuracy, named["b"].words.accuracy) == (50, 100)


def test_several_taggers_are_tested_against_the_best_of_all():
    gold = [[("hvad", "PRON"), ("af", "ADP")]] * 100
    right, wrong = [[("vad", "PRON"), ("av", "ADP")]], [[("vad", "X"), ("av", "X")]]
    taggers = {"a": histnorm.HMMTagger().fit(wrong), "b": histnorm.HMMTagger().fit(right)}
    found = histnorm.compare(TRAIN, methods="lookup", tagged=gold, taggers=taggers)
    a, b = (tagging.estimate for tagging in found["lookup"].tagging.values())
    assert (a.accuracy, b.accuracy, b.best) == (0, 100, True)
    assert a.p_value < 0.001
    assert "b: tagging" in str(found)


def test_sentences_will_do_as_text():
    found = histnorm.compare(TRAIN, methods="lookup", text=[["hvad", "nu"], ["nu", "då"]])
    assert found["lookup"].tokens_changed == 25


@pytest.mark.parametrize(
    "wrong",
    [
        {"train": [("af", float("nan"))]},
        {"train": [["af", "av", "ADP"]]},
        {"test": float("nan")},
        {"text": [["af"], "af och"]},
        {"raw": [["af", None]]},
        {"tagged": [["af", "och"]]},
        {"methods": [None]},
        {"models": [3]},
        {"models": histnorm.HMMTagger()},
        {"lexicon": ["av"]},
        {"curve": "10"},
        {"curve": [0]},
        {"seed": -1},
        {"lang": 3},
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(wrong):
    with pytest.raises(histnorm.HistnormError, match="must be"):
        histnorm.compare(**{"train": TRAIN, "test": TEST, "methods": "lookup"} | wrong)


@pytest.mark.parametrize(
    "arguments",
    [
        (TRAIN, "va"),
        (TRAIN, ["vad", float("nan")]),
        (TRAIN, ["vad", "av"], "hvad"),
        (["af", "ef"], ["av", "ev"]),
    ],
)
def test_evaluate_reads_no_string_letter_by_letter(arguments):
    with pytest.raises(histnorm.HistnormError, match="must be"):
        histnorm.evaluate(*arguments)
