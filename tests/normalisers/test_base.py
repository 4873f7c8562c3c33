import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm import Candidate, HistnormError, Normaliser
from histnorm.support.memo import Memo
from histnorm.text.folding import fold
from histnorm.text.guards import is_guarded
from histnorm.toolkit import Cased


class DropH(Normaliser):
    """Drops `h`: surely before `v`, and doubtfully elsewhere."""

    method = "drop-h"

    def __init__(self, **settings):
        super().__init__(**settings)
        self.asked = []

    def candidates(self, words, variety):
        self.asked += words
        for word in map(fold, words):
            sure = 0.9 if "hv" in word else 0.6
            changed = [Candidate(word.replace("h", "") or word, sure), Candidate(word, 1 - sure)]
            yield changed if "h" in word else [Candidate(word)]


def test_case_is_copied():
    assert DropH().normalise("hvad Hvad HVAD Hvit-Hvar McAdam") == "vad Vad VAD Vit-Var McAdam"


def test_backends_see_each_composed_word_once():
    normaliser = DropH()
    normaliser.normalise("ſchoͤn ſchön v[n]d, 12 ſcho\u0308n")
    normaliser.normalise("ſchön")
    assert normaliser.asked == ["ſchön", "vnd"]


@given(st.text(st.sampled_from("abcÅ\u0308 \t\r\n.,-:’[]\u00ad\ue000")))
def test_text_with_nothing_to_change_comes_back_whole(text):
    assert DropH().normalise(text) == text


def test_tokens_have_candidates_and_offsets():
    _, token, _ = DropH().tokens("och hvad?")
    assert (token.text, token.norm, token.confidence, token.start, token.end) == (
        "hvad",
        "vad",
        0.9,
        4,
        8,
    )
    assert [form for form, _ in token.candidates] == ["vad", "hvad"]


def test_doubtful_changes_can_be_held_back():
    assert DropH(min_confidence=0.8).normalise("hvad han") == "vad han"


def test_exceptions_win_over_backend_guards_and_threshold():
    exceptions = {"hvad": "hvad", "han": "hon", "&": "och", "Hans": "Johannes", "kongl.": "kunglig"}
    normaliser = DropH(exceptions=exceptions, min_confidence=1)
    assert (
        normaliser.normalise("Hvad HAN & Hans hans Kongl. x")
        == "Hvad HON och Johannes hans Kunglig x"
    )


@pytest.mark.parametrize(
    "token", [",", "1850", "2:ne", ".xiiij.", "viij", "XIV", "iii.", "a@b.se", "t.ex", "h" * 65]
)
def test_numerals_and_the_like_are_guarded(token):
    assert is_guarded(token)


@pytest.mark.parametrize("token", ["vi", "mil", "di", "I", "lif", "H:r", "vil", "civil"])
def test_words_of_numeral_letters_are_not(token):
    assert not is_guarded(token)


def test_the_cache_is_bounded_and_still_right(monkeypatch):
    monkeypatch.setattr("histnorm.support.memo.CAPACITY", 10)
    memo = Memo(lambda words: map(len, words))
    for size in range(1, 100):
        assert memo(["a", "b" * size]) == [1, size]
    assert len(memo._values) <= 12


def answering(answer):
    return type("Plugin", (DropH,), {"candidates": lambda _, words, __: map(answer, words)})()


@pytest.mark.parametrize("answer", ["av", ["av"], ("av", 0.9), [("av",)], [(None, 1.0)]])
def test_what_is_no_list_of_candidates_is_refused(answer):
    with pytest.raises(HistnormError, match="candidates from Plugin must be lists of Candidate"):
        answering(lambda word: answer).normalise("af")


@pytest.mark.parametrize("answer", [[(np.str_("av"), np.float32(1))], [Candidate(Cased("av"))]])
def test_forms_come_out_as_plain_strings(answer):
    (token,) = answering(lambda word: answer).tokens("af")
    assert (type(token.norm), token.candidates) == (str, (Candidate("av", 1.0),))


def test_a_plugin_that_cannot_save_what_it_learns_says_so(tmp_path):
    plugin = type("Plugin", (DropH,), {"fit": lambda self, pairs: self})().fit([])
    with pytest.raises(HistnormError, match="needs state and restore"):
        plugin.save(tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_a_line_break_in_an_exception_becomes_a_space():
    assert DropH(exceptions={"idag": "i\r\ndag"}).normalise("idag") == "i dag"
