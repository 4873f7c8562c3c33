"""What all formats have in common: open annotations, and an address for each token."""

import importlib

import pytest

from histnorm import formats
from histnorm.formats.base import Destination, Options
from histnorm.formats.detection import input_format
from histnorm.formats.selectors import selectors
from histnorm.support.files import Source
from histnorm.text import passage
from histnorm.text.tokeniser import Tokeniser

TEI = "<TEI><text><p>{}</p></text></TEI>"
PAGE = (
    "<PcGts><Page><TextRegion><TextLine><TextEquiv><Unicode>a b, c</Unicode></TextEquiv>"
    "</TextLine></TextRegion></Page></PcGts>"
)
ALTO = (
    '<alto><Page><TextBlock><TextLine><String CONTENT="a b,"/><HYP/></TextLine>'
    '<TextLine><String CONTENT=""/><HYP/></TextLine></TextBlock></Page></alto>'
)


def read(path, **options):
    source = Source(path)
    segments = formats.module(input_format(source)).segments(source, Options(**options))
    return [(segment, segment.read(Tokeniser())) for segment in segments]


def addressed(path, **options):
    return [
        pair
        for segment, batch in read(path, **options)
        for pair in zip(segment.addresses(), batch.words, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "content", "to", "place", "expected"),
    [
        ("a.tsv", "ja\nnej\n", "tsv", "mood", "ja\tja\tA\t<|>\nnej\tnej\tB\t\n"),
        ("a.txt", "ja nej", "conllu", "FEATS", "\tja\t_\tA\t_\t<|>\t"),
        ("a.txt", "ja nej", "conllu", "Mood", "End=2|Mood=<\\p>\n"),
        (
            "a.conllup",
            "# global.columns = FORM\nja\nnej\n",
            "conllu",
            "Mood",
            "ja\tA\tMood=<\\p>\n",
        ),
        ("a.xml", TEI.format("ja nej"), "tei", "ana", '<w pos="A" ana="&lt;|&gt;" resp='),
        ("a.xml", TEI.format('<w pos="X">ja</w> nej'), "tei", "ana", '"X" ana="&lt;|&gt;" resp='),
        ("a.txt", "ja nej", "html", "data-mood", 'data-tag="A" data-mood="&lt;|&gt;">ja'),
        ("a.txt", "ja nej", "jsonl", "mood", '"tag": "A", "mood": "<|>", "line"'),
    ],
)
def test_a_new_annotation_needs_one_entry_in_each_formats_table(
    write, monkeypatch, name, content, to, place, expected
):
    ((segment, batch),) = read(write(name, content))

    def written():
        if to == segment.format:
            return segment.patch(batch)
        return formats.module(to).write(segment, batch, Options())

    batch.tags = ["A", "B"]
    before = written()
    batch.annotations["mood"] = ["<|>", None]
    assert written() == before
    table = importlib.import_module(f"histnorm.formats.{to}" + ".annotation" * (to == "tei"))
    render = table.ANNOTATIONS["tag"].render
    monkeypatch.setitem(table.ANNOTATIONS, "mood", Destination(place, render))
    assert expected in written() and "None" not in written()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "row"), [("a.txt", "ja"), ("a.tsv", "ja"), ("a.conllu", "1\tja" + "\t_" * 8)]
)
def test_addresses_do_not_depend_on_segments(write, monkeypatch, name, row, newline):
    path = write(name, (row + 2 * newline) * 60)
    whole = addressed(path)
    monkeypatch.setattr(passage, "SEGMENT_SIZE", 40)
    assert len(read(path)) > 1 and addressed(path) == whole
    step = len(row + 2 * newline)
    expected = range(0, 60 * step, step) if name == "a.txt" else range(1, 120, 2)
    assert [address for address, _ in whole] == list(map(str, expected))


def test_an_address_in_tei_is_a_position_in_the_file(write):
    text = '<!DOCTYPE TEI [<!ENTITY e "x y">]>' + TEI.format(
        'a<note>b</note> <stage>c</stage> &e; d<lb break="no"/> e f <![CDATA[g h]]> <w> i</w>'
    )
    found = {word: address for address, word in addressed(write("a.xml", text))}
    entity, data = text.index("&e;"), text.index("<![")
    shared = [found.pop(word) for word in "xygh"]
    assert shared == [str(entity), f"{entity}+2", str(data), f"{data}+2"]
    assert [text[int(address)] for address in found.values()] == [word[0] for word in found]
    skipping = addressed(write("a.xml", text), skip=selectors(["stage", "note"]))
    assert set(skipping) < set(addressed(write("a.xml", text)))


@pytest.mark.parametrize(("text", "element"), [(PAGE, "<TextLine"), (ALTO, "<String")])
def test_an_address_in_ocr_is_an_element_and_a_position_in_its_text(write, text, element):
    addresses, at = [address for address, _ in addressed(write("a.xml", text))], text.index(element)
    assert addresses[:3] == [str(at), f"{at}+2", f"{at}+3"]
    assert len(set(addresses)) == len(addresses) > 3


def test_addresses_are_unique_in_real_files(corpora):
    for path in corpora.glob("formats/*/*"):
        addresses = [address for address, _ in addressed(path)]
        assert len(set(addresses)) == len(addresses), path


def test_an_editors_forms_in_tei_need_no_normaliser(convert):
    text = TEI.format('<w norm="vad">hvad</w> hvem')
    assert convert(text, to="tsv", tag=True, normalise=False) == "hvad\tvad\tX\nhvem\thvem\tX\n\n"
    assert convert(text, to="text", tag=True, normalise=False) == "vad hvem\n"
