import json
import os
import subprocess
from pathlib import Path

import pytest

from histnorm.formats import html

EXAMPLES = Path(__file__).parents[2] / "examples"
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>{}</p></body></text></TEI>'


def test_a_folder_is_mirrored_with_each_file_in_its_own_format(normalise, folder, tree):
    folder({"in/a.txt": "Hvad", "in/b/c/d.tsv": "af\n", "in/e.xml": TEI.format("af")})
    folder({"in/empty.txt": "", "in/.hidden": b"\0", "in/.git/config": "af"})
    normalise("in", "-o", "out/new")
    assert tree("out/new") == {
        "a.txt": "Vad",
        "b/c/d.tsv": "af\tav\n",
        "e.xml": TEI.format('<w norm="av" resp="#histnorm">af</w>'),
        "empty.txt": "",
    }


def test_several_arguments_keep_what_tells_them_apart(normalise, folder, tree):
    folder({"x/a/1.txt": "hvad", "x/b/1.txt": "af"})
    normalise("x/a", "x/b", "-o", "folders")
    normalise("x/a/1.txt", "x/b/1.txt", "-o", "files/")
    normalise("x/a/1.txt", "-o", "one/")
    assert tree("folders") == tree("files") == {"a/1.txt": "vad", "b/1.txt": "av"}
    assert tree("one") == {"1.txt": "vad"}


def test_another_format_gets_its_own_ending(cli, folder, tree):
    folder({"in/a.txt": "Vi såg", "in/1784.01": "Vi", "in/b.xml": TEI.format("Vi")})
    cli("train-tagger", EXAMPLES / "tagging/modern.tsv", "-o", "tagger")
    cli("tag", "in", "-o", "out", "--tagger", "tagger", "--method", "none")
    assert sorted(tree("out")) == ["1784.01.tsv", "a.tsv", "b.xml"]
    assert tree("out")["a.tsv"] == "Vi\tVi\tPRON\nsåg\tsåg\tVERB\n\n"


def test_two_inputs_never_share_an_output(normalise, folder, tree):
    folder({"in/a.txt": "hvad", "in/a.xml": TEI.format("af")})
    result = normalise("in", "-o", "out", "--to", "tsv", fail=True)
    assert "a.xml: out/a.tsv is already the output of in/a.txt" in result.stderr
    assert tree("out") == {"a.tsv": "hvad\tvad\n\n"}


def test_bad_files_are_named_and_the_rest_go_on(normalise, folder, tree, tmp_path):
    late = b"hvad\n" * 150_000 + b"\xff"
    folder({"in/a.txt": late, "in/b.xml": "<TEI><p>", "in/c.png": b"\x89PNG", "in/z.txt": "af"})
    (tmp_path / "in/gone.txt").symlink_to("nowhere")
    messages = normalise("in", "-o", "out", fail=True).stderr
    for named in "a.txt:150001: not valid", "b.xml:1: XML", "c.png: this is an image", "gone.txt":
        assert named in messages
    assert messages.endswith("4 of 5 files failed\n")
    assert sorted(tree("out", hidden=True)) == [".histnorm-journal", "z.txt"]


def test_include_chooses_files_by_name(normalise, folder, tree):
    folder({"in/a.txt": "af", "in/b/a.png": b"\x89PNG", "in/b/a.txt": "af"})
    normalise("in", "-o", "out", "--include", "*.txt")
    assert tree("out") == {"a.txt": "av", "b/a.txt": "av"}
    assert "matches" in normalise("in", "-o", "out", "--include", "*.xml", fail=True).stderr


def test_links_are_followed_but_not_in_circles_or_into_the_output(normalise, folder, tree):
    folder({"in/a.txt": "af", "elsewhere/b.txt": "hvad"})
    Path("in/link").symlink_to("../elsewhere")
    Path("in/circle").symlink_to(".")
    os.mkfifo("in/pipe")
    for _ in range(2):
        normalise("in", "-o", "in/out")
    assert tree("in/out") == {"a.txt": "av", "link/b.txt": "vad"}


def test_no_input_is_overwritten(normalise, folder, tree):
    files = {"a.txt": "af", "in/a.txt": "hvad"}
    folder({f"in/{name}": text for name, text in files.items()})
    for arguments in ("in", "-o", "in"), ("in/a.txt", "-o", "in"), ("in", "-o", "."):
        assert "also an input" in normalise(*arguments, fail=True).stderr
    assert tree("in") == files


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in"], "with -o FOLDER"),
        (["in", "-o", "in/a.txt"], "this is a file"),
        (["in", "-o", "file"], "this is a file"),
        (["-o", "out/"], "only files"),
        (["in/a.txt", "--resume"], "--resume needs -o"),
        (["in/a.txt", "--jobs", 0], "--jobs"),
        (["in/a.txt", "--jobs", 2, "--scheduler", "x"], "does not apply"),
        (["in/a.txt", "--lang", "de,fr"], "only lev"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(normalise, folder, arguments, message):
    folder({"in/a.txt": "af", "file": ""})
    assert message in normalise(*arguments, fail=True).stderr


def test_a_file_name_need_not_be_unicode(normalise, folder, tree):
    name = os.fsdecode(b"\xe5r")
    folder({f"in/{name}.txt": "af"})
    normalise("in", "-o", "out", "--to", "jsonl")
    assert json.loads(tree("out")[f"{name}.jsonl"])["file"] == f"in/{name}.txt"


def test_standard_output_goes_on_after_a_bad_file_but_a_file_is_all_or_nothing(normalise, folder):
    folder({"in/a.txt": "af\n", "in/b.txt": b"\xff", "in/c.txt": "hvad\n"})
    assert normalise("in", "-o", "-", fail=True).stdout == "av\nvad\n"
    normalise("in/a.txt", "in/b.txt", "-o", "all.txt", fail=True)
    assert not Path("all.txt").exists()


def test_xml_documents_are_not_run_together(normalise, folder):
    folder({"a.xml": TEI.format("af"), "b.xml": TEI.format("hvad")})
    result = normalise("a.xml", "b.xml", fail=True)
    assert not result.stdout
    assert "give a folder" in result.stderr
    assert normalise("a.xml", "b.xml", "--to", "tsv").stdout == "af\tav\n\nhvad\tvad\n\n"


def test_head_and_tail_go_once_around_each_output(normalise, folder, tree):
    folder({"in/a.txt": "och\n" * 150_000, "in/b.txt": "af", "in/c.txt": ""})
    normalise("in", "-o", "out", "--to", "html")
    joined = normalise("in", "-o", "-", "--to", "html").stdout
    for page in joined, *tree("out").values(), normalise("--to", "html", input="").stdout:
        assert page.startswith(html.HEAD) and page.endswith(html.TAIL)
        assert page.count(html.HEAD) == page.count(html.TAIL) == 1


@pytest.mark.parametrize(("stream", "name"), [(0, "input"), (1, "output")])
def test_a_closed_stream_is_told_in_one_line(start, stream, name):
    process = start(
        "histnorm", "normalise", preexec_fn=lambda: os.close(stream), stderr=subprocess.PIPE
    )
    (line,) = process.communicate()[1].decode().splitlines()
    assert process.returncode and f"standard {name} is closed" in line


def test_a_terminal_gets_a_progress_bar_that_makes_way(start, model, folder, monkeypatch):
    folder({"in/a.txt": "af", "in/b.txt": b"\xff"})
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    process = start("histnorm", "normalise", "in", "-o", "out", "--model", model, stderr=terminal)
    process.wait()
    shown = os.read(screen, 1 << 16)
    assert b"100%" in shown and b"\r\x1b[2Khistnorm: in/b.txt" in shown
    os.close(screen), os.close(terminal)


def test_a_method_that_learns_from_its_input_passes_over_a_bad_file(cli, folder, tree):
    text = (EXAMPLES / "gml-letter.txt").read_text("utf-8")
    folder({"in/a.txt": text, "in/b.txt": b"\xff"})
    cli("normalise", "in", "-o", "out", "--method", "proxinette", fail=True)
    assert tree("out") == {"a.txt": cli("normalise", "--method", "proxinette", input=text).stdout}
