from functools import partial
from typing import Any

import click

from histnorm.cli import annotating
from histnorm.support.errors import HistnormError


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Port to use.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--tagger", metavar="MODEL", help="Also show and export this tagger's tags.")
@click.option("--features", is_flag=True, help="With --tagger: add morphological features.")
@annotating.arguments
def review(port: int, no_browser: bool, tagger: str | None, **arguments: Any) -> None:
    """Check FILE in the browser, and correct its words one by one.

    Each decision is saved at once in --decisions, by default decisions.jsonl. FILE is never
    changed. An export goes to -o, or else to the browser's downloads.
    """
    from histnorm.models import registry
    from histnorm.runs import reviewing

    if not arguments["files"]:
        raise HistnormError("name a FILE or a FOLDER to review")
    annotating.run(
        partial(reviewing.review_files, port=port, browser=not no_browser),
        tagger=registry.load(tagger, "tagger") if tagger else None,
        also_read=[tagger],
        **arguments,
    )
