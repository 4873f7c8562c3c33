"""`--changes`: what the sheet has, and that every way of running gives the same one."""

import csv
from pathlib import Path

import pytest

from histnorm import Candidate, HMMTagger, LookupNormaliser
from histnorm.normalisers.variety import Variety
from histnorm.review.ranking import ranked_changes
from histnorm.review.tally import Tally
from histnorm.text.batch import Batch

HEADER = "original\tsuggestion\tcount\tconfidence\tcontext\tcorrection\n"


def rows(path="sheet.tsv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row["original"]: row for row in csv.DictReader(file, delimiter="\t")}


@pytest.fixture
def changes(cli):
    def changes(text, *options):
        cli("normalise", "--changes", "sheet.tsv", *options, input=text)
        return rows()

    return changes


def test_each_changed_word_has_one_row_in_all_its_cases(changes):
    found = changes("Hvad skrifver\nhon, och hvad? HVAD! 17. Qvinnan.", "--lang", "sv")
    assert found.keys() == {"hvad", "skrifver", "Qvinnan"}
    assert float(found["hvad"].pop("confidence")) > 0.9
    assert found["hvad"] == {
        "original": "hvad",
        "suggestion": "vad",
        "count": "3",
        "context": "Hvad skrifver hon, och [hvad]? HVAD! 17. Qvinnan.",
        "correction": "",
    }


def test_mere_letter_shapes_get_no_row(changes):
    assert changes("Wenn ſie ſchoͤn iſt, ſey ſie es.", "--lang", "de").keys() == {"ſey"}


def test_a_modern_or_empty_text_has_no_rows(changes):
    assert not changes("Vad skriver kvinnan till Zlatko om blorkarna?", "--lang", "sv")
    assert not changes("", "--lang", "sv")
    assert Path("sheet.tsv").read_text("utf-8-sig") == HEADER


def test_frequent_and_doubtful_words_come_first(changes):
    text = "hvad " * 4 + "qvinnan " + "blorkom " * 4 + "snorfelz "
    order = list(changes(text, "--lang", "sv", "--period", "1850"))
    assert order[:2] == ["blorkom", "snorfelz"]
    assert set(order[2:]) == {"hvad", "qvinnan"}


def test_settled_words_come_last_and_only_if_they_were_changed(changes, write, model):
    own = write("own.tsv", "brefvet\tbrevet\nblork\n")
    found = changes("brefvet blork " * 9 + "af", "--model", model, "--exceptions", own)
    assert list(found) == ["af", "brefvet"]


def test_a_change_that_was_held_back_is_doubtful(changes, model):
    (row,) = changes("af", "--model", model, "--min-confidence", 0.99).values()
    assert row["suggestion"] == "af"


def test_a_join_is_one_row(changes):
    pairs = [("zu ſammen", "zusammen"), ("vnd", "und"), ("ſammen", "samen")]
    LookupNormaliser("de").fit(pairs).save("joins")
    found = changes("vnd zu ſammen vnd", "--model", "joins")
    assert found["zu ſammen"]["suggestion"] == "zusammen"
    assert found["zu ſammen"]["context"] == "vnd [zu ſammen] vnd"
    assert "ſammen" not in found


def test_other_forms_are_shown_and_a_protected_name_has_its_own_row():
    forms = [("the", "de")] * 3 + [("the", "det"), ("qvist", "kvist"), ("Qvist", "Qvist")]
    batch = Batch([word for word, _ in forms], readings=[(Candidate(f, 0.8),) for _, f in forms])
    found = ranked_changes(Tally.of(batch, Variety()), LookupNormaliser())
    assert found[0] == ("the", "de", 4, 0.6, "[the] the the the qvist Qvist (also det ×1)")
    assert [row[:2] for row in found[1:]] == [("qvist", "kvist"), ("Qvist", "Qvist")]


def test_tag_writes_the_same_sheet_but_needs_a_normaliser(cli, changes, model):
    HMMTagger().fit([[("vad", "PN"), ("av", "PP")]]).save("tagger")
    command = "tag", "--tagger", "tagger", "--changes", "tagged.tsv"
    cli(*command, "--model", model, input="hvad af")
    assert rows("tagged.tsv") == changes("hvad af", "--model", model)
    assert "needs a normaliser" in cli(*command, "--method", "none", input="af", fail=True).stderr


def test_jobs_and_resuming_give_the_same_sheet(normalise, library):
    normalise("in", "-o", "out", "--changes", "out/sheet.tsv")
    expected = Path("out/sheet.tsv").read_bytes()
    texts = "".join(path.read_text() + " " for path in Path("in").rglob("*.txt"))
    assert int(rows("out/sheet.tsv")["hvad"]["count"]) == texts.lower().split().count("hvad")

    normalise("in", "-o", "other", "--jobs", 2, "--changes", "jobs.tsv")
    Path("out/0/000.txt").unlink()
    resumed = normalise("in", "-o", "out", "--resume", "--changes", "resumed.tsv")
    assert "done before: 500 files" in resumed.stderr
    assert Path("jobs.tsv").read_bytes() == Path("resumed.tsv").read_bytes() == expected


def test_a_file_that_fails_halfway_is_not_in_the_sheet(normalise, folder):
    folder({"in/good.txt": "af", "in/bad.txt": b"hvad hvad.\n" * 60_000 + b"\xff"})
    normalise("in", "-o", "out", "--changes", "sheet.tsv", fail=True)
    assert list(rows()) == ["af"]


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"s.tsv": HEADER + "af\t\t\t\t\tav\n"}, ["s.tsv"], "this sheet has corrections"),
        ({"s.tsv": HEADER + "af\t\t\t\t\t\ta note\n"}, ["s.tsv"], "has been edited"),
        ({"s.tsv": "af\tav\n"}, ["s.tsv"], "cannot be read as a correction sheet"),
        ({"s.xlsx": "damaged"}, ["s.xlsx"], "cannot be read as a correction sheet"),
        ({"s.tsv": HEADER}, ["s.tsv", "--exceptions", "s.tsv"], "also an input"),
        ({"~$s.xlsx": ""}, ["s.xlsx"], "open in Excel"),
        ({".~lock.s.csv#": ""}, ["s.csv"], "open in LibreOffice"),
        ({}, ["s.ods"], "must end in .xlsx, .csv or .tsv"),
        ({}, ["missing/s.csv"], "missing/s.csv: No such file"),
        ({}, ["out.tsv"], "also the output"),
    ],
)
def test_a_sheet_that_cannot_be_written_stops_the_run_before_it_begins(
    normalise, folder, tree, files, options, message
):
    folder(files)
    result = normalise("-o", "out.tsv", "--changes", *options, input="af", fail=True)
    assert message in result.stderr
    assert tree(".", hidden=True) == files


def test_an_empty_sheet_changes_nothing_and_of_two_sheets_the_later_wins(normalise, folder):
    folder(
        {"0.tsv": HEADER + "af\tx\n", "1.tsv": HEADER + "af\t\t\t\t\tutav\nhvad\t\t\t\t\thvad\n"}
    )
    folder({"2.tsv": HEADER + "af\t\t\t\t\tåv\n"})
    result = normalise("--exceptions", "0.tsv", input="Hvad af")
    assert (result.stdout, "nothing is written" in result.stderr) == ("Vad av", True)
    both = "--exceptions", "1.tsv", "--exceptions", "2.tsv"
    assert normalise(*both, input="Hvad af").stdout == "Hvad åv"
