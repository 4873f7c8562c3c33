"""What `normalise` and `tag` have in common."""

import logging
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, cast

import click

from histnorm import formats
from histnorm.cli import options
from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.normalisers.base import Normaliser
    from histnorm.pipelines.pipeline import Pipeline
    from histnorm.review.tally import Tally
    from histnorm.runs.workers import Workers

log = logging.getLogger(__name__)

# Input of more than this gets a progress bar.
_LONG_BYTES = 1 << 20

arguments: Callable[[Callable[..., None]], Callable[..., None]] = options.together(
    click.argument("files", nargs=-1, metavar="[FILE|FOLDER]..."),
    click.option("--method", metavar="NAME", help="Normaliser to use.  [default: lev]"),
    click.option("--lang", metavar="CODE", help="Language, or several to choose from: de,fr."),
    options.period,
    click.option("--model", metavar="MODEL", help="A trained or downloaded normaliser."),
    options.lexicon,
    click.option("--inflections", is_flag=True, help="Also modernise Swedish verb plurals."),
    click.option(
        "--exceptions",
        multiple=True,
        metavar="FILE",
        help="Your own forms or a corrected sheet, which always win.",
    ),
    click.option(
        "--changes", metavar="FILE", help="Also write a sheet to correct: .xlsx, .csv or .tsv."
    ),
    click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        metavar="P",
        help="Make only the changes that are at least this sure.",
    ),
    click.option("--from", "read_as", type=click.Choice(formats.INPUTS), help="Input format."),
    click.option("--to", "write_as", type=click.Choice(formats.OUTPUTS), help="Output format."),
    click.option("--skip", multiple=True, metavar="ELEMENT", help="TEI: also leave these alone."),
    click.option("--choice", is_flag=True, help="TEI: write <choice> instead of <w norm>."),
    click.option("-o", "--output", metavar="PATH", help="The file or folder to write."),
    click.option("--include", multiple=True, metavar="GLOB", help="In folders, only these files."),
    click.option("--resume", is_flag=True, help="Keep the files that an earlier run finished."),
    click.option(
        "-j", "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Cores to use."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    options.encoding,
)


@dataclass
class Request:
    """The values of `arguments`."""

    files: tuple[str, ...]
    method: str | None
    lang: str | None
    period: str | None
    model: str | None
    lexicon: str | None
    inflections: bool
    exceptions: tuple[str, ...]
    changes: str | None
    min_confidence: float | None
    read_as: str | None
    write_as: str | None
    skip: tuple[str, ...]
    choice: bool
    output: str | None
    include: tuple[str, ...]
    resume: bool
    jobs: int
    scheduler: str | None
    encoding: str

    def __post_init__(self) -> None:
        self.files = self.files or ("-",)
        if sys.stdin is None and "-" in self.files:
            raise HistnormError("standard input is closed; name a file to read")
        if sys.stdout is None and (self.output or "-") == "-":
            raise HistnormError("standard output is closed; name a file to write with -o")
        if not self.output and (folder := next(filter(os.path.isdir, self.files), None)):
            raise HistnormError(
                f"{folder}: this is a folder; say where to mirror it with -o FOLDER"
            )
        if self.resume and (self.output or "-") == "-":
            raise HistnormError("--resume needs -o, since standard output cannot be continued")
        if self.scheduler and self.jobs > 1:
            raise HistnormError("--jobs does not apply to --scheduler, which uses all its workers")

    def run(
        self, pipeline: "Pipeline", column: str = "upos", also_read: Iterable[str | None] = ()
    ) -> None:
        from histnorm.formats.base import Options
        from histnorm.runs.inputs import find, identity
        from histnorm.runs.job import Job
        from histnorm.runs.outputs import Mirror, Output, Stream
        from histnorm.runs.run import Run

        normaliser, path = pipeline.normaliser, self.output or "-"
        inputs = find(self.files, self.include, path)
        others = list(filter(None, [self.model, *self.exceptions, self.lexicon, *also_read]))
        read = [*(each.path for each in inputs), *others]
        options.refuse_to_overwrite(path, read)
        audit = self._audit(Path(self.changes), normaliser, read) if self.changes else None

        lang = self.lang or (normaliser.lang if normaliser else None)
        several = "," in (lang or "")
        skip = tuple(name for names in self.skip for name in names.split(","))
        chosen = Options(column, skip, self.choice, None if several else lang)
        job = Job(pipeline, self.read_as, self.write_as, chosen, several or self._to_folder)
        run = Run(job, inputs, self.encoding, audit)
        if normaliser and normaliser.learns_from == "text" and not self.model:
            normaliser.fit(cast(Any, run.sentences()))

        output: Output
        if self._to_folder:
            protected = {*(each.identity for each in inputs), *map(identity, others)}
            output = Mirror(path, job, protected, self.resume)
        else:
            if self.resume:
                log.info("%s: a single output is written whole, so it is begun again", path)
            output = Stream(path, job, len(inputs))
        is_long = self._to_folder or sum(each.size or 0 for each in inputs) > _LONG_BYTES
        has_room = _is_terminal(sys.stderr) and not (path == "-" and _is_terminal(sys.stdout))
        run.write(output, self._workers(), show_progress=is_long and has_room)

    def _audit(
        self, path: Path, normaliser: "Normaliser | None", read: list[str]
    ) -> Callable[["Tally"], None]:
        """What writes the sheet after the run. What would keep it from that fails now."""
        from histnorm.formats import sheet
        from histnorm.review.ranking import ranked_changes

        if not normaliser:
            raise HistnormError("--changes needs a normaliser; name one with --method or --model")
        options.refuse_to_overwrite(self.changes, read)
        options.refuse_to_overwrite(self.output or "-", [self.changes])
        output = Path(self.output or "-").resolve()
        if path.resolve() == output:
            raise HistnormError(f"{path}: this is also the output; give --changes another name")
        if self._to_folder and path.resolve().parent == output:
            output.mkdir(parents=True, exist_ok=True)
        sheet.check_writable(path)
        if self.resume and self._to_folder:
            log.info("for --changes, the files that were done before are read again")
        return lambda tally: sheet.write(path, ranked_changes(tally, normaliser))

    @cached_property
    def _to_folder(self) -> bool:
        if self.output in (None, "-"):
            return False
        return self.output.endswith(("/", os.sep)) or any(
            map(os.path.isdir, [self.output, *self.files])
        )

    def _workers(self) -> "Workers":
        from histnorm.runs import workers

        if self.scheduler:
            from histnorm.runs.cluster import on_cluster

            return partial(on_cluster, self.scheduler)
        return partial(workers.on_cores, self.jobs) if self.jobs > 1 else workers.in_process


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()
