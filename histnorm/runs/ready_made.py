"""From a public corpus to a model that goes by its name: what the command `download` does."""

import logging
from pathlib import Path
from typing import Any

from histnorm import __version__
from histnorm.models import registry
from histnorm.models.catalogue import Corpus, corpora
from histnorm.models.downloads import fetch
from histnorm.runs.training import train, train_tagger
from histnorm.support.errors import HistnormError

log = logging.getLogger(__name__)


def download(
    name: str,
    *,
    method: str | None = None,
    column: str | None = None,
    mirror: str | None = None,
    force: bool = False,
) -> Path:
    """Fetch a corpus and train on it, unless that is done. Returns the model's file."""
    if not (corpus := corpora().get(name)):
        raise HistnormError(f"unknown corpus {name!r}; choose from {', '.join(corpora())}")
    if column and corpus.kind != "tagger":
        raise HistnormError(f"--column does not apply to {name}, which has no tags")
    if column == "xpos" and not corpus.xpos:
        raise HistnormError(f"{name} has only UPOS tags")
    if method:
        registry.find(corpus.kind, method)
    fetch(corpus, mirror)
    given: dict[str, Any] = {
        key: each for key, each in [("method", method), ("column", column)] if each
    }
    if force or not _is_trained(corpus, given):
        log.info("training the %s", corpus.kind)
        if corpus.kind == "tagger":
            train_tagger(corpus.paths(), corpus.model, lang=corpus.lang, force=True, **given)
        else:
            train(name, corpus.model, lang=corpus.lang, force=True, **given)
    return corpus.model


def _is_trained(corpus: Corpus, given: dict[str, str]) -> bool:
    """Whether this version of histnorm has made the model with these options, and can load it."""
    try:
        registry.load(corpus.model)
    except HistnormError:
        return False
    manifest = registry.manifest(corpus.model)
    wanted = given | {"histnorm": __version__}
    return all((manifest | manifest["settings"])[key] == value for key, value in wanted.items())
