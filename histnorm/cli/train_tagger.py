from typing import Any

import click

from histnorm.cli import options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="Where to save the model.")
@click.option("--method", default="hmm", show_default=True, metavar="NAME", help="Tagger.")
@options.lang
@options.column
@options.morph_table
@click.option("--pairs", multiple=True, metavar="FILE", help="neural: old and modern spellings.")
@click.option("--raw", multiple=True, metavar="FILE", help="neural: untagged historical text.")
@click.option("--steps", type=click.IntRange(1), metavar="N", help="neural: batches to train on.")
@click.option(
    "--pos-weight",
    "--lambda",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="W",
    help="neural: the weight of the tagged text against the pairs.",
)
@options.device
@options.paper
@options.seed
@options.force
@options.encoding
def train_tagger(files: tuple[str, ...], output: str, **arguments: Any) -> None:
    """Learn a tagger from tagged text.

    Each FILE is CoNLL-U, or has word⇥tag on a line and an empty line between sentences.
    If a neural training is interrupted, the same command resumes it from MODEL.checkpoint.
    """
    from histnorm.runs import training

    training.train_tagger(files, output, **arguments)
