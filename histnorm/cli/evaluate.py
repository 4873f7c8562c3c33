import json
from dataclasses import asdict
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from histnorm.cli import options
from histnorm.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.formats.tables import Row


@click.command()
@click.argument("gold")
@click.argument("predicted")
@click.option("--train", metavar="TSV", help="Training data, to tell seen words from unseen.")
@options.as_json
@options.encoding
def evaluate(gold: str, predicted: str, train: str | None, as_json: bool, encoding: str) -> None:
    """Score PREDICTED against GOLD.

    Both have one token a line, as original⇥normalised.
    """
    from histnorm.evaluation import words
    from histnorm.formats.pairs import read_pairs

    rows = [(want, got) for want, got in _aligned(gold, predicted, encoding) if len(want) > 1]
    scores = words.evaluate(
        [(want[0], want[1]) for want, _ in rows],
        [got[1] if len(got) > 1 else "" for _, got in rows],
        read_pairs(train, encoding).originals if train else None,
    )
    if as_json:
        click.echo(json.dumps(asdict(scores), indent=2))
        return
    for name, value in asdict(scores).items():
        if value is not None:
            figure = f"{value:.2f}" if isinstance(value, float) else value
            click.echo(f"{name.replace('_', ' '):<22}{figure:>8}")


def _aligned(gold: str, predicted: str, encoding: str) -> list[tuple[list[str], list[str]]]:
    """The two files' rows side by side. Their first columns must agree."""
    pairs = []
    for want, got in zip_longest(_tokens(gold, encoding), _tokens(predicted, encoding)):
        if not (want and got):
            longer, line = (gold, want.line) if want else (predicted, got.line)
            raise HistnormError(f"{longer}:{line}: the other file ends before this row")
        if want.cells[0] != got.cells[0]:
            raise HistnormError(
                f"{predicted}:{got.line}: the token is {got.cells[0]!r}, "
                f"but {gold}:{want.line} has {want.cells[0]!r}"
            )
        pairs.append((want.cells, got.cells))
    return pairs


def _tokens(path: str, encoding: str) -> list["Row"]:
    from histnorm.files import Source
    from histnorm.formats import tables

    source = Source(path, encoding)
    rows = [row for row in tables.rows(source) if row.cells and row.cells[0]]
    short = [row.line for row in rows if len(row.cells) < 2]
    if len(short) * 2 >= len(rows):
        tables.report_unusable(source, short, 0, "two columns, original⇥normalised")
    return rows
