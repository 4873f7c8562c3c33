import signal
import subprocess
from pathlib import Path

import pytest

from histnorm import LookupNormaliser


def inodes():
    """A file that is written again gets a new one."""
    return {path.name: path.stat().st_ino for path in Path("out").glob("[!.]*")}


@pytest.fixture
def redone(cli, model, folder):
    """Run over three files, and give a function that resumes and tells which were written."""
    folder({"in/a.txt": "hvad", "in/b.txt": "af", "in/c.txt": "och", "own.tsv": "af\tåv\n"})
    folder({"model": model.read_bytes()})
    command = "normalise", "in", "-o", "out", "--model", "model", "--exceptions", "own.tsv"
    cli(*command)

    def redone(*options):
        before = inodes()
        cli(*command, "--resume", *options)
        return sorted(name for name, inode in inodes().items() if before.get(name) != inode)

    return redone


def test_finished_files_are_kept_whatever_their_dates_or_the_jobs(redone):
    Path("in/a.txt").touch()
    assert redone() == redone("--jobs", 2) == []


def test_a_changed_input_and_a_missing_or_emptied_output_are_redone(redone, folder, tree):
    folder({"in/a.txt": "Hvad", "out/b.txt": ""})
    assert redone() == ["a.txt", "b.txt"]
    Path("out/c.txt").unlink()
    assert redone() == ["c.txt"]
    assert tree("out") == {"a.txt": "Vad", "b.txt": "åv", "c.txt": "och"}


def test_another_model_or_other_settings_redo_everything(redone, folder):
    LookupNormaliser("sv").fit([("af", "utav")]).save("model")
    assert len(redone()) == 3
    folder({"own.tsv": "af\tav\n"})
    assert len(redone()) == 3
    for options in ("--min-confidence", 0.5), ("--encoding", "cp1252"), ("--from", "tsv"):
        redone()
        assert len(redone(*options)) == 3
        assert redone(*options) == []


def test_a_single_output_is_begun_again(normalise, folder):
    folder({"a.txt": "hvad af", "out.txt": "vad"})
    assert "begun again" in normalise("a.txt", "-o", "out.txt", "--resume").stderr
    assert Path("out.txt").read_text() == "vad av"


def test_a_journal_that_is_cut_anywhere_only_costs_work(redone, tree):
    whole, journal = tree("out", hidden=True), Path("out/.histnorm-journal")
    content = journal.read_bytes()
    for damaged in *(content[:end] for end in range(0, len(content), 37)), b"\xff\n[]\n{}\n1\n":
        journal.write_bytes(damaged)
        redone()
        assert tree("out", hidden=True) == whole


@pytest.mark.parametrize(
    ("stop", "jobs"), [(signal.SIGKILL, 1), (signal.SIGKILL, 2), (signal.SIGTERM, 2)]
)
def test_a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one(
    normalise, model, library, start, wait_for, tree, stop, jobs
):
    normalise("in", "-o", "unbroken")
    command = "histnorm", "normalise", "in", "-o", "out", "--model", model, "--jobs", jobs
    for reached, resume in ("0/001.txt", []), ("2/299.txt", ["--resume"]):
        process = start(*command, *resume, stderr=subprocess.PIPE)
        wait_for(Path("out", reached))
        process.send_signal(stop)
        process.communicate(timeout=60)  # the workers share the pipe, so they have ended too
        assert process.returncode
        assert tree("out").items() < tree("unbroken").items()
    assert "done before" in normalise("in", "-o", "out", "--resume").stderr
    assert tree("out", hidden=True) == tree("unbroken", hidden=True)
