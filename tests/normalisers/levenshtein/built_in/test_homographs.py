"""One old spelling with several modern words. The cases are model-written."""

import numpy as np
import pytest

from histnorm import LevenshteinNormaliser
from histnorm.normalisers.levenshtein.built_in.homographs import NO_MEMBER, HomographSets


@pytest.mark.parametrize(
    ("lang", "old", "modern"),
    [
        (
            "en",
            "Hee loued her more then his life, and then hee went away.",
            "He loved her more than his life, and then he went away.",
        ),
        (
            "en",
            "Wee haue neuer seene a mans heart so full of loue.",
            "We have never seen a man's heart so full of love.",
        ),
        (
            "de",
            "Vnd er ſagte, das er das Hauß nicht verkauffen kan.",
            "Und er sagte, dass er das Haus nicht verkaufen kann.",
        ),
        (
            "fr",
            "Il a eſté auec luy, & il eſt allé a la ville.",
            "Il a été avec lui, & il est allé à la ville.",
        ),
        pytest.param(
            "es",
            "Dixo que en esta casa el cauallo ya no esta muerto.",
            "Dijo que en esta casa el caballo ya no está muerto.",
            marks=pytest.mark.languages,
        ),
    ],
)
def test_the_neighbours_decide(lang, old, modern):
    assert LevenshteinNormaliser(lang).normalise(old) == modern


def test_modern_text_keeps_its_slips():
    text = "She likes the new library more then the old one, because it is quieter."
    assert LevenshteinNormaliser("en").normalise(text) == text


def members(*forms):
    sets = HomographSets(["then than", "its it's", "-s -'s"])
    found = sets.members([forms], np.array([0, len(forms)]))
    return [None if member == NO_MEMBER else sets.names[member] for member in found]


def test_forms_are_rivals_only_within_a_set_and_with_the_same_stem():
    assert members("then", "thin", "than") == ["then", None, "than"]
    assert members("mans", "man's") == ["-s", "-'s"]
    assert members("then", "its") == members("mans", "men's") == [None, None]


def test_a_set_of_words_goes_before_one_of_endings():
    assert members("its", "it's") == ["its", "it's"]
