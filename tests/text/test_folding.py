import pytest

from histnorm.text.folding import bare, compose, fold


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("ſcho\u0364n", "ſchön"),
        ("U\u0364ber", "Über"),
        ("zu\u0366", "zů"),
        ("sa\u030a", "så"),
        ("v[n]d", "vnd"),
        ("⟨v⟩n[d]", "vnd"),
        ("till\u00adsammans", "tillsammans"),
        ("[ord]", "[ord]"),
        ("\u00ad", "\u00ad"),
        ("a\ue8e5", "a\ue8e5"),
    ],
)
def test_composing_undoes_encoding_and_editing_but_not_spelling(word, expected):
    assert compose(word) == expected


def test_a_bare_word_keeps_its_small_letters():
    assert bare("ſcho\u0364[n]") == "ſcho\u0364n"


def test_folding_joins_cases_and_letter_shapes_but_keeps_sharp_s():
    assert fold("Groß⸗Fürſtﬂich") == "groß-fürstflich"
