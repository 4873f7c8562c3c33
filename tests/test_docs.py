"""The manual's examples run, and print what it says. `...` stands for anything."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap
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


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)]+)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


INTRODUCTION = """\
# Command reference

Use this page to look up an option. Results go to standard output, and messages to standard error.
For completion in bash, run `eval "$(_HISTNORM_COMPLETE=bash_source histnorm)"`.

<!-- Written by `python -m tests.test_docs`. -->
"""


def reference():
    """Each command's help. An option is described once, and only named under later commands."""
    root = click.Context(main, info_name="histnorm", terminal_width=100, **main.context_settings)
    text, described, options_of = INTRODUCTION, set(), {}
    for name in main.list_commands(root):
        command = main.get_command(root, name)
        context = click.Context(command, root, name)
        options = options_of[name] = [
            option.get_help_record(context)
            for option in command.params
            if isinstance(option, click.Option) and not option.hidden
        ]
        page = context.make_formatter()
        command.format_usage(context, page)
        command.format_help_text(context, page)
        if new := [option for option in options if option not in described]:
            with page.section("Options"):
                page.write_dl(new)
        text += f"\n## {name}\n\n```text\n{page.getvalue()}```\n"

        repeated, names = [option for option in options if option in described], []
        if set(repeated) >= set(options_of["normalise"]):
            repeated = [option for option in repeated if option not in options_of["normalise"]]
            names = ["the options of `normalise`"]
        names += [f"`{re.search(r'--[a-z-]+', usage)[0]}`" for usage, _ in repeated]
        if names:
            listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
            sentence = f"It {'also takes' if new else 'takes'} {listed}."
            text += f"\n{textwrap.fill(sentence, 110, break_on_hyphens=False)}\n"
        described.update(options)
    return text


def test_the_command_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8").split() == reference().split()


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
