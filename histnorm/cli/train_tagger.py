from itertools import chain
from pathlib import Path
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
@options.encoding
def train_tagger(
    files: tuple[str, ...],
    output: str,
    method: str,
    morph_table: str | None,
    pairs: tuple[str, ...],
    raw: tuple[str, ...],
    encoding: str,
    **given: Any,
) -> None:
    """Learn a tagger from tagged text.

    Each FILE is CoNLL-U, or has word⇥tag on a line and an empty line between sentences.
    If a neural training is interrupted, the same command resumes it from MODEL.checkpoint.
    """
    from histnorm.formats.corpus import read_sentences
    from histnorm.formats.pairs import read_pairs
    from histnorm.formats.tagged import read_morph_table, read_tagged
    from histnorm.models import registry
    from histnorm.models.base import parameters
    from histnorm.text.pairs import Pairs
    from histnorm.text.tagged import Tagged

    options.refuse_to_overwrite(output, [*files, *pairs, *raw, morph_table])
    backend = registry.find("tagger", method)
    table = morph_table and read_morph_table(morph_table, encoding)
    tagger = backend(**options.accepted(backend, method, morph_table=table, **given))
    data = options.accepted(tagger.fit, method, pairs=pairs or None, raw=raw or None)
    if pairs:
        data["pairs"] = sum((read_pairs(path, encoding) for path in pairs), Pairs())
    if raw:
        data["raw"] = list(chain.from_iterable(read_sentences(path, encoding) for path in raw))
    tagged = sum((read_tagged(path, given["column"], encoding) for path in files), Tagged())
    if "checkpoint" in parameters(tagger.fit):
        data["checkpoint"] = Path(f"{output}.checkpoint")
    tagger.fit(tagged, **data).save(output)
    if "checkpoint" in data:
        data["checkpoint"].unlink(missing_ok=True)
