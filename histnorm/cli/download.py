import json
import logging
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from histnorm.cli import options
from histnorm.cli.train import train
from histnorm.cli.train_tagger import train_tagger
from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.models.catalogue import Corpus

log = logging.getLogger(__name__)


@click.command()
@click.argument("name", required=False)
@click.option("--method", metavar="NAME", help="Train this, not the default of its kind.")
@options.column
@click.option(
    "--mirror", metavar="URL", envvar="HISTNORM_MIRROR", show_envvar=True, help="Fetch from here."
)
@click.option("--force", is_flag=True, help="Train again, even if the model is there.")
@options.as_json
@click.pass_context
def download(
    context: click.Context,
    /,
    name: str | None,
    mirror: str | None,
    force: bool,
    as_json: bool,
    **chosen: str | None,
) -> None:
    """Fetch the public corpus NAME and train a model on it, or list the corpora.

    NAME then stands for the model wherever MODEL does, and for its pairs in `histnorm train`.
    """
    from histnorm.models import registry
    from histnorm.models.catalogue import corpora

    if name is None:
        _show(list(corpora().values()), as_json)
        return
    if not (corpus := corpora().get(name)):
        raise HistnormError(f"unknown corpus {name!r}; choose from {', '.join(corpora())}")
    if chosen["column"] and corpus.kind != "tagger":
        raise HistnormError(f"--column does not apply to {name}, which has no tags")
    if chosen["column"] == "xpos" and not corpus.xpos:
        raise HistnormError(f"{name} has only UPOS tags")
    if chosen["method"]:
        registry.find(corpus.kind, chosen["method"])

    from histnorm.models.downloads import fetch

    fetch(corpus, mirror)
    given = {option: value for option, value in chosen.items() if value}
    if force or not _is_trained(corpus, given):
        log.info("training the %s", corpus.kind)
        command, files = (
            (train, [name]) if corpus.kind != "tagger" else (train_tagger, corpus.paths())
        )
        corpus.model.unlink(missing_ok=True)
        context.invoke(command, files=files, output=str(corpus.model), lang=corpus.lang, **given)
    _show([corpus], as_json)
    log.info("ready: --%s %s", "tagger" if corpus.kind == "tagger" else "model", name)


def _is_trained(corpus: "Corpus", given: dict[str, str]) -> bool:
    """Whether this version of histnorm has made the model with these options, and can load it."""
    from histnorm import __version__
    from histnorm.models import registry

    try:
        registry.load(corpus.model)
    except HistnormError:
        return False
    manifest = registry.manifest(corpus.model)
    wanted = given | {"histnorm": __version__}
    return all((manifest | manifest["settings"])[key] == value for key, value in wanted.items())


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
