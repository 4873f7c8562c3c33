import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.formats.decisions import Decision
from histnorm.review.anchors import Anchors

REFRAIN = "and so we sing it all again for ever and a day , and then we go to rest until the dawn"


def found(before, token, after):
    decision = Anchors(before).anchored(Decision(0, before[token], "x"), token)
    return Anchors(after).find(decision)


@given(st.lists(st.sampled_from(["a", "b", "c d", "."]), min_size=1, max_size=200), st.data())
def test_in_the_same_text_every_token_is_found(words, data):
    token = data.draw(st.integers(0, len(words) - 1))
    assert found(words, token, words) == token


@pytest.mark.parametrize("seed", range(5))
def test_after_edits_most_words_are_found_and_none_is_mistaken(seed):
    rng, text = random.Random(seed), []
    for _ in range(30):
        text += rng.choices("the then of king queen was more good had land".split(), k=25)
        text += REFRAIN.split()
    edited = list(enumerate(text))
    for _ in range(8):
        at = rng.randrange(len(edited))
        edited[at : at + rng.choice([0, 1, 5, 60])] = [(None, "new")] * rng.choice([0, 1, 9])
    old, new, kept = Anchors(text), Anchors([word for _, word in edited]), 0
    for token, word in enumerate(text):
        if (at := new.find(old.anchored(Decision(0, word, "x"), token))) is not None:
            # If a cut of 60 tokens has this word at both ends, nobody can tell which one is left.
            assert edited[at][0] in (token, token - 60, token + 60)
            kept += 1
    assert kept > 0.85 * sum(token is not None for token, _ in edited)


def test_a_word_whose_sentence_is_gone_is_not_found_in_its_likeness():
    first, second = (f"{name} {REFRAIN}".split() for name in ("Peter", "Mary"))
    assert found(first + second, first.index("then"), second) is None
