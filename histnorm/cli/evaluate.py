import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from histnorm.cli import options
from histnorm.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.evaluation.tags import TagScores

# The commonest confusions are listed; --json has them all.
_CONFUSIONS = 15


class _Answer(NamedTuple):
    word: str
    label: str
    """A modern form or a tag. It is empty if the row has none."""
    line: int


@click.command()
@click.argument("gold")
@click.argument("predicted")
@click.option("--tags", is_flag=True, help="Score tags, not modern forms.")
@options.column
@click.option("--train", metavar="TSV", help="Training data, to tell seen words from unseen.")
@options.as_json
@options.encoding
def evaluate(
    gold: str,
    predicted: str,
    tags: bool,
    column: str | None,
    train: str | None,
    as_json: bool,
    encoding: str,
) -> None:
    """Score PREDICTED against GOLD.

    Both have one token a line, as original⇥normalised. With --tags they have word⇥tag, or are
    the output of `histnorm tag`, or CoNLL-U.
    """
    if tags:
        scores = _score_tags(gold, predicted, column, train, encoding)
        figures, lines = asdict(scores), _tag_lines(scores)
    elif column:
        raise HistnormError("--column needs --tags")
    else:
        figures = _score_words(gold, predicted, train, encoding)
        lines = _lines(figures)
    click.echo(json.dumps(figures, indent=2) if as_json else "\n".join(lines))


def _score_words(gold: str, predicted: str, train: str | None, encoding: str) -> dict[str, Any]:
    from histnorm.evaluation import words
    from histnorm.formats.pairs import read_pairs

    rows = _aligned(gold, _forms(gold, encoding), predicted, _forms(predicted, encoding))
    return asdict(words.evaluate(*rows, read_pairs(train, encoding).originals if train else None))


def _score_tags(
    gold: str, predicted: str, column: str | None, train: str | None, encoding: str
) -> "TagScores":
    from histnorm.evaluation.tags import evaluate_tags
    from histnorm.files import Source
    from histnorm.formats.tagged import read_tagged, tagged_words

    wanted, column = tagged_words(Source(gold, encoding), column)
    given, _ = tagged_words(Source(predicted, encoding), column)
    want, got = ([_Answer(w.word, w.tag, w.line) for w in words] for words in (wanted, given))
    known = read_tagged(train, column, encoding).words if train else None
    return evaluate_tags(*_aligned(gold, want, predicted, got), known)


def _forms(path: str, encoding: str) -> list[_Answer]:
    from histnorm.files import Source
    from histnorm.formats import tables
    from histnorm.formats.columns import Column

    source = Source(path, encoding)
    rows = tables.rows(source, Column.WORD, Column.NORM)
    found = [_Answer(cells[0], "".join(cells[1:2]), line) for line, cells in rows if any(cells[:1])]
    short = [answer.line for answer in found if not answer.label]
    if len(short) * 2 >= len(found):
        tables.report_unusable(source, short, 0, "two columns, original⇥normalised")
    return found


def _aligned(
    gold: str, wanted: list[_Answer], predicted: str, given: list[_Answer]
) -> tuple[list[tuple[str, str]], list[str]]:
    """The gold words with their labels, and the predicted labels. The words must agree."""
    pairs, labels = [], []
    for want, got in zip_longest(wanted, given):
        if not (want and got):
            longer, line = (gold, want.line) if want else (predicted, got.line)
            raise HistnormError(f"{longer}:{line}: the other file ends before this row")
        if want.word != got.word:
            raise HistnormError(
                f"{predicted}:{got.line}: the token is {got.word!r}, "
                f"but {gold}:{want.line} has {want.word!r}"
            )
        if want.label:
            pairs.append((want.word, want.label))
            labels.append(got.label)
    return pairs, labels


def _lines(figures: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    for name, value in figures.items():
        if isinstance(value, int | float):
            figure = f"{value:.2f}" if isinstance(value, float) else value
            yield f"{prefix + name.replace('_', ' '):<22}{figure:>8}"


def _tag_lines(scores: "TagScores") -> Iterator[str]:
    yield from _lines(asdict(scores))
    if scores.verbs:
        yield from _lines(asdict(scores.verbs), "verb ")
    if errors := scores.commonest_errors()[:_CONFUSIONS]:
        width = max(10, *(len(tag) + 1 for error in errors for tag in error[:2]))
        yield ""
        for want, got, count in [("gold", "predicted", "tokens"), *errors]:
            yield f"{want:<{width}} {got:<{width}} {count:>8}"
