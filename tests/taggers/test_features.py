import random

import pytest

import histnorm
from histnorm import HistnormError, HMMTagger, Pipeline

CASES = {"mit": "Dat", "ohne": "Acc"}
NUMBERS = {"o": "Sing", "i": "Plur"}


def phrase(preposition, noun):
    """The case follows from the word before, and the number from the ending."""
    features = f"Case={CASES[preposition]}|Number={NUMBERS[noun[-1]]}"
    rows = f"1 {preposition} _ ADP _ _ _ _ _ _\n2 {noun} _ NOUN _ {features} _ _ _ _\n\n"
    return rows.replace(" ", "\t")


@pytest.fixture
def treebank(write):
    rng = random.Random(0)
    nouns = ("".join(rng.choices("bdklmnae", k=5)) + rng.choice("oi") for _ in range(300))
    return write("a.conllu", "".join(phrase(rng.choice(list(CASES)), noun) for noun in nouns))


def test_features_follow_from_endings_and_neighbours_also_after_saving(treebank, tmp_path):
    trained = histnorm.train_tagger(treebank, tmp_path / "model")
    for tagger in trained, histnorm.load(tmp_path / "model"):
        tokens = Pipeline(None, tagger, features=True)([["mit", "tuvi"], ["ohne", "tuvo"]])
        expected = [None, "Case=Dat|Number=Plur", None, "Case=Acc|Number=Sing"]
        assert [token.features for token in tokens] == expected


def test_training_twice_gives_the_same_file(treebank, tmp_path):
    for name in "ab":
        histnorm.train_tagger(treebank, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_features_need_a_tagger_that_has_learnt_them(treebank):
    with pytest.raises(HistnormError, match="features need a tagger"):
        Pipeline(features=True)
    retrained = HMMTagger().fit(histnorm.read_tagged(treebank)).fit([[("a", "X")]])
    with pytest.raises(HistnormError, match="has learnt no features"):
        Pipeline(None, retrained, features=True)
