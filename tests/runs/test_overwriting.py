"""Nobody's work is replaced without --force."""

import os
from pathlib import Path

import openpyxl
import pytest

from histnorm import HistnormError, LookupNormaliser

PAIRS = "hvad\tvad\n"
SHEET = "original;suggestion;count;confidence;context;correction\naf;av;1;1;[af];utav\n"


@pytest.fixture
def refused_then_forced(cli):
    """The command names the file and leaves it as it is, and with --force replaces it."""

    def check(name, *command):
        before = Path(name).read_bytes()
        messages = cli(*command, fail=True).stderr
        assert f"{name}: " in messages and "--force" in messages
        assert Path(name).read_bytes() == before
        cli(*command, "--force")
        assert Path(name).read_bytes() != before

    return check


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.tsv", "train --method lookup -o a.tsv b.tsv"),
        ("a.tsv", "train-tagger -o a.tsv b.tsv"),
        ("a.tsv", "compare --train b.tsv --test b.tsv --methods lookup --report a.tsv"),
        ("sheet.csv", "train --method lookup b.tsv -o sheet.csv"),
        ("sheet.csv", "normalise c/a.txt --model m -o sheet.csv"),
        ("other", "normalise c/a.txt --model m -o other"),
        ("scan.pdf", "normalise c/a.txt --model m -o scan.pdf"),
        ("a.tsv", "normalise c/a.txt --model m --changes a.tsv"),
        ("c/a.txt", "normalise c/a.txt --model m -o c/a.txt"),
        ("c/1850/a.txt", "normalise c --model m -o c/1850"),
        ("out/a.txt", "normalise c/a.txt --model m -o out/"),
    ],
)
def test_a_source_or_another_kind_of_file_is_kept(
    refused_then_forced, folder, model, name, command
):
    folder({"a.tsv": PAIRS, "b.tsv": PAIRS, "sheet.csv": SHEET, "scan.pdf": "%PDF-1.7"})
    folder({"m": model.read_bytes(), "other": model.read_bytes(), "out/a.txt": model.read_bytes()})
    folder({"c/a.txt": "hvad", "c/1850/a.txt": "af"})
    refused_then_forced(name, *command.split())


def test_a_file_of_the_same_kind_is_replaced(cli, normalise, folder):
    folder({"a.tsv": PAIRS, "a.txt": "af", "out.txt": b"\xe5r", "empty": ""})
    for _ in range(2):
        cli("train", "a.tsv", "--method", "lookup", "-o", "empty")
        normalise("a.txt", "-o", "out.txt", "--changes", "sheet.xlsx")
    assert Path("out.txt").read_text() == "av"


def test_a_source_that_is_added_to_an_output_folder_among_the_sources_is_kept(normalise, folder):
    folder({"c/a.txt": "hvad"})
    normalise("c", "-o", "c/out")
    folder({"c/b.txt": "hvad", "c/out/b.txt": "af"})
    assert "c/out/b.txt: this lies among" in normalise("c", "-o", "c/out", fail=True).stderr
    assert Path("c/out/b.txt").read_text() == "af"


@pytest.mark.parametrize(
    "again", ["in -o out", "in -o out --resume", "in/b -o out/b", "in/b/a.txt -o out/b/a.txt"]
)
def test_an_output_that_was_corrected_is_kept(refused_then_forced, normalise, model, folder, again):
    folder({"in/b/a.txt": "hvad"})
    normalise("in", "-o", "out")
    folder({"out/b/a.txt": "vad!"})
    refused_then_forced("out/b/a.txt", "normalise", "--model", model, *again.split())


def test_an_output_that_histnorm_itself_has_replaced_is_not_taken_for_edited(normalise, folder):
    folder({"in/a.txt": "hvad", "other.txt": "af"})
    for source, output in ("in", "out"), ("other.txt", "out/a.txt"), ("in", "out"):
        normalise(source, "-o", output)
    assert Path("out/a.txt").read_text() == "vad"


def test_a_run_that_dies_as_it_replaces_an_output_does_not_make_it_look_edited(
    normalise, folder, monkeypatch
):
    folder({"in/a.txt": "hvad"})
    normalise("in", "-o", "out")
    folder({"in/a.txt": "af"})
    with monkeypatch.context() as patch:
        patch.setattr("histnorm.runs.journal.Journal.confirm", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            normalise("in", "-o", "out")
    normalise("in", "-o", "out", "--resume")
    assert Path("out/a.txt").read_text() == "av"


@pytest.mark.parametrize("edit", ["suggestion", "worksheet", "worksheet, and no journal"])
def test_an_edited_workbook_is_kept(refused_then_forced, cli, model, write, edit):
    command = "normalise", write("a.txt", "af"), "--model", model, "--changes", "s.xlsx"
    cli(*command)
    book = openpyxl.load_workbook("s.xlsx")
    (book.active if edit == "suggestion" else book.create_sheet())["B2"] = "utav"
    book.save("s.xlsx")
    if "no journal" in edit:
        Path(".histnorm-journal").unlink()
    refused_then_forced("s.xlsx", *command)


def test_an_edited_suggestion_in_a_text_sheet_is_kept(refused_then_forced, cli, model, write):
    command = "normalise", write("a.txt", "af"), "--model", model, "--changes", "s.csv"
    cli(*command)
    write("s.csv", Path("s.csv").read_bytes().replace(b'"av"', b'"utav"'))
    refused_then_forced("s.csv", *command)


def test_saving_in_python_keeps_what_is_no_model(write):
    model, path = LookupNormaliser().fit([("af", "av")]), write("pairs.tsv", PAIRS)
    with pytest.raises(HistnormError, match=r"pairs\.tsv: this is not a model"):
        model.save(path)
    assert path.read_text() == PAIRS
    model.save(path, force=True)
    assert path.read_bytes().startswith(b"PK")


def test_files_are_told_apart_where_all_inodes_are_zero(normalise, folder, tree, monkeypatch):
    folder({"in/a.txt": "hvad", "in/b/c.txt": "af", "out/a.txt": "earlier"})
    stat = os.stat

    def without_inode(*arguments, **how):
        mode, _, *others = stat(*arguments, **how)
        return os.stat_result((mode, 0, *others))

    monkeypatch.setattr(os, "stat", without_inode)
    normalise("in", "-o", "out")
    assert tree("out") == {"a.txt": "vad", "b/c.txt": "av"}
    assert "also an input" in normalise("in/a.txt", "-o", "in/b/../a.txt", fail=True).stderr
