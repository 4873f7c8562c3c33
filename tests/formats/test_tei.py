import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from histnorm.formats import tei as tei_format
from histnorm.formats.base import Options
from histnorm.support.files import Source
from histnorm.text.tokeniser import Tokeniser

HEAD = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="sv">'
    "<teiHeader><title>Hvad</title></teiHeader><text><body>"
)
TAIL = "</body></text></TEI>\n"
SHY = "\u00ad"
SAMPLES = [
    "dta-letter-001", "dta-letter-002", "earlyprint-tokenised", "eebo-sonnets",
    "strindberg-fadren", "strindberg-master-olof",
]  # fmt: skip


def tei(body):
    return HEAD + body + TAIL


PLAY = tei("""
<div n="1" xml:id="act1">
  <pb n="7"/>
  <head>Första akten</head>
  <sp who="#laura">
    <speaker>LAURA.</speaker>
    <stage>(hviskar)</stage>
    <p>
      <name>Nöjd</name>
      , hvad<note>Öfver raden</note> skrif-
      <lb/>ver du
      <lb/> nu</p>
  </sp>
  <pb facs="8.jpg"/>
  <fw type="pageNum">8</fw>
  <lg n="2">
    <l>Hvit är
       snön,</l>
    <l>och kall</l>
  </lg>
</div>""")


@pytest.fixture
def paragraph(convert):
    """What becomes of a paragraph's content."""

    def paragraph(content, **options):
        output = unmarked(convert(tei(f"<p>{content}</p>"), **options))
        return output.removeprefix(HEAD + "<p>").removesuffix("</p>" + TAIL)

    return paragraph


def unmarked(document):
    """A document without the marks of provenance, which have tests of their own."""
    entry = '<appInfo><application xml:id="histnorm".*?</appInfo>'
    document = re.sub(f"<encodingDesc>{entry}</encodingDesc>|{entry}", "", document)
    return re.sub(' (?:cor)?resp="#histnorm[^"]*"', "", document)


def without_additions(document):
    """A document that had no `w`, `pc` or `reg` of its own, as it was."""
    document = unmarked(document)
    document = re.sub(r"<choice><orig>|</orig><reg>[^<]*</reg></choice>", "", document)
    return re.sub(r"</?(?:w|pc)(?: [^>]*)?>", "", document)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Hvad nu?", '<w norm="Vad">Hvad</w> nu?'),
        ("du &amp; jag", 'du <w norm="och">&amp;</w> jag'),
        ("&#xF6;fver", '<w norm="över">&#xF6;fver</w>'),
        ("till baka", '<w norm="tillbaka">till</w> <w norm="">baka</w>'),
        ("<hi>hvad</hi>", '<hi><w norm="vad">hvad</w></hi>'),
        ("<hi>H</hi>vad", '<w norm="Vad"><hi>H</hi>vad</w>'),
        ("hva<hi><hi>d</hi></hi>", '<w norm="vad">hva<hi><hi>d</hi></hi></w>'),
        ("<expan><ex>hvad</ex></expan>", '<expan><w norm="vad"><ex>hvad</ex></w></expan>'),
        ("<hi>se hv</hi>ad", '<hi>se <w part="I" norm="vad">hv</w></hi><w part="F">ad</w>'),
        (
            "<term>Qvist</term>s",
            '<term><w part="I" norm="Kvists">Qvist</w></term><w part="F">s</w>',
        ),
        ("<w lemma='x' >hvad</w>", "<w lemma='x'  norm=\"vad\">hvad</w>"),
        ("<w>hvad så</w>", '<w norm="vad så">hvad så</w>'),
        (
            "<choice><sic>hvda</sic><corr>hvad</corr></choice>",
            '<choice><sic>hvda</sic><corr><w norm="vad">hvad</w></corr></choice>',
        ),
        (
            "<choice><abbr>hv.</abbr><expan>hvad</expan></choice>",
            '<choice><abbr>hv.</abbr><expan><w norm="vad">hvad</w></expan></choice>',
        ),
    ],
)
def test_changed_words_are_wrapped(paragraph, content, expected):
    assert paragraph(content) == expected


@pytest.mark.parametrize(
    "word",
    [
        'ha\n  <lb break="no"/>\n fva',
        f'haf{SHY}\n\t<lb break="no"/>va',
        'haf-<lb break="no"/>va',
        f"haf{SHY}va",
        "haf-<lb/>\n va",
        "haf¬\n<lb/>\n<pb/>\n<lb/>va",
        'haf<g ref="char:EOLhyphen"/>va',
        f"haf{SHY}<pb/><fw>89</fw>va",
        f'haf{SHY}\n<pb n="89"/>\n<fw>89</fw>\nva',
        "haf-<pb/><fw>hvad</fw>va",
        "haf<!-- hvad --><?pi hvad?>va",
        "h<supplied>af</supplied>va",
        "ha<subst> <del>w</del> <add>f</add> </subst>va",
        "ha<choice>\n<sic>s</sic>\n<corr>f</corr>\n</choice>va",
        "hafv<app><lem>a</lem><rdg>e</rdg></app>",
    ],
)
def test_a_split_word_is_one_word(paragraph, convert, word):
    assert paragraph(f"att {word} det") == f'att <w norm="hava">{word}</w> det'
    assert convert(tei(f"<p>{word}</p>"), to="tsv") == "hafva\thava\n\n"


@pytest.mark.parametrize(
    "content",
    [
        '<w norm="Hwad">hvad</w> <w reg="hvem">hvem</w>',
        "<choice><orig>hvad</orig><reg>hvad</reg></choice>",
        "q<choice><orig>v</orig><reg>u</reg></choice>inna",
        "<fw>hvad</fw> <foreign>hvad</foreign> <q xml:lang='da'>hvad</q> <sic>hvad</sic>",
        "<listPerson><person><name>hvad</name></person></listPerson>",
        "<!-- hvad --><?pi hvad?><![CDATA[hvad <nu>]]>",
        "hv<gap><desc>••</desc></gap>d <gap/>hva hv<g ref='#x'/>d",
        "till <foreign>baka</foreign>",
        '<m:mi xmlns:m="urn:m">hvad</m:mi>',
    ],
)
@pytest.mark.parametrize("choice", [False, True])
def test_what_is_the_editors_or_not_the_text_stays(paragraph, content, choice):
    assert paragraph(content, choice=choice) == content


def test_the_editors_forms_also_stand_in_other_formats(convert):
    body = (
        '<p><w reg="Hwad">Hvad</w> q<choice><orig>v</orig><reg>u</reg></choice>inna '
        "<choice><orig>hvem thär</orig><reg>wem där</reg></choice> <foreign>hvad</foreign></p>"
    )
    assert convert(tei(body), to="text") == "Hwad quinna wem där hvad\n"


def test_choice_is_written_on_request(paragraph):
    choice = "<choice><orig>Hvad</orig><reg>Vad</reg></choice>"
    assert paragraph("Hvad nu", choice=True) == f"{choice} nu"
    assert (
        paragraph("Hvad nu", choice=True, tag=True) == f'<w pos="X">{choice}</w> <w pos="X">nu</w>'
    )


def test_tagging_wraps_every_token_and_keeps_the_editors_tags(paragraph):
    assert paragraph('Hvad <w pos="av">nu</w>?', tag=True) == (
        '<w norm="Vad" pos="X">Hvad</w> <w pos="av" norm="nu">nu</w><pc norm="?" pos="PUNCT">?</pc>'
    )
    assert paragraph("Hvad", tag=True, normalise=False) == '<w pos="X">Hvad</w>'
    assert paragraph('<w norm="Vad">Hvad</w>', tag=True) == '<w norm="Vad" pos="X">Hvad</w>'


def test_additions_take_the_documents_prefix(convert):
    document = '<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:text>{}</t:text></t:TEI>'
    expected = document.format('<t:w norm="vad">hvad</t:w>')
    assert unmarked(convert(document.format("hvad"))) == expected


@pytest.mark.parametrize("document", ["", "<TEI/>", "<TEI><text> </text></TEI>"])
@pytest.mark.parametrize("tag", [False, True])
def test_a_document_without_words_passes_through(convert, document, tag):
    assert convert(document, tag=tag) == document
    assert [convert(document, to=to, tag=tag) for to in ("text", "tsv", "jsonl")] == [""] * 3


def test_a_segment_can_be_sent_to_another_process(write):
    (segment,) = tei_format.segments(Source(write("play.xml", PLAY)), Options())
    assert "skrifver" in pickle.loads(pickle.dumps(segment)).read(Tokeniser()).words


LEAVES = [
    "hv", "ad", "Qv", "fver", "l'", "till", " baka", " ", " ", "\n  ", "\r\n", ".", ",", "-", SHY,
    "[n]", "\u0364", "1", "&amp;", "&#xE5;", "&#10;", "<lb/>", '<lb break="no"/>', "<pb/>",
    "<fw>hvad</fw>", '<g ref="char:EOLhyphen"/>', "<gap/>", "<!-- <hv> -->", "<?hv ad?>",
    "<![CDATA[h]]>", "<![CDATA[ <hv]]>", "<g>qv</g>", "<ex>hv hv</ex>",
]  # fmt: skip
FRAMES = [
    "<hi rend='a>b'>{}</hi>", "<persName>{}</persName>", "<note>{}</note>", "<stage>{}</stage>",
    "<foreign>{}</foreign>", "<del>{}</del>", "<l>{}</l>", "<q xml:lang='la'>{}</q>",
    "<choice>\n<sic>hv</sic> <corr>{}</corr></choice>",
]  # fmt: skip
EDITORS_FRAMES = [
    "<w>{}</w>", "<w norm='x'>{}</w>", "<pc pos='y'>{}</pc>", "<w part='I'>{}</w>",
    "<w part='F'>{}</w>", "<choice><orig>{}</orig><reg>a b</reg></choice>",
]  # fmt: skip


def documents(frames):
    def runs(items):
        return st.lists(items, max_size=10).map("".join)

    def framed(inner):
        return runs(inner) | st.builds(str.format, st.sampled_from(frames), runs(inner))

    content = runs(st.recursive(st.sampled_from(LEAVES), framed, max_leaves=12))
    return content.map(lambda content: tei(f"<p>{content}</p>"))


@settings(max_examples=150)
@given(documents(FRAMES), st.booleans(), st.booleans())
def test_generated_documents_only_gain_annotations(convert, document, tag, choice):
    once = convert(document, tag=tag, choice=choice)
    assert without_additions(once) == document
    assert convert(once, tag=tag, choice=choice) == once
    root = etree.fromstring(once)
    assert not root.xpath("//*[local-name()='w']/*[local-name()='persName']")
    assert not root.xpath("//*[local-name()='g']/*")


@settings(max_examples=150)
@given(documents(FRAMES + EDITORS_FRAMES), st.booleans(), st.booleans())
def test_generated_editions_gain_nothing_the_second_time(convert, document, tag, choice):
    once = convert(document, tag=tag, choice=choice)
    assert convert(once, tag=tag, choice=choice) == once
    characters = iter(once)
    assert all(character in characters for character in document)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(("tag", "choice"), [(False, False), (False, True), (True, False)])
def test_real_editions_round_trip(convert, corpora, name, tag, choice):
    document = (corpora / "formats" / "tei" / f"{name}.xml").read_bytes().decode()
    if tag and name.startswith("dta"):
        document = document.replace("basisformat", "tei_all")
    once = convert(document, tag=tag, choice=choice)
    assert once != document or not tag
    assert convert(once, tag=tag, choice=choice) == once
    if name == "earlyprint-tokenised":
        assert without_additions(once) == without_additions(document)
        assert set(re.findall("<w [^>]*", document)) <= set(
            re.findall("<w [^>]*", re.sub(' norm="[^"]*"', "", unmarked(once)))
        )
    else:
        assert without_additions(once) == document
        assert convert(once, to="tsv") == convert(document, to="tsv")
