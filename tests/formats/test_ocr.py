import re

import pytest

from histnorm import HistnormError

ALTERNATIVE = '<ALTERNATIVE PURPOSE="normalised">{}</ALTERNATIVE>'


def alto(*blocks, tags=""):
    return (
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Tags>{tags}</Tags><Layout>'
        f'<Page PHYSICAL_IMG_NR="3"><PrintSpace>{"".join(blocks)}</PrintSpace></Page>'
        "</Layout></alto>"
    )


def block(*lines, attributes=""):
    lines = (
        line if line.startswith("<TextLine") else f"<TextLine>{line}</TextLine>" for line in lines
    )
    return f"<TextBlock {attributes}>{''.join(lines)}</TextBlock>"


def strings(text):
    return "<SP/>".join(f'<String CONTENT="{word}"/>' for word in text.split())


def page(content, year=2019):
    namespace = f"http://schema.primaresearch.org/PAGE/gts/pagecontent/{year}-07-15"
    return f'<PcGts xmlns="{namespace}"><Page imageFilename="3.tif">{content}</Page></PcGts>'


def text(content, attributes=""):
    return f"<TextEquiv{attributes}><Unicode>{content}</Unicode></TextEquiv>"


def region(name, *lines, attributes=""):
    content = "".join(f"<TextLine>{text(line)}</TextLine>" for line in lines)
    return f'<TextRegion id="{name}" {attributes}>{content}{text("Hvarje")}</TextRegion>'


def forms(document):
    found = re.findall(r'"normalised">([^<]*)|normalised \{form:([^;]*);\}', document)
    return list(map("".join, found))


def test_an_alternative_follows_the_shape_and_precedes_the_glyphs(convert):
    string = '<String CONTENT="(hvad,"><Shape/><ALTERNATIVE>x</ALTERNATIVE>{}<Glyph/></String>'
    expected = string.format(ALTERNATIVE.format("(vad,"))
    assert convert(alto(block(string.format("")))) == alto(block(expected))


def test_only_changed_strings_get_an_alternative(convert):
    expected = f'<String CONTENT="Hvad">{ALTERNATIVE.format("Vad")}</String><SP/>{strings("nu")}'
    assert convert(alto(block(strings("Hvad nu")))) == alto(block(expected))


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (strings("Skrif-"), ["Skriver", "."]),
        (strings("Skrif⸗"), ["Skriver", "."]),
        (strings("Skrif -"), ["Skriver", "", "."]),
        (strings("Skrif") + '<HYP CONTENT="173"/>', ["Skriver", "."]),
        ('<String CONTENT="Skrif" SUBS_TYPE="HypPart1"/>', ["Skriver", "."]),
    ],
)
def test_the_first_part_of_a_divided_word_carries_its_form(convert, first, expected):
    assert forms(convert(alto(block(first, strings("ver. Nu"))))) == expected
    assert forms(convert(alto(block(first), block(strings("ver. Nu"))))) == expected
    assert convert(alto(block(first, strings("ver. Nu"))), to="text") == "Skriver.\nNu\n"


def test_half_a_word_at_the_end_of_the_page_is_left_alone(convert):
    assert forms(convert(alto(block(strings("Hvad hvar -"))))) == ["Vad"]


def test_a_page_may_begin_with_half_a_word(convert):
    title = region("a", "Hvem")
    assert forms(convert(page(title + region("b", "thaſ hvad", "nu", "då")))) == ["Vem", "thas vad"]
    assert forms(convert(page(region("b", "thaſ hvad")))) == ["thas vad"]
    assert forms(convert(page(region("a", "Nu", "då", "så") + region("b", "thaſ")))) == ["tas"]
    assert forms(convert(page(title + region("b", "Thaſ hvad", "nu", "då")))) == ["Vem", "Tas vad"]


def test_a_drop_capital_belongs_to_its_word(convert):
    assert forms(convert(alto(block(strings("H")), block(strings("vad nu"))))) == ["Vad", ""]
    initial = region("a", "H", attributes='type="drop-capital"')
    assert convert(page(initial + region("b", "VAD nu")), to="text") == "VAD nu\n"


def test_alto_catchwords_are_known_by_label_or_by_place(convert):
    def line(words, left, top):
        box = f'HPOS="{left}" VPOS="{top}" WIDTH="{1000 - left}" HEIGHT="40"'
        return f"<TextLine {box}>{strings(words)}</TextLine>"

    labelled = block(strings("hvem"), attributes='TAGREFS="c"')
    tags = '<LayoutTag ID="c" LABEL="catch-word"/>'
    assert forms(convert(alto(block(strings("Hvad")), labelled, tags=tags))) == ["Vad"]
    assert forms(convert(alto(block(line("Hvad", 0, 0), line("hvem", 900, 50))))) == ["Vad"]
    assert forms(convert(alto(block(line("Hvad", 0, 0), line("hvem", 50, 50))))) == ["Vad", "vem"]


def test_alto_is_trusted_where_it_states_a_whole_word(convert):
    def half(content, number, whole):
        return f'<String CONTENT="{content}" SUBS_TYPE="HypPart{number}" SUBS_CONTENT="{whole}"/>'

    for first, second, whole in ("Zuk", "ker", "Zucker"), ("(Nord", "Asien)", "(Nord-Asien)"):
        halves = half(first, 1, whole), half(second, 2, whole)
        for document in alto(block(*halves)), alto(*map(block, halves)):
            assert convert(document, to="text").strip() == whole
    assert forms(convert(alto(block(half("hvar", 2, "ehvar") + strings("hvad"))))) == ["vad"]


def test_a_divided_word_goes_on_past_the_margin(convert):
    first, note, second = "Hvad skrif¬", "se hvem", "ver du"
    tags = '<OtherTag ID="m" LABEL="MarginTextZone"/>'
    margin = block(strings(note), attributes='TAGREFS="m"')
    in_alto = alto(block(strings(first)), margin, block(strings(second)), tags=tags)
    margin = region("b", note, attributes='type="marginalia"')
    for document in in_alto, page(region("a", first) + margin + region("c", second)):
        assert convert(document, to="text") == "Vad skriver\ndu\n\nse vem\n"


@pytest.mark.parametrize("year", [2013, 2019])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ' custom="normalised {form:Vad\\u003b;}"'),
        (" custom='a {b:c;}'", " custom='a {b:c;} normalised {form:Vad\\u003b;}'"),
    ],
)
def test_page_keeps_one_transcription_and_its_version(convert, year, before, after):
    def document(attributes):
        texts = text("hvem", ' index="2"') + text("Hvad;", ' index="1"')
        word = f"<Word{attributes}><Coords/><Glyph>{text('h')}</Glyph>{texts}</Word>"
        return page(f"<TextRegion><TextLine>{word}{text('Hvad;')}</TextLine></TextRegion>", year)

    assert convert(document(before)) == convert(document(after)) == document(after)


@pytest.mark.parametrize(
    ("line", "expected", "annotated"),
    [("Hvad nu", "Vad nu", "<Word"), ("Hvem nu då", "Vem nu då", "<TextLine")],
)
def test_a_line_overrules_words_that_are_stale_or_out_of_order(convert, line, expected, annotated):
    words = "".join(
        f'<Word><Coords points="{left},0 {left + 9},9"/>{text(word)}</Word>'
        for word, left in [("nu", 100), ("Hvad", 20)]
    )
    document = page(f"<TextRegion><TextLine>{words}{text(line)}</TextLine></TextRegion>")
    assert convert(document, to="text").strip() == expected
    assert re.findall(r"(<\w+) custom", convert(document)) == [annotated]


def test_page_with_lines_but_no_words_gets_whole_lines(convert):
    document = page(region("a", "Hvad &amp; hvem skrif¬", "ver du?", "Intet."))
    assert forms(convert(document)) == ["Vad och vem skriver", "du?"]
    assert convert(document, to="text") == "Vad och vem skriver\ndu?\nIntet.\n"


def test_a_corrected_line_gets_a_new_form(convert):
    once = convert(page(region("a", "Hvad &amp; hvem")))
    assert forms(convert(once.replace(">Hvad &amp; hvem<", ">Hvar<"))) == ["Var"]
    assert convert(once.replace(">Hvad &amp; hvem<", ">nu<")) == page(region("a", "nu"))


def test_page_with_only_regions_is_read(convert):
    assert forms(convert(page(region("a")))) == ["Varje"]


def test_page_is_read_in_reading_order_without_catchwords(convert):
    order = (
        '<ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="a"/>'
        '<OrderedGroupIndexed index="9"><RegionRefIndexed index="0" regionRef="t"/>'
        "</OrderedGroupIndexed></OrderedGroup></ReadingOrder>"
    )
    regions = [
        region("unlisted", "Tre"),
        region("a", "Två"),
        f'<TableRegion id="t">{region("cell", "Ett")}</TableRegion>',
        region("c", "Fyra", attributes='type="catch-word"'),
        region("d", "Fem", attributes='custom="structure {type:catch-word;}"'),
    ]
    assert convert(page(order + "".join(regions)), to="text") == "Ett\n\nTvå\n\nTre\n"


def test_page_2010_has_no_place_for_a_form(convert):
    with pytest.raises(HistnormError, match="before 2013"):
        convert(page(region("a", "Hvad"), 2010))


def test_tags_go_to_conllu_with_the_place_of_each_word(convert):
    document = alto(block(strings("Nu"), '<String ID="s2" CONTENT="hvad"/>'))
    row = "2\thvad\t_\tX\t_\t_\t_\t_\t_\tPage=3|Line=2|Id=s2|ModernForm=vad\n"
    assert row in convert(document, tag=True)
    assert "Page=3.tif|Line=1" in convert(page(region("a", "hvad")), tag=True)


@pytest.mark.parametrize("document", [alto(), alto(block(strings(""))), page("")])
def test_a_blank_page_passes_through(convert, document):
    assert convert(document) == document
    assert convert(document, to="text") == convert(document, tag=True) == ""


@pytest.mark.parametrize("name", ["alto", "page"])
def test_real_pages_round_trip_and_read_well(convert, corpora, name):
    document = (corpora / "formats" / name / "kant-17.xml").read_bytes().decode()
    once = convert(document)
    assert "Menschen" in forms(once)
    assert convert(once) == once
    stripped = re.sub('><ALTERNATIVE PURPOSE="normalised">.*?</String>', "/>", once)
    assert re.sub(r' custom="normalised [^"]*"| normalised \{[^}]*\}', "", stripped) == document
    read = convert(document, to="text")
    assert "\n\nAufklärung ist der Ausgang des Menschen\naus seiner" in read
    assert "(na" not in read
    rows = [row.split("\t")[1] for row in convert(document, tag=True).split("\n") if "\t" in row]
    assert rows == re.findall("(.+)\t", convert(document, to="tsv"))
