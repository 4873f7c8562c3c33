from pathlib import Path

import lxml.html
import pytest

from histnorm import Candidate
from histnorm.formats import html
from histnorm.formats.base import Options
from histnorm.formats.text import TextSegment
from histnorm.text.tokeniser import Tokeniser

EXAMPLES = Path(__file__).parents[2] / "examples"
CONLLU = "1\thvad" + "\t_" * 8 + "\n2\tnu" + "\t_" * 8 + "\n\n"


def main_of(page):
    return lxml.html.fromstring(f"<div>{page}</div>").find(".//section")


def written(text, *readings):
    segment = TextSegment("a.txt", text, 1, 0)
    batch = segment.read(Tokeniser())
    batch.readings = [tuple(map(Candidate._make, reading.items())) for reading in readings]
    return main_of(html.write(segment, batch, Options()))


def test_words_are_marked_by_change_and_confidence():
    readings = {"av": 0.9}, {"var": 0.899, "hvar": 0.1, "vad": 0.001}, {"är": 0.3}
    section = written("af hvar ähr en tid", *readings, {"en": 0.6, "än": 0.4}, {"tid": 0.95})
    assert section.text_content().split() == ["av", "var", "är", "en", "tid"]
    assert [(word.tag, word.get("class"), word.get("title")) for word in section.find(".//p")] == [
        ("ins", None, "af\nav 90%"),
        ("ins", "likely", "hvar\nvar 89%\nhvar 10%"),
        ("ins", "unsure", "ähr\när 30%"),
        ("mark", "likely", "en\nen 60%\nän 40%"),
    ]


def test_joined_words_are_one_change(convert):
    (change,) = main_of(convert("kom till baka nu", "in.txt", to="html")).iter("ins")
    assert change.getparent().text_content() == "kom tillbaka nu"
    assert change.get("title").startswith("till baka\n")


def test_paragraphs_have_their_place(convert):
    paragraphs = main_of(convert("ett\ntvå\n\ntre\n", "in.txt", to="html")).iter("p")
    assert [(p.get("data-place"), p.text) for p in paragraphs] == [
        ("line 1", "ett\ntvå"),
        ("line 4", "tre"),
    ]


@pytest.mark.parametrize("unit", ["hvad nu\n", "hvad nu . ", "hvad "])
def test_an_endless_paragraph_is_cut_into_blocks_and_loses_nothing(convert, unit):
    blocks = main_of(convert(unit * 2500, "in.txt", to="html")).findall("div")
    words = [block.text_content().split() for block in blocks]
    assert [word for block in words for word in block] == unit.replace("hv", "v").split() * 2500
    assert len(words) > 1
    assert {block[0] for block in words} == {"vad"}


@pytest.mark.parametrize(
    "name", ["in.tsv", "in.conllu", "edition.tei.xml", "scene.tei.xml", "scan.alto.xml"]
)
def test_every_format_shows_its_tokens_with_their_tags(convert, records, name):
    content = {"in.tsv": "hvad\nnu\n", "in.conllu": CONLLU}.get(name) or (
        EXAMPLES / name
    ).read_bytes()
    shown = main_of(convert(content, name, to="html", tag=True)).iterfind(".//*[@data-tag]")
    tokens = [token for token in records(content, name, tag=True) if token["norm"]]
    assert [(word.text, word.get("data-tag")) for word in shown] == [
        (t["norm"], t["tag"]) for t in tokens
    ]


def test_markup_in_the_text_stays_text(convert):
    section = main_of(convert('<script>\n"><b>hvad\n&amp;\n', "in.tsv", to="html"))
    assert section.text_content().split()[:2] == ["<script>", '"><b>vad']
    assert {element.tag for element in section.iter()} == {"section", "div", "p", "ins"}
