"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

encoding = click.option(
    "--encoding", default="utf-8", metavar="NAME", help="Encoding of the texts.  [default: utf-8]"
)
lang = click.option("--lang", metavar="CODE", help="Language, such as sv or de.")
period = click.option(
    "--period", metavar="NAME|PATH", help="Spelling profile: one that `info` lists, or your own."
)
lexicon = click.option(
    "--lexicon", metavar="FILE", help="Modern words, one per line, with optional counts."
)
column = click.option(
    "--column", type=click.Choice(["upos", "xpos"]), help="The CoNLL-U column that has the tags."
)
morph_table = click.option(
    "--morph-table", metavar="FILE", help="The tags that unseen words may have: word⇥tag⇥tag…"
)
include = click.option(
    "--include", multiple=True, metavar="GLOB", help="In folders, read only the matching files."
)
paper = click.option("--paper", is_flag=True, help="Use the method exactly as published.")
seed = click.option("--seed", type=click.IntRange(0), help="Random seed.")
device = click.option("--device", metavar="NAME", help="neural: cpu, cuda or mps.")
force = click.option("--force", is_flag=True, help="Overwrite even inputs and edited files.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator that adds several options, in the order given."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate
