"""What a TEI document states about its words is trusted before anything is guessed."""

import re

import pytest

from histnorm import HistnormError
from tests.formats.test_tei import PLAY, SHY, tei


@pytest.fixture
def read(convert):
    def read(content, **options):
        document = tei(f"<p>{content}</p>")
        once = convert(document, **options)
        assert convert(once, **options) == once
        assert convert(once, to="text", **options) == convert(document, to="text", **options)
        return convert(document, to="text", **options).strip()

    return read


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<choice><am>ꝫ</am><ex>h</ex></choice>vad", "vad"),
        ('hvad<ref target="#n">b</ref>, hvem', "vad b, vem"),
        ('hvad<ref target="#n"><hi rend="sup">12)</hi></ref>hvem', "vad 12) vem"),
        ('hvad<hi rendition="#sup">3</hi>.', "vad 3."),
        ('hvad<hi rend="sup">a</hi><note/>', "vad a"),
        ('hvad<ref>iv</ref> hvem<seg rend="sup">2</seg>', "vad iv vem 2"),
        ('hv<hi rend="sup">t</hi>', "vt"),
        ('<ref target="#n">hvad</ref>an', "vadan"),
        ('skrif<pc force="weak">-</pc><lb/>ver', "skriver"),
        ("<w>skrif</w><pc>-</pc>\n<w>ver</w>", "skriver"),
        ("sjö<pc>-</pc><lb/>och land", "sjö- och land"),
        ("<cit><quote>hvad</quote><bibl>hvem</bibl></cit>.", "vad vem."),
        ("<hi>h</hi><hi>vad</hi>", "vad"),
    ],
)
def test_words_end_where_the_markup_says(read, content, expected):
    assert read(content) == expected


def test_a_word_runs_on_between_the_lines_of_a_source_but_not_between_paragraphs(convert):
    lines = "<zone><line>hvad skrif-</line></zone><zone><line>ver</line><line>du</line></zone>"
    document = f"<TEI><sourceDoc><surface>{lines}</surface></sourceDoc></TEI>"
    assert convert(document, to="text") == "vad skriver\ndu\n"
    assert '<w part="F" resp="#histnorm">ver</w>' in convert(document)
    assert convert(tei("<p>skrif-</p><p>ver</p>"), to="text") == "skrif-\n\nver\n"


def test_a_marked_name_gets_only_new_letter_shapes(read):
    assert read("<persName>Qviſt<note>hvem</note></persName> qvar") == "Qvist kvar\n\nvem"
    assert read("<name><forename>Ruth</forename><surname>Qvist</surname></name>") == "Ruth Qvist"


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('type="editorial"', "hvem"),
        ('resp="#Gregorig"', "hvem"),
        ('resp="#author"', "vem"),
        ('place="foot"', "vem"),
    ],
)
def test_only_an_editors_note_is_left_alone(read, attributes, expected):
    assert read(f"hvad<note {attributes}>hvem</note>").split() == ["vad", expected]


@pytest.mark.parametrize("selector", ["seg[type=old]", "[type=old]", "l,seg[@type='old']", "[n]"])
def test_skip_selects_by_attribute(read, selector):
    content = '<seg type="very old" n="1">hvad</seg> <seg type="older">hvem</seg>'
    assert read(content, skip=[selector]) == "hvad vem"


def test_a_selector_that_cannot_be_read_is_refused(read):
    with pytest.raises(HistnormError, match=r"cannot skip 'note\[type'"):
        read("hvad", skip=["note[type"])


def test_skip_keeps_phrases_and_leaves_out_blocks(convert):
    document = tei("<sp><p>hvad <term>Qvist</term></p><stage>hviskar</stage><p>nu</p></sp>")
    assert convert(document, skip=("term", "stage")).count("<w ") == 1
    assert convert(document, skip=("term", "stage"), to="text") == "vad Qvist\nnu\n"


@pytest.mark.parametrize(
    ("root", "lang", "expected"),
    [
        ('xml:lang="swe"', None, "vad hvem vit"),
        ('xml:lang="da"', None, "vad vem hvit"),
        ('xml:lang="da"', "sv", "hvad hvem vit"),
        ("", None, "vad hvem hvit"),
        ("", "sv", "vad hvem vit"),
    ],
)
def test_the_main_language_is_the_documents_or_the_users(convert, root, lang, expected):
    text = 'hvad <q xml:lang="da">hvem <q xml:lang="sv-FI">hvit</q></q>'
    output = convert(f"<TEI {root}><text><p>{text}</p></text></TEI>", to="text", lang=lang)
    assert output.strip() == expected


def test_a_root_in_the_language_of_the_header_does_not_hide_the_text(convert):
    document = '<TEI xml:lang="en"><text><div xml:lang="sv"><p>hvad</p></div></text></TEI>'
    assert convert(document, to="text") == "vad\n"


def test_text_has_a_paragraph_or_a_verse_on_a_line_and_notes_after_them(convert):
    assert convert(PLAY, to="text") == (
        "Första akten\n\nLAURA.\n(viskar)\nNöjd, vad skriver du nu\nÖver raden\n\n"
        "Vit är snön,\noch kall\n"
    )


def test_sentences_end_at_blocks_but_not_at_verses(convert):
    sentences = re.findall("# text = (.*)", convert(PLAY, to="conllu"))
    assert sentences == [
        "Första akten", "LAURA.", "(hviskar)", "Nöjd, hvad skrifver du nu", "Öfver raden",
        "Hvit är snön, och kall",
    ]  # fmt: skip


def test_marked_tokens_are_spaced_and_ended_as_their_attributes_say(convert):
    body = (
        '<p>\n<w join="right">t</w>\n<w>is</w>\n<pc>,</pc>\n<w>so</w><w>far</w>\n'
        '<pc unit="sentence"/>\n<w>on</w></p>'
    )
    assert re.findall("# text = (.*)", convert(tei(body), to="conllu")) == ["tis, so far", "on"]


def test_each_token_can_be_cited(records, convert):
    found = {record["text"]: record for record in records(PLAY)}
    place = {"page": "7", "line": 10, "speaker": "LAURA", "who": "laura", "id": "act1"}
    assert place.items() <= found["skrifver"].items()
    assert (found["kall"]["page"], found["kall"]["section"]) == ("8", "1.2")
    assert "speaker" not in found["kall"]
    assert "Page=7|Line=10|Section=1|Speaker=LAURA" in convert(PLAY, to="conllu")


@pytest.mark.parametrize(
    ("name", "passages"),
    [
        ("strindberg-fadren", ["\n\nLAURA.\n", "ihop och tillsammans knyta", "\nÄr mitt té"]),
        ("strindberg-master-olof", ["\n\nLARS.\nDu leker?\n\n", "framför honom stå"]),
        ("eebo-sonnets", ["\n\n2\n\nWHen", "weake in seeming\nI loue", "The Cha…ter of"]),
        ("earlyprint-tokenised", ["hath (in all reason) as", "to Law) 'twill be"]),
        ("dta-letter-001", ["19.06.1745, Norddeutsch\n\nGott", "schwesterman"]),
    ],
)
def test_real_editions_read_well(convert, corpora, name, passages):
    document = (corpora / "formats" / "tei" / f"{name}.xml").read_bytes()
    text = convert(document, to="text", normalise=False)
    assert [passage for passage in passages if passage not in text] == []
    assert not re.search(f"{SHY}|  |\n\n\n| \n|\n ", text)
