"""The manual's examples run, and print what it says. `...` stands for anything."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from histnorm.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = ROOT / "docs/cli.md"


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(kind):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, kind)], ids=lambda p: p.name
    )


@pytest.fixture
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pages_with("console")
def test_commands(page, examples):
    for command, expected in re.findall(
        r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        done = subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        printed = re.sub(r"histnorm: .*later runs skip this\n", "", done.stdout)
        pattern = re.escape(expected.strip()).replace(r"\.\.\.", ".*")
        assert re.fullmatch(pattern, printed.strip(), re.S), f"{command}\n{printed}"


@pages_with("pycon")
def test_python(page, examples):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def reference():
    root = click.Context(main, info_name="histnorm", terminal_width=100, **main.context_settings)
    text = (
        "# Command reference\n\nResults go to standard output, and messages to standard error. "
        "No file, or `-`, means standard input.\nFor completion in bash, run "
        '`eval "$(_HISTNORM_COMPLETE=bash_source histnorm)"`.\n\n'
        "<!-- Written by `python tests/test_docs.py`. -->\n"
    )
    for name in main.list_commands(root):
        command = main.get_command(root, name)
        text += (
            f"\n## {name}\n\n```text\n{command.get_help(click.Context(command, root, name))}\n```\n"
        )
    return text


def test_the_command_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8").split() == reference().split()


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
