import json
import logging
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from histnorm.cli import options

if TYPE_CHECKING:
    from histnorm.models.catalogue import Corpus

log = logging.getLogger(__name__)


@click.command()
@click.argument("name", required=False)
@click.option("--method", metavar="NAME", help="Train this method instead of the default.")
@options.column
@click.option(
    "--mirror", metavar="URL", envvar="HISTNORM_MIRROR", show_envvar=True, help="Mirror to use."
)
@click.option("--force", is_flag=True, help="Train again, even if the model is there.")
@options.as_json
def download(name: str | None, as_json: bool, **arguments: Any) -> None:
    """Fetch the public corpus NAME and train a model on it, or list the corpora.

    You can then give NAME in place of a MODEL, or to `histnorm train` in place of a file of pairs.
    """
    from histnorm.models.catalogue import corpora
    from histnorm.runs import ready_made

    if name is None:
        _show(list(corpora().values()), as_json)
        return
    ready_made.download(name, **arguments)
    _show([corpus := corpora()[name]], as_json)
    log.info("ready: --%s %s", "tagger" if corpus.kind == "tagger" else "model", name)


def _show(corpora: list["Corpus"], as_json: bool) -> None:
    if as_json:
        entries = [
            asdict(corpus) | {"folder": str(corpus.folder), "downloaded": corpus.model.is_file()}
            for corpus in corpora
        ]
        click.echo(json.dumps(entries, indent=2))
        return
    click.echo("".join(map(_entry, corpora)).encode(), nl=False)


def _entry(corpus: "Corpus") -> str:
    if corpus.kind == "tagger":
        other = f", or {corpus.xpos} with --column xpos" if corpus.xpos else ""
        does = f"tags with UPOS{other}"
    else:
        does = "modernises spelling" + (" and grammar" if corpus.grammar else " only")
    state = " (downloaded)" if corpus.model.is_file() else ""
    return (
        f"{corpus.name:17}{corpus.texts}, {corpus.period}; {does}{state}\n"
        f"{'':17}by {corpus.makers}; licence: {corpus.licence}\n"
    )
