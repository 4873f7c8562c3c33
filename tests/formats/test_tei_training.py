"""Learning from the forms and tags that an editor has put in a TEI document."""

import pytest

from histnorm import HistnormError, read_pairs
from histnorm.formats.tei.training import tagged_sentences
from histnorm.support.files import Source
from tests.formats.test_tei import PLAY, tei


def test_pairs_are_read_from_choice_and_from_w(write):
    body = (
        "<p><choice><orig>Hvad</orig><reg>Vad</reg></choice> <w reg='är'>ähr</w> <w>det</w> utan "
        "<w norm='tillbaka'>till</w> <w norm=''>baka</w> "
        "<choice><orig>v</orig><reg>u</reg></choice>pp <choice><sic>a</sic><corr>b</corr></choice>"
        "<w><choice><orig>haf-<lb/>va</orig><reg>hava</reg></choice></w></p>"
    )
    pairs = read_pairs(write("edition.xml", tei(body)))
    assert list(pairs) == [
        ("Hvad", "Vad"), ("ähr", "är"), ("det", "det"), ("till baka", "tillbaka"),
        ("vpp", "upp"), ("hafva", "hava"),
    ]  # fmt: skip
    assert pairs.breaks == [3, 5]


def test_tagged_sentences_are_read_from_w(write):
    body = '<p><w pos="PN">Hvad</w><pc>?</pc></p><p><w pos="AB">Nu</w> <w>då</w></p>'
    sentences = tagged_sentences(Source(write("edition.xml", tei(body))))
    assert sentences == [[("Hvad", "PN"), ("?", "PUNCT")], [("Nu", "AB")]]


@pytest.mark.parametrize("read", [read_pairs, lambda path: tagged_sentences(Source(path))])
def test_an_edition_without_annotation_cannot_be_learnt_from(write, read):
    with pytest.raises(HistnormError, match=r"play\.xml: no <"):
        read(write("play.xml", PLAY))
