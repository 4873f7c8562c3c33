import pytest

from histnorm import HistnormError
from histnorm.evaluation.tags import Retrieval, evaluate_tags


def score(gold, predicted, known=None):
    return evaluate_tags(zip("abcdefgh", gold.split()), predicted.split(), known)


def test_known_and_unknown_words_and_confusions():
    scores = score("NN NN NN JJ", "NN JJ JJ NN", known="ab")
    assert (scores.accuracy, scores.known_accuracy, scores.unknown_accuracy) == (25, 50, 0)
    assert scores.confusion == {"JJ": {"NN": 1}, "NN": {"JJ": 2, "NN": 1}}
    assert scores.commonest_errors() == [("NN", "JJ", 2), ("JJ", "NN", 1)]
    assert scores.tags["NN"] == Retrieval(3, 50, pytest.approx(100 / 3), 40)
    assert scores.verbs is None


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        ("VB|PRS|AKT VB VB VB PC NN", "VB|INF|AKT PC NN NN VB PC"),
        ("VVFIN VAIMP VMINF VVIZU VVPP NN", "VAINF VVPP NN NN VVFIN VAPP"),
        ("VERB AUX VERB VERB ADJ NOUN", "AUX ADJ NOUN NOUN VERB ADJ"),
    ],
)
def test_verb_identification_leaves_out_participles(gold, predicted):
    assert score(gold, predicted).verbs == Retrieval(4, 50, 25, pytest.approx(100 / 3))


def test_lengths_must_agree():
    with pytest.raises(HistnormError, match="2 gold tags, and 1"):
        score("NN NN", "NN")
