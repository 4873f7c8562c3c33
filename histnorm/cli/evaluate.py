import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from histnorm.cli import options
from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.evaluation.tags import TagScores

# The commonest confusions are listed; --json has them all.
_CONFUSIONS = 15


@click.command()
@click.argument("gold")
@click.argument("predicted")
@click.option("--tags", is_flag=True, help="Score tags, not modern forms.")
@click.option("--lemmas", is_flag=True, help="Score lemmas.")
@click.option("--features", is_flag=True, help="Score morphological features.")
@options.column
@click.option("--train", metavar="TSV", help="Training data, to tell seen words from unseen.")
@options.as_json
@options.encoding
def evaluate(
    gold: str,
    predicted: str,
    tags: bool,
    lemmas: bool,
    features: bool,
    column: str | None,
    train: str | None,
    as_json: bool,
    encoding: str,
) -> None:
    """Score PREDICTED against GOLD.

    Both have one token a line, as original⇥normalised. With --tags they have word⇥tag, or are
    the output of `histnorm tag`, or CoNLL-U. The same goes for --lemmas and --features.
    """
    from histnorm.evaluation import answers

    if tags + lemmas + features > 1:
        raise HistnormError("give only one of --tags, --lemmas and --features")
    if train and (lemmas or features):
        raise HistnormError("--train does not apply to --lemmas and --features")
    if tags:
        scores = answers.score_tags(gold, predicted, column, train, encoding)
        figures, lines = asdict(scores), _tag_lines(scores)
    elif column:
        raise HistnormError("--column needs --tags")
    elif lemmas or features:
        score = answers.score_lemmas if lemmas else answers.score_features
        figures = asdict(score(gold, predicted, encoding))
        lines = _lines(figures)
    else:
        figures = asdict(answers.score_words(gold, predicted, train, encoding))
        lines = _lines(figures)
    click.echo(json.dumps(figures, indent=2) if as_json else "\n".join(lines))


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
