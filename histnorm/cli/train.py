from typing import Any

import click

from histnorm.cli import options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="Where to save the model.")
@click.option("--method", default="ensemble", show_default=True, metavar="NAME", help="Normaliser.")
@options.lang
@options.period
@options.lexicon
@click.option("--dev", metavar="TSV", help="Pairs to tune on, instead of a part of FILE.")
@click.option("--modern", metavar="TEXT", help="Modern text for the language models.")
@click.option("--lm", metavar="FILE", help="Your own KenLM model of characters.")
@click.option("--word-lm", metavar="FILE", help="ensemble: your own KenLM model of words.")
@click.option(
    "--source", "sources", multiple=True, metavar="NAME", help="ensemble: a further method to use."
)
@click.option("--known", metavar="FILE", help="proxinette: the text whose words are the targets.")
@click.option("--clusters", type=click.IntRange(2), help="proxinette: Brown clusters.")
@click.option("--ngram", type=click.IntRange(1), help="proxinette: the shortest n-gram.")
@click.option("--threshold", type=click.FloatRange(0), help="proxinette: minimum similarity.")
@options.paper
@options.seed
@options.force
@options.encoding
def train(files: tuple[str, ...], output: str, **arguments: Any) -> None:
    """Learn a normaliser.

    Each FILE has original⇥normalised on each line, aligned by word or by sentence. It may also be
    TEI or CoNLL-U with modern forms, a correction sheet, a review's decisions, or the name of a
    downloaded corpus. For proxinette it is raw text.
    """
    from histnorm.runs import training

    arguments["sources"] = arguments["sources"] or None
    training.train(files, output, **arguments)
