"""What a TEI document states about its words is trusted before anything is guessed."""

import pytest

from histnorm import HistnormError
from tests.formats.test_tei import tei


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
