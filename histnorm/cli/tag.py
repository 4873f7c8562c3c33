from typing import Any

import click

from histnorm.cli import annotating


@click.command()
@click.option("--tagger", required=True, metavar="MODEL", help="Made by `histnorm train-tagger`.")
@click.option("--probabilities", is_flag=True, help="Also write the probability of each tag.")
@annotating.arguments
def tag(tagger: str, probabilities: bool, **arguments: Any) -> None:
    """Normalise FILE and tag it for part of speech."""
    from histnorm import registry
    from histnorm.pipeline import Pipeline

    request = annotating.Request(**arguments)
    loaded = registry.load(tagger, "tagger")
    normaliser = None if request.method == "none" else request.normaliser()
    request.run(Pipeline(normaliser, loaded, tag_confidences=probabilities), loaded.column)
