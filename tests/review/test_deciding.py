import json
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from histnorm import HistnormError
from tests.formats.test_tei import tei

TEXT = "Hvar ähr du, hvar ähr han til baka i dag?"


def normalised(cli, *more, name="in.txt"):
    return cli("normalise", name, "--model", "model", "--decisions", "d.jsonl", *more)


def test_one_occurrence_outranks_all_and_the_source_stays(editor, cli):
    review = editor(TEXT)
    review.decide(5, "var")
    review.decide(1, "ära", everywhere=True)
    review.decide(9, "idag", pair=True)
    review.decide(7, "til baka", pair=True)
    expected = "Var ära du, var var han til baka idag?"
    assert review.shown() == review.export() == normalised(cli).stdout == expected
    assert Path("in.txt").read_text("utf-8") == TEXT


def test_a_sentences_capital_does_not_narrow_a_decision_for_all(editor):
    review = editor("Hvar ähr hvar, HVAR och Hvar.")
    lines = review.post("concordance", review.request(0, "Vart")).json["lines"]
    assert [(line["word"], line["now"]) for line in lines][:2] == [("Hvar", "Var"), ("hvar", "var")]
    review.decide(0, "Vart", everywhere=True)
    review.decide(6, "Hvar", everywhere=True)
    assert review.export() == "Hvar är vart, HVAR och Hvar."


ACTIONS = st.tuples(
    st.integers(0, 10), st.sampled_from(["x", "y z", None]), st.booleans(), st.booleans()
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(ACTIONS, max_size=8))
@example([(9, "x", True, False), (3, "x", False, False)])
def test_the_page_the_export_and_a_restart_always_agree(editor, actions):
    Path("d.jsonl").unlink(missing_ok=True)
    review = editor("a a a til baka a b til baka b a a")
    for token, form, pair, everywhere in actions:
        review.decide(token, form, pair, everywhere) if form else review.post("undo")
    assert review.shown() == review.export() == editor().shown()


def test_undo_works_after_a_restart_and_in_a_second_review(editor):
    first = editor(TEXT)
    first.decide(1, "a")
    first.decide(1, "b")
    assert editor().post("undo").json["undone"] == ["ähr → b"]
    assert first.shown().startswith("Var a du")
    assert first.post("undo").json["token"] == 1
    assert editor().shown().startswith("Var är du")
    assert first.post("undo").json["undone"] == []


def test_a_line_that_was_cut_off_is_void_and_does_no_harm(editor):
    editor(TEXT).decide(1, "a")
    whole = Path("d.jsonl").read_bytes()
    Path("d.jsonl").write_bytes(whole + whole[: whole.index("ä".encode()) + 1])
    editor().decide(2, "b")
    assert [json.loads(line)["form"] for line in Path("d.jsonl").read_bytes().splitlines()] == [
        "a",
        "b",
    ]


def test_a_file_that_an_editor_has_saved_is_read_and_added_to(editor, write):
    line = '{"word": "du", "form": "ni", "everywhere": true}'
    write("d.jsonl", f"\ufeff\r\n{line}".replace("\r\n", "", 1) + "\r\n\r\n" + line)
    editor(TEXT).decide(1, "a")
    assert editor().shown().startswith("Var a ni")


@pytest.mark.parametrize(
    "content", ["Ordinary text", "[1]", '{"word": "a"}', '{"word": "a", "form": "b\\n"}']
)
def test_another_kind_of_file_is_refused_and_not_touched(editor, write, content):
    path = write("d.jsonl", content)
    with pytest.raises(HistnormError, match=r"d\.jsonl:1: not a decision"):
        editor(TEXT)
    assert path.read_text() == content


def test_no_output_replaces_the_decisions(editor, cli):
    editor(TEXT).decide(1, "a")
    refused = cli("normalise", "in.txt", "--model", "model", "-o", "d.jsonl", fail=True)
    assert "a file of decisions" in refused.stderr


def test_after_an_edit_decisions_find_their_words_or_are_listed(editor, cli):
    kept, gone = "Den gamle mannen ähr trött och sover. ", "Ingen vet om flickan ähr hemma i kväll."
    review = editor(kept + gone)
    review.decide(3, "var")
    review.decide(12, "blir")
    edited = editor("Nytt ähr\ndetta. " + kept.replace("sover", "går") + "Han ähr här.")
    assert edited.shown() == "Nytt är detta. Den gamle mannen var trött och går. Han är här."
    (lost,) = edited.post("decide").json["lost"]
    assert lost == "in.txt, line 1: Ingen vet om flickan [ähr → blir] hemma i kväll ."
    assert lost in normalised(cli).stderr


@pytest.mark.parametrize("to", ["", "text", "tsv", "conllu", "vrt", "jsonl", "html"])
def test_an_export_has_the_bytes_of_the_command(editor, cli, to):
    review = editor(tei(f"<p>{TEXT}</p>"), "in.xml")
    review.decide(1, "ära")
    assert "ära" in review.export(to)
    assert review.export(to) == normalised(cli, *["--to", to] * bool(to), name="in.xml").stdout


@pytest.mark.parametrize("choice", [False, True])
def test_tei_marks_the_editors_forms_and_a_later_run_keeps_them(editor, cli, write, choice):
    text = '<p>af ähr hvar <w norm="en">een</w> <foreign>af</foreign></p>'
    review = editor(tei(text).replace("<title>", "<fileDesc/><title>"), "in.xml", choice=choice)
    for token, form in (1, "ära"), (2, "hvar"), (3, "ett"):
        review.decide(token, form)
    assert "the source file fixes" in review.decide(4, "av", status=409)["error"]
    output = review.export()
    assert (output.count('resp="#editor-review"'), output.count('id="editor-review"')) == (3, 1)
    again = cli("normalise", write("out.xml", output), "--model", "model", "--to", "text")
    assert again.stdout == "av ära hvar ett af\n"


def test_a_decision_replaces_a_modern_form_in_conllu(editor):
    rows = "1\taf" + "\t_" * 7 + "\tModernForm=avv\n2\taf" + "\t_" * 8 + "\n\n"
    review = editor(rows, "in.conllu")
    review.decide(0, "af")
    assert review.export().count("\tModernForm=af\n") == 1


def test_a_folder_is_exported_as_an_archive_or_to_the_output(editor, write, tmp_path):
    (tmp_path / "old").mkdir()
    for name in "ab":
        write(f"old/{name}.txt", "nu ähr")
    editor(name="old").decide(3, "ära")
    archive = zipfile.ZipFile(BytesIO(editor(name="old").post("export", "").data))
    texts = {name: archive.read(name).decode() for name in archive.namelist() if name[-1] != "/"}
    assert texts == {"modern/a.txt": "nu är", "modern/b.txt": "nu ära"}
    editor(name="old", output="new", jobs=1).post("export", "", 204)
    assert Path("new/b.txt").read_text("utf-8") == "nu ära"


def test_the_queue_has_the_likeliest_errors_first_and_shrinks(editor):
    review = editor("af hvar ähr nu ähr ähr")
    state = review.post("decide").json
    assert [(entry["word"], entry["places"]) for entry in state["queue"]][:2] == [
        ("ähr", 3),
        ("hvar", 1),
    ]
    after = review.decide(2, "är", everywhere=True)
    assert after["queue"][0]["word"] == "hvar"
    assert after["progress"]["percent"] > 50 > state["progress"]["percent"]


@pytest.mark.parametrize(
    ("token", "form", "pair"),
    [(99, "a", False), (-1, "a", False), (0, " ", False), (0, "\0", False), (1, "a", True)],
)
def test_a_request_that_cannot_be_met_saves_nothing(editor, token, form, pair):
    assert editor("nu af\n\nhvar").decide(token, form, pair, status=409)["error"]
    assert not Path("d.jsonl").read_bytes()


def test_undo_leaves_the_decisions_on_other_files(editor):
    editor("nu ähr", "a.txt").decide(1, "ära")
    assert editor("ähr", "b.txt").post("undo").json["undone"] == []
    assert editor(name="a.txt").shown() == "nu ära"


def test_an_export_says_where_it_is_not_what_the_page_shows(editor, write, tmp_path):
    (tmp_path / "old").mkdir()
    write("old/a.txt", "nu")
    review = editor(name="old", output="new")
    assert review.post("export", "", 204).headers["X-Warning"] == ""
    write("old/a.txt", "nu ähr")
    assert "has%20changed" in review.post("export", "tsv").headers["X-Warning"]
    write("new/a.txt", "my own work")
    assert "has%20been%20edited" in review.post("export", "", 204).headers["X-Warning"]
