"""From files to a review in the browser: what the command `review` does."""

import logging
import os
import socket
import webbrowser
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from html import escape
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from histnorm import formats
from histnorm.formats.decisions import DecisionLog
from histnorm.review.collection import Collection
from histnorm.review.learning import proposals
from histnorm.review.queue import Queue
from histnorm.review.rulings import report_lost
from histnorm.review.server import ADDRESS, Review, serve
from histnorm.review.session import Session
from histnorm.runs.annotating import annotate_files, job_for
from histnorm.runs.deciding import rulings_for
from histnorm.runs.inputs import Input, Paths, find, identity, paths_of, without
from histnorm.runs.job import Job
from histnorm.runs.review_exports import Exporter
from histnorm.runs.run import Run
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source, explained

log = logging.getLogger(__name__)

LARGEST = 5_000_000
"""The most tokens in one review. Each takes a few hundred bytes."""

_JOB_OPTIONS = "normaliser", "tagger", "lemmas", "features", "lang", "read_as", "skip"


def review_files(
    sources: Paths,
    output: PathLike | None = None,
    *,
    decisions: PathLike | None = None,
    port: int = 0,
    browser: bool = True,
    **options: Any,
) -> None:
    """Serve the review until the process is stopped. The `options` are `annotate_files`'s."""
    signature(annotate_files).bind(sources, output, **options)  # or only an export would fail
    files, path = paths_of("sources", sources), os.fspath(output) if output else None
    decisions = decisions or "decisions.jsonl"
    try:
        listening = socket.create_server((ADDRESS, port))
    except OSError:
        raise HistnormError(
            f"port {port} cannot be used; choose another, or leave out --port"
        ) from None
    with closing(listening), TemporaryDirectory() as private:
        server, url = serve(prepare(files, path, decisions, **options), listening.fileno())
        print(url, flush=True)
        log.info("decisions go to %s; press Ctrl+C to stop", decisions)
        if browser:
            # Other users can read a command line, so the browser is given a file that has the URL.
            door = Path(private, "review.html")
            door.write_text(f'<meta http-equiv="refresh" content="0;url={escape(url)}">', "utf-8")
            Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()
        server.serve_forever()


def prepare(sources: Sequence[str], output: str | None, path: PathLike, **options: Any) -> Review:
    """Read and annotate the files, and apply the decisions that there are."""
    inputs = _inputs(sources, output, path, options)
    if Path(path).exists():
        DecisionLog(path).refresh()  # another kind of file is refused before any work
    export = Exporter(sources, inputs, output, options | {"decisions": path})
    wanted = {name: options[name] for name in _JOB_OPTIONS if name in options}
    job = job_for(**wanted)
    job.passes_unclear |= any(map(os.path.isdir, sources)) or len(inputs) > 1
    Run(job, inputs, options.get("encoding", "utf-8")).train_on_inputs()
    collection = _collection(job, inputs, options.get("encoding", "utf-8"))
    with explained(path):
        Path(path).open("ab").close()
    session, normaliser = Session(collection, DecisionLog(path)), job.pipeline.normaliser
    rulings = rulings_for(path, inputs)
    report_lost(session.lost)

    def propose() -> dict[int, str]:
        by_language = defaultdict(list)
        languages = {rulings.name_of(each.path): each.variety.lang for each in collection.documents}
        for decision in filter(lambda each: each.file in languages, list(session.log.standing)):
            by_language[languages[decision.file]].append(decision)
        if not (normaliser and by_language):
            raise HistnormError("there is nothing to learn from yet; decide some words first")
        return proposals(collection, by_language, normaliser)

    writable = [name for name in formats.OUTPUTS if hasattr(formats.module(name), "write")]
    offered = list(dict.fromkeys([options.get("write_as") or "", "", *writable]))
    return Review(
        session, Queue(collection.batch, collection.tally, normaliser), offered, export, propose
    )


def _inputs(
    sources: Sequence[str], output: str | None, path: PathLike, options: dict[str, Any]
) -> list[Input]:
    if "-" in [*sources, output]:
        raise HistnormError("a review needs files, and not standard input or output")
    own = identity(path)
    if own and own in map(identity, sources):
        raise HistnormError(f"{path}: this is also an input; give --decisions another name")
    return without(find(sources, options.get("include", ()), output or "-").inputs, path)


def _collection(job: Job, inputs: Sequence[Input], encoding: str) -> Collection:
    """Among several files, a bad one is named and left out."""
    collection = Collection()
    for each in inputs:
        parts, size = [], len(collection.batch)
        try:
            for part in job.annotated(Source(each.path, encoding)):
                parts.append(part)
                if (size := size + len(part[1])) > LARGEST:
                    break
        except HistnormError as error:
            if len(inputs) == 1:
                raise
            log.error("%s", error)
            continue
        if size > LARGEST:
            raise HistnormError(f"{each.path}: a review takes up to {LARGEST:,} tokens; give fewer")
        collection.add(each.path, each.name, parts)
    if not collection.batch:
        raise HistnormError("there are no words to review")
    collection.prepare()
    return collection
