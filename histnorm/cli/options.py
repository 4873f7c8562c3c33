"""Options that several commands share, and the step from options to a model."""

import os
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO, TypeVar

import click

from histnorm.support.errors import HistnormError

Command = TypeVar("Command", bound=Callable[..., Any])

encoding = click.option(
    "--encoding", default="utf-8", metavar="NAME", help="Encoding of the input.  [default: utf-8]"
)
lang = click.option("--lang", metavar="CODE", help="Language, such as sv or de.")
period = click.option(
    "--period", metavar="NAME", help="Spelling profile; `histnorm info` lists them."
)
lexicon = click.option(
    "--lexicon", metavar="FILE", help="Modern words, one a line, with or without counts."
)
column = click.option(
    "--column", type=click.Choice(["upos", "xpos"]), help="The CoNLL-U column that has the tags."
)
morph_table = click.option(
    "--morph-table", metavar="FILE", help="The tags that unseen words may have: word⇥tag⇥tag…"
)
paper = click.option("--paper", is_flag=True, help="Use the method exactly as published.")
seed = click.option("--seed", type=click.IntRange(0), help="Seed for whatever is drawn by lot.")
device = click.option("--device", metavar="NAME", help="neural: cpu, cuda or mps.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator that adds several options, in the order given."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def accepted(function: Callable[..., object], method: str, **given: object) -> dict[str, Any]:
    """The options that the user gave, which must all be parameters of `function`."""
    from histnorm.models.base import parameters

    given = {
        name: value for name, value in given.items() if value is not None and value is not False
    }
    if unknown := given.keys() - parameters(function):
        raise HistnormError(f"--{min(unknown).replace('_', '-')} does not apply to {method}")
    return given


def refuse_to_overwrite(output: str | None, inputs: Iterable[str | None]) -> None:
    """`-` is standard output or input, which the shell may have led to the same file."""
    written = _regular_file(output, sys.stdout)
    if written and any(_regular_file(path, sys.stdin) == written for path in inputs):
        name = "<stdout>" if output == "-" else output
        raise HistnormError(f"{name}: this is also an input; write to another file")


def _regular_file(path: str | None, stream: TextIO) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.fstat(stream.fileno()) if path == "-" else Path(path or "").stat()
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
