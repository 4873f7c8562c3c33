import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter
from histnorm.text.batch import Batch, Candidate

FACTS = LanguageFacts(elisions="l' d' qu'", enclitics="'s -ci", unsplit="to-.*")
CUTTER = Cutter(FACTS, {"d'abord", "long-tems"})
PARTS = st.sampled_from(["l'", "D’", "qu'", "'s", "-ci", "-", "'", "vn", "Amy", "é", "to", "7"])
TOKENS = st.lists(PARTS, min_size=1, max_size=5).map("".join)


@pytest.mark.parametrize(
    ("token", "words"),
    [
        ("amy", ["amy"]),
        ("d'vn", ["d'", "vn"]),
        ("Qu’il", ["Qu’", "il"]),
        ("kinge's", ["kinge", "'s"]),
        ("l'arc-en-ciel", ["l'", "arc", "en", "ciel"]),
        ("celuy-ci", ["celuy", "-ci"]),
        ("o'er", ["o'er"]),
        ("D’abord", ["D’abord"]),
        ("long-tems", ["long-tems"]),
        ("to-day", ["to-day"]),
        ("https://example.org/a-b", ["https://example.org/a-b"]),
    ],
)
def test_a_token_is_cut_unless_it_is_listed_or_guarded(token, words):
    assert CUTTER.cut(token)[::2] == words


@given(TOKENS)
def test_cutting_loses_nothing(token):
    assert "".join(CUTTER.cut(token)) == token


@given(TOKENS, st.sampled_from(["NFC", "NFD"]))
def test_unchanged_pieces_give_the_token_back(token, form):
    token = unicodedata.normalize(form, token)
    parts = [(Candidate(word),) for word in CUTTER.cut(token)[::2]]
    assert CUTTER.join(token, parts) == (Candidate(token),)


@given(st.lists(TOKENS, max_size=8))
def test_a_batchs_pieces_are_those_of_its_tokens(tokens):
    words, ids, opens, starts, is_cut = CUTTER.pieces(Batch(tokens))
    assert len(opens) == len(ids) == starts[-1]
    for at, token in enumerate(tokens):
        own = [words[each] for each in ids[starts[at] : starts[at + 1]]]
        assert own == CUTTER.cut(token)[::2]
        assert is_cut[at] == (own != [token])


def test_a_joined_form_is_as_sure_as_all_its_pieces_together():
    first = Candidate("ever", 0.9), Candidate("euer", 0.1)
    second = Candidate("living", 0.8), Candidate("liuing", 0.2)
    forms, confidences = zip(*CUTTER.join("euer-liuing", [first, second]))
    assert forms == ("ever-living", "ever-liuing", "euer-living")
    assert confidences == pytest.approx((0.72, 0.18, 0.08))
