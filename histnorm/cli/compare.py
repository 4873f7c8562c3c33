from contextlib import nullcontext
from typing import Any

import click

from histnorm.cli import options

_FILES = "train", "test", "models", "tagged", "taggers", "text", "raw", "known", "modern"


def _sizes(context: click.Context, parameter: click.Parameter, value: str | None) -> list[int]:
    return [click.INT(size, parameter, context) for size in value.split(",")] if value else []


def _files(*names: str, metavar: str, help: str) -> Any:
    return click.option(*names, multiple=True, metavar=metavar, help=help)


@click.command()
@options.together(
    _files("--train", metavar="TSV", help="Pairs to train on."),
    _files("--test", metavar="TSV", help="Pairs to score on."),
    _files("--tagged", metavar="FILE", help="Text with gold tags, to score tagging on."),
    _files("--text", metavar="FILE", help="Text with no gold data, to see what is changed."),
    click.option("--methods", metavar="A,B", help="Normalisers.  [default: all that can run]"),
    _files("--model", "models", metavar="MODEL", help="A trained normaliser."),
    _files("--tagger", "taggers", metavar="MODEL", help="A trained tagger."),
    options.lang,
    options.period,
    options.lexicon,
    _files("--modern", metavar="TEXT", help="Modern text, for the methods that learn from it."),
    _files("--raw", metavar="FILE", help="proxinette: more raw text to learn from."),
    _files("--known", metavar="FILE", help="proxinette: the text whose words are the targets."),
)
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Cross-validate on --train.")
@click.option("--benchmark-form", is_flag=True, help="Drop capitals and punctuation.")
@click.option("--curve", callback=_sizes, metavar="N,M", help="Learning curve: training sizes.")
@click.option("--report", metavar="FILE.html", help="Also write a page with plots and errors.")
@options.as_json
@options.seed
@options.force
@options.encoding
def compare(
    report: str | None, as_json: bool, seed: int | None, force: bool, **arguments: Any
) -> None:
    """Train normalisers, or take saved ones, and print one table of their scores.

    Give the data to score them on with --test, --folds, --tagged or --text. Without --tagger,
    each --tagged text is tagged by an hmm trained on the others. Options that name a file may be
    repeated, except --lexicon and --report. A method may also be `none`, NAME:paper or
    NAME:untrained.
    """
    from histnorm.evaluation import comparison
    from histnorm.runs.overwriting import OverwriteGuard
    from histnorm.support.files import replacing

    inputs = [arguments["lexicon"], *(path for name in _FILES for path in arguments[name])]
    guard = OverwriteGuard(inputs, force)
    for output in filter(None, [report, "-"]):
        guard.check_report(output)
    if report == "-":
        raise click.UsageError("--report needs a file's name, since the table is printed")
    with replacing(report) if report else nullcontext() as page:  # a bad path fails at once
        found = comparison.compare(**arguments, seed=seed or 0)
        if page:
            page.write(found.to_html().encode())
    click.echo((found.to_json() if as_json else str(found)).encode())
