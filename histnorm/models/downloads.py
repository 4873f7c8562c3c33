"""Fetching a corpus's files. Nothing else in histnorm reaches the internet."""

import logging
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pooch
import requests

from histnorm.models.catalogue import Corpus, File
from histnorm.support.errors import HistnormError

log = logging.getLogger(__name__)

_CHUNK_BYTES = 1 << 16


def address(file: File, mirror: str | None) -> str:
    """A mirror has each file under the same path as its own host does."""
    return mirror.rstrip("/") + urlsplit(file.url).path if mirror else file.url


def fetch(corpus: Corpus, mirror: str | None = None) -> None:
    """Download the files that are missing or damaged. Only a verified one is kept."""
    pooch.get_logger().setLevel(logging.WARNING)
    for file in corpus.files:
        if not file.is_at(path := corpus.folder / file.name):
            path.unlink(missing_ok=True)
            log.info("fetching %s", url := address(file, mirror))
            pooch.retrieve(url, None, path.name, path.parent, downloader=partial(_download, file))


def _download(file: File, url: str, draft: str, _: object) -> None:
    """Pooch's own check does not know git's hash, so this one takes its place."""
    try:
        pooch.HTTPDownloader(chunk_size=_CHUNK_BYTES)(url, draft, None)
    except requests.RequestException as error:
        raise HistnormError(f"{url}: {_cause(error)}") from None
    if not file.is_at(Path(draft)):
        raise HistnormError(
            f"{url}: the checksum is wrong, so the download was damaged or cut off; "
            "try again, or use another --mirror"
        )


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, ValueError):
        return "not a web address; a mirror begins with http:// or https://"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was cut off; try again"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made; check the server's certificate"
    return "no answer from the server; check the connection, or use a --mirror"
