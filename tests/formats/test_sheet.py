import csv
import datetime
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm import HistnormError, read_pairs
from histnorm.formats import sheet
from histnorm.formats.word_lists import read_exceptions

HEADER = "original\tsuggestion\tcount\tconfidence\tcontext\tcorrection\n"
KINDS = "xlsx", "csv", "tsv"
HOSTILE = [
    *"=1+1 +1 -a @SUM(A1) 2:24 1/2 true FALSE sant 007 1e5 1.50 1,5 50% (1) $1 2020-01-02".split(),
    *"ſå oͤ ½ - \" \"a a\"b ' 'tis '=1 '2 #N/A a;=1+1 a,b _x0041_ a\x01b".split(),
    "Jan 2",
]


def changes(words):
    return [sheet.Change(word, word, 3, 0.5, f'{word};=2+2, "[{word}]') for word in words]


def accept_all(path):
    """Copy each suggestion to `correction`, as it stands in the file."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for row in book.active.iter_rows(min_row=2):
            row[5].value = row[1].value
            row[5].data_type = row[1].data_type
        book.save(path)
        return
    separator = "," if path.suffix == ".csv" else "\t"
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = filter(any, csv.reader(file, delimiter=separator))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([header, *([*r[:5], r[1]] for r in rows)])


def workbook(path, *rows):
    book = openpyxl.Workbook()
    for row in HEADER.split(), *rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("kind", KINDS)
@given(words=st.lists(st.text("aå'\"=+-#1:/,;[", min_size=1), unique=True, max_size=6))
def test_words_are_read_back_exactly(tmp_path_factory, kind, words):
    path = tmp_path_factory.mktemp("sheet") / f"a.{kind}"
    sheet.write(path, changes(words := list(dict.fromkeys(words + HOSTILE))))
    assert read_exceptions(path) == {}
    accept_all(path)
    assert read_exceptions(path) == {word: word for word in words}


def test_a_workbook_has_text_cells_and_keeps_what_is_typed_as_text(tmp_path):
    sheet.write(tmp_path / "a.xlsx", changes(["=1+1", "#N/A", "2:24"]))
    page = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [cell.value for cell in page["A"]] == ["original", "=1+1", "#N/A", "2:24"]
    assert {cell.data_type for column in "ABE" for cell in page[column]} == {"s"}
    assert page["F2"].number_format == page.column_dimensions["F"].number_format == "@"
    assert (page["C2"].value, page["D2"].value, page["F2"].value) == (3, 0.5, None)


def test_only_what_a_spreadsheet_would_convert_gets_an_apostrophe(tmp_path):
    sheet.write(tmp_path / "a.tsv", changes(["=1+1", "2:24", "Sant", "'tis", "ſå"]))
    lines = (tmp_path / "a.tsv").read_text("utf-8").splitlines()
    originals = [line.split("\t")[0] for line in lines]
    assert originals == ["\ufefforiginal", "'=1+1", "'2:24", "'Sant", "'tis", "ſå"]


@pytest.mark.libreoffice
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("saved_as", KINDS)
def test_a_round_trip_through_libreoffice_changes_no_word(tmp_path, kind, saved_as):
    """Text is opened in a Swedish locale, with the detection of dates and formulas turned on."""
    sheet.write(path := tmp_path / f"a.{kind}", changes(HOSTILE))
    separators = {"csv": "44/59/9", "tsv": "9"}.get(kind)
    opening = [f"--infilter=CSV:{separators},34,76,1,,1053,false,true"] if separators else []
    separator = {"csv": 44, "tsv": 9}.get(saved_as)
    saving = f":Text - txt - csv (StarCalc):{separator},34,76" if separator else ""
    profile = f"-env:UserInstallation={(tmp_path.parent / 'libreoffice').as_uri()}"
    command = "soffice", profile, "--headless", *opening, "--convert-to", saved_as + saving
    subprocess.run([*command, "--outdir", tmp_path / "saved", path], check=True, timeout=120)
    saved = tmp_path / "saved" / f"a.{saved_as}"
    sheet.check_writable(saved)
    accept_all(saved)
    assert read_exceptions(saved) == {word: word for word in HOSTILE}


def test_only_filled_rows_count_wherever_they_stand(write):
    rows = (
        "correction;note;Original\n;;af\nvad;;hvad\n;;\nqvist;a name;Qvist\nHaus;;hauß\nvad;;hvad\n"
    )
    pairs = read_pairs(path := write("a.csv", rows))
    assert not list(pairs)
    expected = {"hvad": "vad", "Qvist": "Qvist", "hauß": "Haus"}
    assert pairs.corrections == read_exceptions(path) == expected


def test_pairs_with_a_column_named_correction_stay_pairs(write):
    assert list(read_pairs(write("a.tsv", "original\tmodern\tcorrection\naf\tav\n"))) == [
        ("af", "av")
    ]


def test_a_number_typed_into_a_workbook_is_read_as_typed(tmp_path):
    assert read_exceptions(workbook(tmp_path / "a.xlsx", ["ij", "ij", 1, 1, "", 2])) == {"ij": "2"}


@pytest.mark.parametrize("value", [datetime.time(2, 24), datetime.datetime(2020, 1, 2), "#NAME?"])
def test_a_correction_that_was_converted_is_refused(tmp_path, value):
    with pytest.raises(HistnormError, match=r"a.xlsx:2: the spreadsheet has turned a word into"):
        read_exceptions(workbook(tmp_path / "a.xlsx", ["af", "av", 1, 1, "", value]))


@pytest.mark.parametrize("read", [read_pairs, read_exceptions])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "af\t\t\t\t\tav\naf\t\t\t\t\tutav\n", "a.tsv:3: .* but to 'av' in row 2"),
        (HEADER + "\t\t\t\t\tav\naf\n", "a.tsv:2: the correction 'av' has no original"),
        ("af\tav\t3\t0,5\t[af] en\tutav\n" + HEADER, "a.tsv:1: .* must begin with its header"),
        ("af\tav\t3\t1\t[af] en\n", "a.tsv:1: .* must begin with its header"),
        ("original\tsuggestion\naf\tav\n", "a.tsv:1: no column is named 'correction'"),
    ],
)
def test_a_muddled_sheet_is_refused(write, read, content, message):
    with pytest.raises(HistnormError, match=message):
        read(write("a.tsv", content))


def test_a_sheet_that_was_filled_in_during_the_run_is_kept(write):
    path = write("a.tsv", filled := HEADER + "af\t\t\t\t\tav\n")
    sheet.write(path, changes(["hvad"]))
    assert path.read_text() == filled
    assert "hvad" in path.with_name("a-2.tsv").read_text("utf-8")


def test_a_file_that_windows_has_locked_is_told(write, monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = write("a.tsv", HEADER)
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(HistnormError, match="locked or read-only; close it"):
        sheet.check_writable(path)


def test_rows_beyond_a_workbook_are_left_out_with_a_warning(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(sheet.cells, "WORKBOOK_ROWS", 3)
    monkeypatch.setattr(sheet.log, "handlers", [caplog.handler])
    sheet.write(tmp_path / "a.xlsx", changes("abc"))
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active.max_row == 3
    assert "cannot hold all 3 rows" in caplog.text


FULL_DISK = """
import resource, sys
from pathlib import Path
from histnorm import HistnormError
from histnorm.formats import sheet

name, rows, limit = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
try:
    sheet.write(Path(name), [sheet.Change(f"w{n}", "v", 1, 0.5, "[w]") for n in range(rows)])
except HistnormError as error:
    sys.exit(str(error))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    ("name", "rows", "limit"),
    [
        ("a.xlsx", 1, 3000),  # only the workbook is too large
        ("a.xlsx", 1, 100),  # the temporary file fails as it is closed
        ("a.xlsx", 2000, 50_000),  # the temporary file fails among the rows
        ("a.csv", 2000, 100),
    ],
)
def test_a_full_disk_gives_one_line_and_leaves_nothing(tmp_path, name, rows, limit):
    result = subprocess.run(
        [sys.executable, "-B", "-c", FULL_DISK, tmp_path / name, str(rows), str(limit)],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.stderr.startswith(f"{tmp_path / name}: ") and result.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())
