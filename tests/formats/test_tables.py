import openpyxl
import pytest

from histnorm import HistnormError, read_pairs
from histnorm.formats import tables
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
        (read_lexicon, "a.tsv", "a\t1\nb\tmany\n", "a.tsv:2: expected a word"),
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
