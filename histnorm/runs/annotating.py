"""Annotating files and folders: what the commands `normalise` and `tag` do."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from histnorm import formats
from histnorm.formats import sheet
from histnorm.formats.base import Options
from histnorm.formats.detection import IMPLIED
from histnorm.formats.selectors import selectors
from histnorm.models import registry
from histnorm.normalisers.base import Normaliser
from histnorm.pipelines.defaults import choose_normaliser
from histnorm.pipelines.pipeline import Pipeline
from histnorm.review.ranking import ranked_changes
from histnorm.review.tally import Tally
from histnorm.runs import workers
from histnorm.runs.deciding import rulings_for
from histnorm.runs.inputs import Paths, find, identity, paths_of, without
from histnorm.runs.job import Job
from histnorm.runs.outputs import FolderOutput, Output, StreamOutput
from histnorm.runs.overwriting import OverwriteGuard
from histnorm.runs.run import FileResult, Run
from histnorm.support import checks
from histnorm.support.errors import HistnormError, OverwriteError
from histnorm.support.files import PathLike, Source
from histnorm.taggers.base import Tagger
from histnorm.text.tokens import Token, tokens_of

log = logging.getLogger(__name__)

NormaliserChoice = Normaliser | PathLike | Literal[False] | None
"""A normaliser or the name of its file, None for the default one, or False for none."""

# Input of more than this gets a progress bar.
_LONG_BYTES = 1 << 20


def annotate_files(
    sources: Paths,
    output: PathLike | None,
    *,
    normaliser: NormaliserChoice = None,
    tagger: Tagger | PathLike | None = None,
    tag_confidences: bool = False,
    lemmas: bool = False,
    features: bool = False,
    lang: str | None = None,
    read_as: str | None = None,
    write_as: str | None = None,
    skip: Iterable[str] = (),
    choice: bool = False,
    include: Iterable[str] = (),
    decisions: PathLike | None = None,
    changes: PathLike | None = None,
    resume: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    force: bool = False,
    protected: Iterable[PathLike | None] = (),
    encoding: str = "utf-8",
    progress: bool = False,
) -> list[FileResult]:
    """Annotate files and folders into a file or a folder, and return a result for each file.

    In a folder, a bad file gets its error and the others go on. A single output file is written
    whole or not at all, so there the error is raised. `protected` are further files not to replace.
    """
    files, path = paths_of("sources", sources), os.fspath(output or "-")
    check_request(files, output, resume, checks.integer(1)("jobs", jobs), scheduler)
    checks.optional(checks.one_of(*formats.OUTPUTS))("write_as", write_as)
    wanted = {"tag_confidences": tag_confidences, "lemmas": lemmas, "features": features}
    job = job_for(normaliser, tagger, lang, read_as, skip, **wanted)
    to_folder = path != "-" and (
        path.endswith(("/", os.sep)) or any(map(os.path.isdir, [path, *files]))
    )
    inputs, among_sources = find(files, checks.strings("include", include), path)
    inputs = without(inputs, decisions)
    guard = OverwriteGuard([*(each.path for each in inputs), decisions, *protected], force)
    if to_folder and not force and identity(path) in {identity(each) for each in files} - {None}:
        raise OverwriteError(path, "this is also an input")
    if not to_folder:
        guard.check_results(path)
    write_sheet = (
        _sheet_writer(Path(changes), path, to_folder, job.pipeline, guard) if changes else None
    )
    job = replace(
        job,
        write_as=write_as,
        options=replace(job.options, choice=choice),
        passes_unclear=job.passes_unclear or to_folder,
        named_as=None if to_folder else IMPLIED.get(Path(path).suffix.lower()),
        rulings=rulings_for(decisions, inputs),
    )
    run = Run(job, inputs, encoding, write_sheet)
    run.train_on_inputs()
    if resume and not to_folder:
        log.info("%s: a single output is written whole, so it is begun again", path)
    elif resume and changes:
        log.info("for --changes, the files that were done before are read again")
    written: Output = (
        FolderOutput(path, job, guard, resume, among_sources)
        if to_folder
        else StreamOutput(path, job, len(inputs), guard)
    )
    is_long = to_folder or sum(each.size or 0 for each in inputs) > _LONG_BYTES
    has_room = not (path == "-" and sys.stdout.isatty())
    return run.write(written, _workers(jobs, scheduler), progress and is_long and has_room)


def read_tokens(
    path: PathLike,
    *,
    normaliser: NormaliserChoice = None,
    tagger: Tagger | PathLike | None = None,
    tag_confidences: bool = False,
    lemmas: bool = False,
    features: bool = False,
    lang: str | None = None,
    read_as: str | None = None,
    encoding: str = "utf-8",
) -> list[Token]:
    """The annotated tokens of a file in any format, each with its address there."""
    wanted = {"tag_confidences": tag_confidences, "lemmas": lemmas, "features": features}
    job, tokens = job_for(normaliser, tagger, lang, read_as, (), **wanted), list[Token]()
    for segment, batch, _ in job.annotated(Source(path, encoding)):
        tokens += tokens_of(batch, segment.spans(), segment.addresses(), after=tokens)
    return tokens


def job_for(
    normaliser: NormaliserChoice = None,
    tagger: Any = None,
    lang: str | None = None,
    read_as: str | None = None,
    skip: Iterable[str] = (),
    **wanted: bool,
) -> Job:
    """What reads and annotates a file. `wanted` are the settings of a `Pipeline`."""
    checks.optional(checks.one_of(*formats.INPUTS))("read_as", read_as)
    if isinstance(tagger, str | os.PathLike):
        tagger = registry.load(tagger, "tagger")
    pipeline = Pipeline(None, tagger, **wanted)
    if normaliser is None or isinstance(normaliser, str | os.PathLike):
        normaliser = choose_normaliser(None, normaliser, tagger, lang=lang)
    pipeline = replace(pipeline, normaliser=normaliser or None)
    lang = lang or (normaliser.lang if normaliser else None)
    is_choice, elements = "," in (lang or ""), selectors(checks.strings("skip", skip))
    options = Options(
        (tagger and tagger.column) or "upos", elements, lang=None if is_choice else lang
    )
    return Job(pipeline, read_as, options=options, passes_unclear=is_choice)


def check_request(
    files: Sequence[str], output: PathLike | None, resume: bool, jobs: int, scheduler: str | None
) -> None:
    """Refuse what cannot work whatever the models are."""
    is_streamed = (output or "-") == "-"
    if sys.stdin is None and "-" in files:
        raise HistnormError("standard input is closed; name a file to read")
    if sys.stdout is None and is_streamed:
        raise HistnormError("standard output is closed; name a file to write with -o")
    if not output and (folder := next(filter(os.path.isdir, files), None)):
        raise HistnormError(f"{folder}: this is a folder; say where to mirror it with -o FOLDER")
    if resume and is_streamed:
        raise HistnormError("--resume needs -o, since standard output cannot be continued")
    if scheduler and jobs > 1:
        raise HistnormError("--jobs does not apply to --scheduler, which uses all its workers")


def _sheet_writer(
    path: Path, output: str, to_folder: bool, pipeline: Pipeline, guard: OverwriteGuard
) -> Callable[[Tally], None]:
    """What writes the sheet after the run. Whatever would keep it from that fails now."""
    if not (normaliser := pipeline.normaliser):
        raise HistnormError("--changes needs a normaliser; name one with --method or --model")
    if path.resolve() == Path(output).resolve():
        raise HistnormError(f"{path}: this is also the output; give --changes another name")
    if output == "-":
        OverwriteGuard([path]).check_results(output)
    if to_folder and path.resolve().parent == Path(output).resolve():
        Path(output).mkdir(parents=True, exist_ok=True)
    guard.check_sheet(path)

    def write(tally: Tally) -> None:
        rows = ranked_changes(tally, normaliser)
        guard.record(sheet.write(path, rows, guard.check_sheet), always=True)

    return write


def _workers(jobs: int, scheduler: str | None) -> workers.Workers:
    if scheduler:
        from histnorm.runs.cluster import on_cluster

        return partial(on_cluster, scheduler)
    return partial(workers.on_cores, jobs) if jobs > 1 else workers.in_process
