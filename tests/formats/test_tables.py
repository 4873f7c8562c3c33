import openpyxl
import pytest

from histnorm import HistnormError, read_pairs, read_tagged
from histnorm.formats import tables
from histnorm.formats.tagged import read_morph_table
from histnorm.formats.word_lists import read_exceptions, read_lexicon
from histnorm.support.files import Source

CLEAN = 'hvad\tvad\n"\t"\n#\t#\n,\t,\nöfver\töver\n'
PAIRS = [("hvad", "vad"), ('"', '"'), ("#", "#"), (",", ","), ("öfver", "över")]
COMMAS = 'hvad,vad\n"""",""""\n#,#\n",",","\nöfver,över\n'
SEMICOLONS = 'hvad;vad\n"""";""""\n#;#\n,;,\nöfver;över\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", CLEAN),
        ("a.tsv", CLEAN.encode("utf-8-sig")),
        ("a.txt", CLEAN.replace("\n", "\r\n").encode("utf-16")),
        ("a.tsv", CLEAN.replace("\n", "\r")),
        ("a.tsv", CLEAN.replace("\n", "\r\r\n")),
        ("a.tsv", CLEAN.replace("\n", " \t\t\n").replace("\t", " \t")),
        ("a.tsv", f"\n\t\n{CLEAN}\n\n"),
        ("a.tsv", "Original\tNormalised\n" + CLEAN),
        ("a.tsv", "Letters of 1745\t\n\nold spelling\tmodern_form\n" + CLEAN),
        ("a.tsv", "Letters of 1745\nsecond draft\n" + CLEAN),
        ("a.tsv", "".join(f"\t{old}\t{new}\n" for old, new in PAIRS)),
        ("a.tsv", "id\tmodern\toriginal\tnote\n" + "".join(f"1\t{b}\t{a}\tx\n" for a, b in PAIRS)),
        ("a.tsv", '"hvad"\t"vad"\n""""\t""""\n"#"\t"#"\n","\t","\n"öfver"\t"över"\n'),
        ("a.txt", CLEAN.replace('"', '""""').replace(",", '","').replace("\n", "\r\n")),
        ("a.txt", COMMAS),
        ("a.txt", SEMICOLONS),
        ("a.csv", COMMAS),
        ("a.CSV", SEMICOLONS),
        ("a.csv", '"Letters, 1745";\n;\noriginal;normalised\n' + SEMICOLONS),
        ("a.csv", "sep=;\n" + SEMICOLONS),
        ("a.csv", COMMAS.replace("\n", " \r\n").encode("utf-16")),
    ],
)
def test_a_messy_table_reads_like_a_clean_one(write, name, content):
    path = write(name, content)
    pairs = read_pairs(path)
    assert (list(pairs), pairs.breaks) == (PAIRS, [])
    assert read_exceptions(path) == dict(PAIRS)


@pytest.mark.parametrize("row", ["word\tNN", "original\toriginal", "form\tword", "modern\tADJ"])
def test_a_first_row_of_data_is_no_header(write, row):
    assert next(tables.rows(Source(write("a.tsv", row)))).cells == row.split("\t")


def test_column_names_further_down_are_data(write):
    assert ("old", "new") in list(read_pairs(write("a.tsv", CLEAN + "old\tnew\n")))


def test_a_workbook_is_read_as_text_with_its_column_names(tmp_path):
    book = openpyxl.Workbook()
    names = ["Original", "suggestion", "count", "confidence", "context", "correction"]
    for row in ["Changes"], [], names, ["ſo", "so", 12.0, 0.5], [], [1745, None, 1, 1, "x", " y "]:
        book.active.append(row)
    book.create_sheet().append(["not", "read"])
    book.active = 1
    book.save(tmp_path / "a.xlsx")
    table = tables.read(Source(tmp_path / "a.xlsx"))
    assert table.names == [name.lower() for name in names]
    assert table.rows == [
        (4, ["ſo", "so", "12", "0.5"]),
        (5, []),
        (6, ["1745", "", "1", "1", "x", "y"]),
    ]


def test_a_lexicon_may_have_counts_and_a_header(write):
    assert read_lexicon(write("a.csv", "Frequency;Word\n3;vad\n1.5;vad\n")) == {"vad": 4.5}
    assert read_lexicon(write("a.txt", "Modern words\nword\nvad\n")) == {"word": 1, "vad": 1}
    assert read_lexicon(write("a.tsv", "word\tpos\nvad\tPN\n")) == {"vad": 1}


def test_empty_rows_end_sentences_and_a_few_bad_rows_are_skipped(write):
    pairs = read_pairs(write("a.tsv", "a\tb\n\t\nc\td\nalone\n\te\nf\tg\n"))
    assert (list(pairs), pairs.breaks) == ([("a", "b"), ("c", "d"), ("f", "g")], [1])


@pytest.mark.parametrize(
    ("read", "name", "content", "message"),
    [
        (read_pairs, "a.tsv", "hvad vad\nhvem vem\n", "a.tsv:1: expected two columns"),
        (read_pairs, "a.tsv", "", "a.tsv: no rows"),
        (read_pairs, "a.tsv", "word\ttag\nhvad\tPN\n", "a.tsv:1: no column is named 'normalised'"),
        (
            read_pairs,
            "a.tsv",
            "a\tb\nö\tö".encode("cp1252"),
            "a.tsv:2: not valid UTF-8.*--encoding",
        ),
        (read_pairs, "a.csv", 'a,b\n",x\nc,d\n', "a.csv:2: not valid CSV"),
        (read_pairs, "a.xlsx", "a\tb\n", "a.xlsx: not a workbook"),
        (read_exceptions, "a.tsv", "a\tb\nhvad vad\n", "a.tsv:2: expected a word"),
        (read_lexicon, "a.csv", "a;7\nb;1.200\n", "a.csv:2: write 1.200 without"),
        (read_lexicon, "a.tsv", "a\t1\nb\tmany\n", "a.tsv:2: expected a word .* not 'many'"),
    ],
)
def test_a_bad_table_is_named_with_its_line(write, read, name, content, message):
    with pytest.raises(HistnormError, match=message):
        read(write(name, content))


def test_real_tables_lose_no_row(corpora):
    for path in [*corpora.glob("pairs/*/dev.tsv"), *corpora.glob("parallel/*/dev.tsv")]:
        lines = path.read_text(encoding="utf-8").split("\n")
        read = ["\t".join(row.cells) for row in tables.rows(Source(path))]
        assert list(map(str.split, read)) == list(map(str.split, lines)), path


WORDS = [("qvinnan", "kvinnan"), ("hvad", "vad"), ("af", "av")]


def table(header, row):
    """The `WORDS` as rows in which {0} is a number, {1} the old word and {2} the new."""
    rows = [row.format(number, *pair) for number, pair in enumerate(WORDS, 1)]
    return "\n".join(filter(None, [header, *rows]))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,gammal,ny", "{0},{1},{2}"),
        ("modern,gammal", "{2},{1}"),
        ("Neue Schreibung,Alte Schreibung", "{2},{1}"),
        ("nieuw,oud", "{2},{1}"),
        ("sentence,word,modern", "{0},{1},{2}"),
        ("word,original,gold,normalized", "x,{1},y,{2}"),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_columns_are_found_by_their_names(write, name, header, row):
    path = write(name, table(header, row))
    assert list(read_pairs(path)) == list(read_exceptions(path).items()) == WORDS


@pytest.mark.parametrize(
    ("header", "row", "problem"),
    [
        ("modern,fornsvenska", "{2},{1}", "looks like a header"),
        ("avskrift,läsning,modern", "{1},{1},{2}", "looks like a header"),
        ("nr,förr,nu", "{0},{1},{2}", "running numbers"),
        ("", "{0},{1},{2}", "running numbers"),
        ("", "w{0},{1}", "running numbers"),
        ("", "letter,{1},{2}", "columns 2 and 3"),
        ("", "{1},NN,{2}", "columns 1 and 3"),
        ("form,token,modern", "{1},{1},{2}", "'form' and 'token'"),
    ],
)
@pytest.mark.parametrize("read", [read_pairs, read_exceptions])
def test_unclear_columns_are_refused_with_the_fix(write, read, header, row, problem):
    with pytest.raises(HistnormError, match=rf"a\.csv:1: .*{problem}.*; .*'original'"):
        read(write("a.csv", table(header, row)))


@pytest.mark.parametrize(
    "rows",
    [
        "olde\told",
        "&\toch\tnew",
        "modern\tmodern",
        "new\tneu",
        "текст\ttext\tNN\nслово\tslovo\tNN",
        "1\t1\n2\t2",
        '"Hej\t"Hej\ndå"\tdå"',
        '"\t"\n"\t"',
    ],
)
def test_real_first_rows_are_pairs(write, rows):
    expected = [tuple(row.split("\t")[:2]) for row in rows.split("\n")]
    assert list(read_pairs(write("a.tsv", rows))) == expected


def test_the_column_option_chooses_among_tag_columns(write):
    path = write("a.tsv", "id\tform\tupos\txpos\n1\thon\tPRON\tPN\n")
    assert [read_tagged(path, name).tags for name in (None, "xpos")] == [["PRON"], ["PN"]]


@pytest.mark.parametrize("read", [read_tagged, read_morph_table])
@pytest.mark.parametrize(
    "rows",
    [
        "1\thon\tPN\n2\tkom\tVB",
        "tag\tlexeme\nPN\thon\nVB\tkom",
        "word\tklass\nhon\tPN",
        "s\thon\tPN\ns\tkom\tVB\ns\thit\tAB",
    ],
)
def test_unclear_tag_columns_are_refused(write, read, rows):
    with pytest.raises(HistnormError, match=r"a\.tsv:1: .*header that has 'original' and 'tag'"):
        read(write("a.tsv", rows))


@pytest.mark.parametrize("rows", ["word\tNN\nis\tVB", "word\tnoun\nis\tverb", "Tag\tNN\n's\tPOS"])
def test_real_first_rows_are_tagged_words(write, rows):
    assert read_tagged(write("a.tsv", rows)).words == rows.split()[::2]


def test_a_morphological_table_follows_its_header(write):
    path = write("a.csv", "id,tag,word,lemma,tag2\n1,NN,runs,run,VB,VBZ\n")
    assert read_morph_table(path) == {"runs": ["NN", "VB", "VBZ"]}


def test_prose_with_commas_is_no_table(write):
    with pytest.raises(HistnormError, match=r"a\.txt:1: expected two columns"):
        read_pairs(write("a.txt", "Hon kom, och gick.\nHan såg henne, men teg.\n"))


@pytest.mark.parametrize("line", [1, 3])
@pytest.mark.parametrize(
    ("read", "entry"),
    [
        *((read_exceptions, entry) for entry in ["a -> b", "a->b", "a;b", "a,b", "hvad vad"]),
        *((read_lexicon, entry) for entry in ["vad 12", "vad;12", "12 vad"]),
    ],
)
def test_an_entry_without_its_tab_is_refused(write, read, entry, line):
    lines = ["hon", "kom", "hit"]
    lines.insert(line - 1, entry)
    with pytest.raises(HistnormError, match=rf"a\.txt:{line}: expected a word, .* tab"):
        read(write("a.txt", "\n".join(lines)))


def test_tokens_with_punctuation_are_entries(write):
    words = ["1,5", "Kongl.", "H:r", "iunkfro=wen", ";", ",", "&c.", "1745", "B12"]
    path = write("a.txt", "\n".join(words))
    assert list(read_exceptions(path)) == list(read_lexicon(path)) == words


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\t", "_x000A_", "_x000D_\n"])
@pytest.mark.parametrize("header", [("original", "modern"), ("original", "correction")])
def test_a_break_in_a_workbook_cell_is_a_space(tmp_path, header, gap):
    book = openpyxl.Workbook()
    for row in header, ("idag", f"i{gap}dag{gap}"):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_exceptions(tmp_path / "a.xlsx") == {"idag": "i dag"}


@pytest.mark.parametrize(
    ("name", "row"),
    [("a.csv", 'idag,"i\r\ndag"'), ("a.txt", 'idag\t"i\ndag"'), ("a.txt", 'idag\t"i\tdag"')],
)
def test_a_break_in_a_quoted_cell_is_a_space(write, name, row):
    assert read_exceptions(write(name, row)) == {"idag": "i dag"}


@pytest.mark.parametrize("read", [read_exceptions, read_lexicon, read_morph_table])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_word_list_in_another_encoding_is_to_be_saved_as_utf_8(write, read, encoding):
    with pytest.raises(HistnormError, match=r"a\.txt:1: [^;]*; save the file as UTF-8$"):
        read(write("a.txt", "öfver\t1\n".encode(encoding)))


def test_the_encoding_option_leaves_exceptions_alone(cli, write):
    write("a.txt", "öfver".encode("cp1252"))
    cli("train", write("pairs.tsv", "af\tav\n"), "-o", "model", "--method", "lookup")
    options = "--model", "model", "--exceptions", write("mine.tsv", "öfver\töver\n")
    assert cli("normalise", "a.txt", "--encoding", "cp1252", *options).stdout == "över"
