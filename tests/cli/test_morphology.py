"""Lemmas and features in each output, and their scores."""

import json
from pathlib import Path

import pytest
from lxml import etree

from tests.formats.test_tei import tei

TREEBANK = Path(__file__).parents[2] / "examples/tagging/treebank.conllu"
PAST = "Mood=Ind|Tense=Past"


@pytest.fixture
def tag(cli):
    cli("train-tagger", TREEBANK, "-o", "sv", "--lang", "sv")
    return lambda *more, **given: (
        cli("tag", "--tagger", "sv", "--lemmas", "--features", *more, **given).stdout
    )


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("tsv", f"\ngaf\tgav\tVERB\tge\t{PAST}\n.\t.\tPUNCT\t.\t_\n"),
        ("vrt", f"\ngaf\tgav\tVERB\tge\t{PAST}\n"),
        ("conllu", f"\n2\tgaf\tge\tVERB\t_\t{PAST}\t"),
        ("jsonl", f'"lemma": "ge", "features": "{PAST}"'),
        ("html", 'data-lemma="ge" data-features="Mood=Ind\nTense=Past"'),
    ],
)
def test_each_output_has_both(tag, to, expected):
    assert expected in tag("--to", to, input="Han gaf.")


def test_a_format_with_no_place_for_them_is_refused(cli):
    refused = cli("normalise", "--lemmas", "--lang=sv", "--to=text", input="Han", fail=True)
    assert "text has no place for lemmas" in refused.stderr


def test_the_probability_comes_first(tag):
    assert tag("--probabilities", input="Han gaf.").split("\n")[1].split("\t")[4:] == ["ge", PAST]


def test_an_editors_values_stand_in_conllu(tag, write):
    write("a.conllu", "1\tHan\t_\t_\t_\tA=b\t_\t_\t_\t_\n2\tgaf\tgiva\t_\t_\t_\t_\t_\t_\t_\n\n")
    first, second = (row.split("\t") for row in tag("a.conllu").split("\n")[:2])
    assert (first[2], first[5], second[2], second[5]) == ("han", "A=b", "giva", PAST)


def test_in_tei_an_editors_values_stand_and_guesses_are_renewed(tag, cli, write):
    document = tei('<p>Han <w lemma="giva">gaf</w>.</p>').replace("<title>", "<fileDesc/><title>")
    write("a.xml", document)
    plain = cli("tag", "--tagger", "sv", "a.xml").stdout
    assert "lemma is" not in plain
    once = tag(write("b.xml", plain))
    root, marks = etree.fromstring(once), "#histnorm #histnorm-pos #histnorm-lemma"
    assert [each.get("lemma") for each in root.iter("{*}w")] == ["han", "giva"]
    assert [(each.get("msd"), each.get("resp")) for each in root.iter("{*}pc")] == [(None, marks)]
    assert once.count('xml:id="histnorm-msd"') == 1
    assert tag(write("c.xml", once.replace('lemma="han"', 'lemma="x"'))) == once == tag("a.xml")
    assert "\tgiva\t" in tag("a.xml", "--to", "tsv")


def test_a_vertical_file_has_a_text_for_each_document(cli, write):
    header = (
        '<titleStmt><title>A "B" &amp;\n C</title><author><persName><forename>Eva</forename>'
        "<surname>Ek</surname></persName><idno>Q1</idno></author></titleStmt><publicationStmt>"
        '<date>2020</date></publicationStmt><sourceDesc><date when="1887">då</date></sourceDesc>'
    )
    write("å 1.xml", tei("<p>Hvad &lt; nu</p>").replace("<title>Hvad</title>", header))
    write("b.txt", "Hon gaf. " * 80_000)
    write("c.txt", "")
    output = cli("normalise", "å 1.xml", "b.txt", "c.txt", "--lang=sv", "--to=vrt").stdout
    first, second = etree.fromstring(f"<corpus>{output}</corpus>")
    assert first.attrib.pop("id").startswith("a_1_")
    assert first.attrib == {
        "file": "å 1.xml",
        "title": 'A "B" & C',
        "author": "Eva Ek",
        "date": "1887",
    }
    assert first[0].text == "\nHvad\tVad\n<\t<\nnu\tnu\n"
    assert (second.get("title"), len(second)) == ("", 80_000)


@pytest.mark.parametrize("to", ["tsv", "conllu"])
def test_both_are_scored(tag, cli, write, to):
    tag("--to", to, "-o", f"out.{to}", input="Han gaf.")
    write("lemmas.tsv", "Han\tHan\ngaf\tge\n.\t_\n")
    write("features.tsv", "Han\tCase=Nom\ngaf\tTense=Past|Mood=Ind\n.\t_\n")

    def scores(name):
        printed = cli("evaluate", f"--{name}", f"{name}.tsv", f"out.{to}", "--json").stdout
        return [round(figure) for figure in json.loads(printed).values()]

    assert scores("lemmas") == [2, 50, 100]
    assert scores("features") == [3, 67, 75, 100]
    assert (
        "no word has its features"
        in cli("evaluate", "--features", "lemmas.tsv", "x", fail=True).stderr
    )
