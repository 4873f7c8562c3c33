import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.text.passage import Passage
from histnorm.text.sentences import LONGEST_SENTENCE, split_sentences
from histnorm.text.tokeniser import Tokeniser


def sentences(text):
    batch = Passage(text, Tokeniser(["Kongl."])).batch
    batch.sentence_starts = split_sentences(batch)
    return [batch.words[rows] for rows in batch.sentences()]


@pytest.mark.parametrize(
    ("text", "first_words"),
    [
        ("Han kom. Hon gick! Vem stannade?", "Han Hon Vem"),
        ("»Kom hit!» sade han. »Genast.» Hon kom.", "» » Hon"),
        ("Rubrik\n\ntexten börjar", "Rubrik texten"),
        ("Han såg A. Berg den 3. Maj 1850. Sedan reste han.", "Han Sedan"),
        ("Hon fyllde 12. Sedan kom hösten och sedan vintern.", "Hon Sedan"),
        ("Till Kongl. Majestät kom bud. Allt var väl.", "Till Allt"),
        ("Han väntade... och väntade. Sedan sov han.", "Han Sedan"),
        ("Han köpte diverse saker. och reste. Hon kom. Alla gladdes.", "Han Hon Alla"),
        ("nim daz crut. ſiud ez in wazzer. gib ez im", "nim ſiud gib"),
        ("Item de salvia ¶ Item de ruta", "Item ¶"),
    ],
)
def test_where_sentences_begin(text, first_words):
    assert [sentence[0] for sentence in sentences(text)] == first_words.split()


def test_abbreviations_are_learnt_from_the_text():
    text = " ".join(
        f"Sedan kom Mag. {name} till staden med sin hustru och alla barnen."
        for name in ["Berg", "Dahl", "Lind", "Holm"] * 3
    )
    assert {sentence[0] for sentence in sentences(text)} == {"Sedan"}


def test_text_without_full_stops_is_cut_at_the_best_place_it_has():
    assert {s[-1] for s in sentences("und er ſprach / daß es gut ſey : " * 200)} == {":"}
    assert {s[-1] for s in sentences("und er ſprach alſo zu ihm / " * 200)} == {"/"}
    assert {s[-1] for s in sentences("und er ſprach alſo zu ihm heute\n" * 200)} == {"heute"}
    assert max(map(len, sentences("und " * 1000))) == LONGEST_SENTENCE


@given(st.lists(st.sampled_from(["a", "B", "7", ".", "!", "»", " ", "\n", "/", "ord " * 90])))
def test_sentences_hold_every_token_and_are_never_too_long(pieces):
    found = sentences(text := "".join(pieces))
    assert "".join(map("".join, found)) == "".join(text.split())
    assert all(0 < len(sentence) <= LONGEST_SENTENCE for sentence in found)
