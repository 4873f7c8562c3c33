"""A real scheduler and real workers, on loopback."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

extras = pytest.mark.extras
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def scheduler(start, wait_for, tmp_path):
    file = tmp_path / "scheduler.json"
    options = "--port", 0, "--scheduler-file", file, *LOCAL
    process = start("distributed.cli.dask_scheduler", *options, stderr=subprocess.DEVNULL)

    def address():
        with suppress(OSError, ValueError):
            return json.loads(file.read_text())["address"]

    wait_for(address)
    process.address = address()
    return process


@pytest.fixture
def worker(start, scheduler, tmp_path):
    """Start a worker in a folder where it sees none of the files, with its log in a file."""
    (elsewhere := tmp_path / "elsewhere").mkdir()

    def worker(name):
        options = scheduler.address, "--no-nanny", "--nthreads", 2, *LOCAL
        with (tmp_path / f"{name}.log").open("w") as log:
            return start("distributed.cli.dask_worker", *options, cwd=elsewhere, stderr=log)

    return worker


@extras
def test_a_cluster_writes_the_same_bytes_though_its_only_worker_is_killed(
    normalise, model, library, scheduler, worker, start, wait_for, tree
):
    normalise("in", "-o", "alone", "--to", "conllu")
    first = worker("first")
    options = "--model", model, "--to", "conllu", "--scheduler", scheduler.address
    run = start("histnorm", "normalise", "in", "-o", "out", *options)
    wait_for(Path("out/0/000.conllu"))
    first.kill()
    worker("second"), worker("third")
    assert run.poll() is None
    assert not run.wait(120)
    assert tree("out", hidden=True) == tree("alone", hidden=True)

    logs = [Path(f"{name}.log").read_text() for name in ("first", "second", "third")]
    given = [log.count("Starting Worker plugin histnorm") for log in logs]
    assert given[0] == max(given[1:]) == 1
    assert given[1:] == [log.count("Removing Worker plugin histnorm") for log in logs[1:]]

    book = "in/2/book.txt"
    shared = normalise(book, "--scheduler", scheduler.address, "--changes", "shared.tsv")
    assert shared.stdout == normalise(book, "--changes", "alone.tsv").stdout
    assert Path("shared.tsv").read_bytes() == Path("alone.tsv").read_bytes()


@extras
def test_a_killed_run_is_resumed_and_its_model_is_taken_off_the_cluster(
    normalise, model, library, scheduler, worker, start, wait_for, tree
):
    normalise("in", "-o", "alone")
    worker("only")
    options = "in", "-o", "out", "--scheduler", scheduler.address
    run = start("histnorm", "normalise", "--model", model, *options)
    wait_for(Path("out/0/000.txt"))
    run.kill()
    run.wait()
    normalise(*options, "--resume")
    assert tree("out", hidden=True) == tree("alone", hidden=True)
    assert Path("only.log").read_text().count("Removing Worker plugin histnorm") == 2


@extras
def test_a_lost_scheduler_is_told_in_one_line(model, library, scheduler, start, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "2s")
    command = "histnorm", "normalise", "in", "-o", "out", "--model", model
    command += "--scheduler", scheduler.address
    run = start(*command, stderr=subprocess.PIPE, text=True)
    assert "waiting for the cluster" in run.stderr.readline()
    scheduler.kill()
    messages = run.communicate(timeout=60)[1]
    assert messages == f"Error: {scheduler.address}: lost the scheduler; go on with --resume\n"
    again = start(*command, stderr=subprocess.PIPE, text=True)
    (line,) = again.communicate(timeout=60)[1].splitlines()
    assert "no Dask scheduler answers" in line


def test_without_dask_the_install_command_is_given(normalise, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "histnorm.runs.cluster", raising=False)
    assert "[dask]" in normalise("--scheduler", "tcp://127.0.0.1:0", input="af", fail=True).stderr
