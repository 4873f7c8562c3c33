from typing import Any

import click

from histnorm.cli import annotating, options
from histnorm.support.errors import HistnormError


@click.command()
@click.option("--tagger", required=True, metavar="MODEL", help="A trained or downloaded tagger.")
@click.option("--probabilities", is_flag=True, help="Also write the probability of each tag.")
@click.option("--features", is_flag=True, help="Also write morphological features.")
@options.morph_table
@options.device
@annotating.arguments
def tag(
    tagger: str, probabilities: bool, morph_table: str | None, device: str | None, **arguments: Any
) -> None:
    """Normalise FILE and tag it for part of speech.

    With no FILE, or with -, read standard input. Plain text is written as original⇥normalised⇥tag.
    An hmm tagger that was trained on modern text uses the lev normaliser by default; --method none
    tags the text as it is.
    """
    from histnorm.formats.tagged import read_morph_table
    from histnorm.models import registry

    if device and (arguments["jobs"] > 1 or arguments["scheduler"]):
        raise HistnormError("--device does not apply to workers, which each take their best")
    method = registry.method_of(tagger, "tagger")
    table = read_morph_table(morph_table) if morph_table else None
    backend = registry.find("tagger", method)
    settings = registry.accepted(backend, method, morph_table=table, device=device)
    annotating.run(
        tagger=registry.load(tagger, "tagger", **settings),
        tag_confidences=probabilities,
        also_read=[tagger, morph_table],
        **arguments,
    )
