import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from histnorm import LookupNormaliser

PAIRS = {"hvad": "vad", "qvinnan": "kvinnan", "skrifver": "skriver", "af": "av", "och": "och"}


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "lookup"
    LookupNormaliser("sv").fit(PAIRS.items()).save(path)
    return path


@pytest.fixture
def normalise(cli, model):
    return lambda *arguments, **how: cli("normalise", "--model", model, *arguments, **how)


@pytest.fixture
def folder(tmp_path):
    """Write files below the test's folder, given their contents by path."""

    def folder(files):
        for name, content in files.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    return folder


@pytest.fixture
def tree(tmp_path):
    """The contents of a folder's files by name, with the hidden ones on request."""

    def tree(name, hidden=False):
        files = (path for path in (tmp_path / name).rglob("*") if path.is_file())
        return {
            path.relative_to(tmp_path / name).as_posix(): path.read_text("utf-8")
            for path in files
            if hidden or not path.name.startswith(".")
        }

    return tree


@pytest.fixture
def library(folder):
    """The folder `in`: many pages, and among them a book of several segments."""
    words = [*PAIRS, "Hvad", "dem", "brefvet", "gaf.\n", "hafva,", "Lindqvist"]
    draw = random.Random(0).choices
    sizes = {f"in/{page // 100}/{page:03}.txt": 300 for page in range(500)}
    sizes["in/2/book.txt"] = 200_000
    folder({name: " ".join(draw(words, k=size)) for name, size in sizes.items()})


@pytest.fixture
def start(tmp_path):
    """Start `python -m ARGUMENTS`. What is still running when the test ends is killed."""
    started = []

    def start(*arguments, cwd=tmp_path, **how):
        command = sys.executable, "-m", *map(str, arguments)
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        started.append(subprocess.Popen(command, cwd=cwd, env=environment, **how))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def wait_for():
    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not (condition.exists() if isinstance(condition, Path) else condition()):
            assert time.monotonic() < deadline
            time.sleep(0.002)

    return wait_for
