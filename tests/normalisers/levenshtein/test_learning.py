import pytest

import histnorm
from histnorm import LevenshteinNormaliser
from histnorm.normalisers.levenshtein import pettersson
from histnorm.text.pairs import Pairs


@pytest.mark.parametrize("paper", [False, True])
def test_learnt_edits_reach_unseen_words_of_the_lexicon(invented, paper):
    train, test = invented
    normaliser = LevenshteinNormaliser("xx", lexicon=[new for _, new in test], paper=paper).fit(
        train
    )
    assert histnorm.evaluate(test, normaliser.normalise_words(old for old, _ in test)).accuracy > 95


def test_a_few_pairs_build_on_the_profile():
    normaliser = LevenshteinNormaliser("sv").fit([("hvad", "vad"), ("blef", "blev")])
    assert normaliser.normalise("qvinnan öfver") == "kvinnan över"


def test_the_language_is_detected_from_the_pairs():
    pairs = [("Hvad skrifver hon och hvarför är det så?", "Vad skriver hon och varför är det så?")]
    assert LevenshteinNormaliser().fit(pairs).lang == "sv"


def test_petterssons_weights_and_threshold():
    pairs = Pairs.of([("af", "av")] * 60 + [("fa", "fa")] * 20 + [("xyz", "z")] * 20)
    profile, limits = pettersson.learn(pairs, pairs)
    weights = {edit[:2]: edit.cost for edit in profile.edits}
    assert weights["f", "v"] == pytest.approx(20 / (20 + 60))
    assert weights["x", ""] == 1
    assert ("xy", "") not in weights  # seen under 50 times
    assert limits.edit_cost == pytest.approx(1.25 + 1.96 * 0.75**0.5 / 2)


def test_the_papers_method_leaves_listed_words_and_distant_ones():
    normaliser = LevenshteinNormaliser(
        "xx", lexicon={"af": 1, "av": 99, "hav": 5, "har": 9}, paper=True
    )
    assert (
        normaliser.fit([("rif", "riv"), ("ha", "ha")]).normalise("af haf xyzzy") == "af har xyzzy"
    )
