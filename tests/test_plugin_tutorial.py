import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from histnorm import toolkit

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def histnorm(tmp_path_factory):
    """Run histnorm in a copy of examples/, with the plugin installed into a folder of its own."""
    examples, site = tmp_path_factory.mktemp("examples"), tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "examples", examples, dirs_exist_ok=True)
    offline = "--no-index", "--no-deps", "--no-build-isolation"
    install = sys.executable, "-m", "pip", "install", *offline, "--target", site, "./plugin"
    subprocess.run(install, cwd=examples, check=True)

    def run(arguments):
        return subprocess.run(
            [sys.executable, "-m", "histnorm", *arguments.split()],
            cwd=examples,
            env=os.environ | {"PYTHONPATH": str(site)},
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout

    return run


@pytest.mark.parametrize("name", ["histnorm_swaps.py", "pyproject.toml"])
def test_the_page_shows_the_files_as_they_are(name):
    assert (ROOT / "examples/plugin" / name).read_text(encoding="utf-8") in PAGE


def test_the_installed_plugin_does_what_the_page_says(histnorm):
    commands = re.findall(r"^\$ histnorm (.*)\n((?:[^$`].*\n)*)", PAGE, re.MULTILINE)
    assert len(commands) == 3
    for arguments, expected in commands:
        assert histnorm(arguments) == expected


def test_the_plugin_is_listed_and_compared_like_a_built_in(histnorm):
    assert "swaps" in histnorm("info")
    data = "--train tagging/pairs.tsv --test tagging/pairs.tsv --lang sv"
    assert re.search(r"^swaps +\d", histnorm(f"compare {data} --methods swaps"), re.MULTILINE)


def test_the_page_describes_all_of_the_toolkit():
    table = PAGE.partition("## `histnorm.toolkit`")[2]
    first_cells = "".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(toolkit.__all__)
