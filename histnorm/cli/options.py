"""Options that several commands share, and the step from options to a model."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from histnorm.errors import HistnormError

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
paper = click.option("--paper", is_flag=True, help="Use the method exactly as published.")
seed = click.option("--seed", type=click.IntRange(0), help="Seed for whatever is drawn by lot.")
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
    given = {
        name: value for name, value in given.items() if value is not None and value is not False
    }
    functions = function.__mro__[:-1] if isinstance(function, type) else [function]
    known = {name for each in functions for name in inspect.signature(each).parameters}
    for name in sorted(given.keys() - known):
        raise HistnormError(f"--{name.replace('_', '-')} does not apply to {method}")
    return given


def refuse_to_overwrite(output: str | None, inputs: Iterable[str | None]) -> None:
    if output and Path(output).is_file():
        for path in filter(None, inputs):
            if Path(path).exists() and Path(path).samefile(output):
                raise HistnormError(f"{output}: this is also an input; write to another file")
