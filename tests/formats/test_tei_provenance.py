"""A later run renews histnorm's own guesses, and no others."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from histnorm import LookupNormaliser, read_tokens
from histnorm.formats.tei.provenance import without_guesses
from tests.formats.test_tei import EDITORS_FRAMES, FRAMES, documents, tei

HEADED = "<TEI><teiHeader><fileDesc/>{}</teiHeader><text><p>hvad</p></text></TEI>"


@pytest.mark.parametrize("choice", [False, True])
def test_a_second_run_replaces_a_guess_but_not_an_editors_form(convert, choice):
    document = tei('<p>hvad <w resp="#AB">hvem</w> hvar <w norm="hwit">hvit</w></p>')
    fresh = convert(document, choice=choice)
    assert '<w resp="#AB #histnorm-norm" norm="vem">' in fresh
    stale = fresh.replace('"vad"', '"x"').replace(">vad<", ">x<").replace('"vem"', '"y"')
    assert convert(stale, to="text", normalise=False) == "x y var hwit\n"
    assert convert(stale, choice=choice) == fresh
    adopted = stale.replace('resp="#histnorm"', 'resp="#AB"', 1)
    assert convert(adopted, to="text") == "x vem var hwit\n"


@pytest.mark.parametrize(
    "edit",
    [("#histnorm", "#histnorm-checked"), ("#histnorm", "#histnorm #AB"), ("<orig", '<orig n="1"')],
)
def test_a_choice_that_an_editor_has_touched_stands(convert, edit):
    edited = convert(tei("<p>hvad</p>"), choice=True).replace(">vad<", ">x<").replace(*edit)
    assert convert(edited, choice=True) == edited


def test_read_tokens_renews_a_guess_too(write):
    path = write("a.xml", tei('<p><w norm="x" resp="#histnorm">hvad</w></p>'))
    normaliser = LookupNormaliser("sv").fit([("hvad", "vad")])
    assert [token.norm for token in read_tokens(path, normaliser=normaliser)] == ["vad"]


def test_forms_and_tags_are_renewed_apart(convert):
    tagged = convert(tei("<p><term>hv</term>ad nu</p>"), tag=True)
    stale = tagged.replace('"vad"', '"x"').replace('"X"', '"OLD"')
    retagged, renormalised = convert(stale, tag=True, normalise=False), convert(stale)
    assert ('"x"' in retagged, "OLD" in retagged) == (True, False)
    assert ('"x"' in renormalised, "OLD" in renormalised) == (False, True)
    assert convert(retagged, tag=True) == convert(renormalised, tag=True) == tagged


def test_what_an_editor_adds_to_our_element_stays(convert):
    once = convert(tei("<p>hvad</p>")).replace('norm="vad"', 'norm="x" lemma="vad" pos="PN"')
    twice = convert(once, tag=True)
    assert [part in twice for part in ('lemma="vad" pos="PN"', 'norm="vad"')] == [True, True]


@pytest.mark.parametrize("described", ["", "<encodingDesc><p/></encodingDesc>"])
def test_the_header_names_the_program_once(convert, described):
    once = convert(HEADED.format(described))
    assert (once.count("<encodingDesc>"), once.count('<application xml:id="histnorm"')) == (1, 1)
    assert convert(once, tag=True, normalise=False).count("<application") == 1
    assert without_guesses(once, "a.xml", ["norm"]) == HEADED.format(described)


@settings(max_examples=150)
@given(documents(FRAMES + EDITORS_FRAMES), st.booleans(), st.booleans())
def test_taking_out_the_guesses_gives_the_document_back(convert, document, tag, choice):
    once = convert(document, tag=tag, choice=choice)
    assert without_guesses(once, "a.xml", ["norm", "pos"]) == document
