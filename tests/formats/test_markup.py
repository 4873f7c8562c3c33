import pytest

from histnorm import HistnormError
from histnorm.formats import alto
from histnorm.formats.base import Options
from histnorm.formats.markup import Markup, escape
from histnorm.support.files import Source


def tei(content, prologue=""):
    return f"{prologue}<TEI><text><p>{content}</p></text></TEI>"


def test_the_pieces_add_up_to_the_document_and_elements_know_their_ends():
    text = "<!DOCTYPE a [<!-- ]> --><!ENTITY e ']>'>]><a x='>'><b/>1<b y = \"&e;&lt;\">2</b ></a>"
    markup = Markup(text, "a.xml")
    assert "".join(markup.pieces) == text
    empty, full = markup.children(markup.root)
    assert (markup.text_of(empty), markup.text_of(markup.root)) == ("", "12")
    assert markup.get(full, "y") == "]><"


def test_any_form_stays_text():
    form = "<a b='c'> & \"d\"\t\n]]>"
    markup = Markup(f'<a b="{escape(form)}">{escape(form + chr(1))}</a>', "a.xml")
    assert (markup.get(markup.root, "b"), markup.text_of(markup.root)) == (form, form + "\ufffd")


def test_entities_are_read_but_written_as_they_were(convert):
    prologue = '<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY oe "&#xF6;"><!ENTITY k "hvad så">]>'
    output = convert(tei("&oe;fver hv&auml;lf &k; hv&odd;", prologue))
    mark = 'resp="#histnorm"'
    expected = (
        f'<w norm="över" {mark}>&oe;fver</w> <w norm="välf" {mark}>hv&auml;lf</w> &k; hv&odd;'
    )
    assert output == tei(expected, prologue)


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "windows-1252"])
def test_a_declared_encoding_is_read_and_utf8_is_written(convert, encoding):
    declaration = '<?xml version="1.0" encoding="{}"?>'
    output = convert(tei("öfver", declaration.format(encoding)).encode(encoding))
    assert output == tei('<w norm="över" resp="#histnorm">öfver</w>', declaration.format("UTF-8"))


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE TEI SYSTEM "{}">',
        '<!DOCTYPE TEI [<!ENTITY e SYSTEM "{}">]>',
        '<!DOCTYPE TEI [<!ENTITY % p SYSTEM "{}"> %p;]>',
    ],
)
def test_no_other_file_is_read(convert, write, doctype):
    other = write("other.dtd", '<!ENTITY e "private"> <not well-formed')
    document = tei("a &e;", doctype.format(other.as_uri()))
    assert convert(document) == document
    assert convert(document, to="text") == "a \ufffd\n"


def test_an_entity_bomb_is_refused(convert):
    levels = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    with pytest.raises(HistnormError, match=r"in\.xml:1: .*entity"):
        convert(tei("&e9;", f'<!DOCTYPE TEI [<!ENTITY e0 "hvad">{levels}]>'))


def test_deep_nesting_is_read_and_extreme_nesting_refused(convert):
    assert convert(tei("<hi>" * 250 + "hvad" + "</hi>" * 250), to="text") == "vad\n"
    with pytest.raises(HistnormError, match=r"in\.xml:1: .*depth.*256$"):
        convert(tei("<hi>" * 100_000 + "</hi>" * 100_000))


def test_a_repeated_id_and_a_very_long_word_are_no_obstacle(convert):
    document = tei('<hi xml:id="a"/><hi xml:id="a"/>' + "hv" * 500_000)
    assert convert(document) == document


def test_broken_xml_is_reported_with_its_line(convert):
    with pytest.raises(HistnormError, match=r"in\.xml:3: XML that cannot be read: .*mismatch"):
        convert(tei("\n<hi>\n"))


def test_the_root_element_decides_the_format(convert):
    assert "<w " in convert(tei("hvad", "<!-- <alto> -->\n"), "edition")
    assert convert("<hvad> nu", "notes.txt") == "<vad> nu"
    with pytest.raises(HistnormError, match="<mets>, so this is not TEI, PAGE or ALTO"):
        convert("<m:mets xmlns:m='m'/>")


def test_one_xml_format_is_not_read_as_another(write):
    with pytest.raises(HistnormError, match="this is tei, not alto"):
        list(alto.segments(Source(write("a.xml", tei("hvad"))), Options()))
