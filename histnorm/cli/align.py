from pathlib import Path

import click

from histnorm.cli import options


@click.command()
@click.argument("old")
@click.argument("modern")
@click.option("-o", "--output", default="-", metavar="PAIRS.tsv", help="[default: standard output]")
@options.force
@options.encoding
def align(old: str, modern: str, output: str, force: bool, encoding: str) -> None:
    """Find the word pairs in two editions of a work.

    OLD and MODERN may be in any input format. What only one of them has, and what was reworded, is
    left out. The result has original⇥modern on each line, as `histnorm train` reads it.
    """
    from histnorm.runs import aligning

    aligning.align(Path(old), Path(modern), output, force=force, encoding=encoding)
