import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from histnorm.text.plain_words import split_around_plain_words
from histnorm.text.tokeniser import Tokeniser


def tokens(text, *abbreviations):
    return Tokeniser(abbreviations).split(text)[1::2]


@pytest.mark.parametrize(
    "word",
    [
        "H:r", "be:te", "hufvu’t", "iunkfro=wen", "w…nt", "ſcho\u0364n", "v[n]d", "[v]nd", "vn⟨d⟩",
        "v[...]d", "t.ex", "3,5", ".xiiij.", "a\ue8e5b", "till\u00adsammans", "skrif-\nver",
        "https://example.org/a?b=1", "λόγος",
    ],
)  # fmt: skip
def test_real_words_stay_whole(word):
    assert tokens(f"så {word} , nu") == ["så", word, ",", "nu"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("»Nej!» sade hon.", "» Nej ! » sade hon ."),
        ("l’hoſte qu'il", "l’ hoſte qu' il"),
        ("[ord] ord[1] _ord_", "[ ord ] ord [ 1 ] _ ord _"),
        ("a,b a--b slut.Nu", "a , b a - - b slut . Nu"),
        ("sjö-\noch See⸗\nund Land", "sjö - och See ⸗ und Land"),
        ("slut-\n\nny", "slut - ny"),
    ],
)
def test_punctuation_is_split_off(text, expected):
    assert tokens(text) == expected.split(" ")


def test_known_abbreviations_keep_their_stop():
    assert tokens("KONGL. Maj. Ukongl.", "Kongl.") == ["KONGL.", "Maj", ".", "Ukongl", "."]


@given(st.text() | st.text("aA1 \n-¬\u00ad.,:'[]_\u0364"))
def test_the_pieces_add_up_to_the_text_and_gaps_are_only_space(text):
    pieces = Tokeniser(["a."]).split(text)
    assert "".join(pieces) == text
    assert not "".join(pieces[::2]).strip()
    assert all(pieces[1::2])


FRAGMENTS = [
    *"a ab å Ab och l qu xiv http se λ 1 ꝛ".split(),
    *" " * 8,
    *"\n\r\f\t\0\u00a0\u00ad\u0364-¬=.,;:!?'»—)[]_/",
]


@settings(max_examples=2000)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=10).map("".join), st.booleans())
def test_the_short_cut_for_long_texts_gives_the_same_pieces(text, has_abbreviations):
    split = Tokeniser(["ab."] * has_abbreviations).split
    assert split_around_plain_words(text, split, has_abbreviations) == split(text)
