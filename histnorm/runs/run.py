"""A whole run: its progress, and what it has to tell about each file."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from histnorm import formats
from histnorm.formats.base import Segment
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.review.tally import Tally
from histnorm.runs.deciding import with_decisions
from histnorm.runs.dispatch import Document, dispatch
from histnorm.runs.inputs import Input
from histnorm.runs.job import Annotated, Job
from histnorm.runs.outputs import FolderOutput, Output
from histnorm.runs.progress import Advance, progress_bar
from histnorm.runs.workers import Workers
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.passage import SEGMENT_SIZE

log = logging.getLogger(__name__)

# A run tells of passages unlike the training text if they have this share of a file's words.
_NOTABLE_SHARE = 0.01


@dataclass(frozen=True)
class FileResult:
    """What became of one input."""

    source: Path
    output: Path | None
    """None if the file failed, or went to standard output."""
    error: HistnormError | None
    variety: Variety | None
    done_before: bool
    """Whether a resumed run kept the output that was there."""
    unlike_share: float = 0.0
    """The share of its words in passages that are unlike a trained model's training text."""

    @classmethod
    def of(cls, document: Document) -> Self:
        output, error = None if document.error else document.output, document.error
        return cls(
            Path(document.input.path),
            output,
            error,
            document.variety,
            document.done_before,
            document.unlike_share,
        )


class Run:
    """Takes inputs through a job to an output. Only this process reads and writes files.

    `write_sheet` gets the tally of the files that have an output, even if they were done before.
    """

    def __init__(
        self,
        job: Job,
        inputs: Sequence[Input],
        encoding: str,
        write_sheet: Callable[[Tally], None] | None = None,
    ) -> None:
        self._job, self._inputs, self._encoding, self._write_sheet = (
            job,
            inputs,
            encoding,
            write_sheet,
        )
        self._piped: dict[Input, tuple[str, list[Segment]]] = {}
        self._files = Counter[str]()

    def train_on_inputs(self) -> None:
        """Fit a normaliser that learns from raw text, unless it has a text of its own."""
        model: Any = self._job.pipeline.normaliser
        if model and model.learns_from == "text" and not model.is_fitted:
            model.fit(self._sentences())

    def _sentences(self) -> Iterator[list[str]]:
        for each in self._inputs:
            try:
                read_as, segments = self._open(each)
                if each.size is None:  # it can be read only once
                    _, segments = self._piped[each] = read_as, list(segments)
                yield from self._job.sentences(segments)
            except HistnormError:  # the run itself names one bad file of many
                if each.size is None or len(self._inputs) == 1:
                    raise

    def write(self, output: Output, workers: Workers, show_progress: bool) -> list[FileResult]:
        """Unless the output is all or nothing, a bad file is named and the others go on."""
        documents = (self._document(each, output) for each in self._inputs)
        results, total = list[FileResult](), Tally()
        with (
            output.opened(),
            progress_bar(sum(each.size or 0 for each in self._inputs), show_progress) as advance,
            closing(dispatch(self._job, documents, workers)) as annotated,
        ):
            for document, segments in annotated:
                tally = Tally()
                try:
                    output.write(document, _pieces(document, segments, tally, advance))
                except HistnormError as error:
                    if output.all_or_nothing:
                        raise
                    document.error = error
                    log.error("%s", error)
                else:
                    total.add(tally)
                    self._report(document, briefly=isinstance(output, FolderOutput))
                results.append(FileResult.of(document))
        for what, files in sorted(self._files.items()):
            log.info("%s: %s", what, f"{files:,} file" + "s" * (files > 1))
        if self._write_sheet and not all(result.error for result in results):
            self._write_sheet(total)
        return results

    def _open(self, input: Input) -> tuple[str, Iterable[Segment]]:
        if input in self._piped:
            return self._piped[input]
        source = Source(input.path, self._encoding)
        read_as = self._job.input_format(source)
        return read_as, formats.module(read_as).segments(source, self._job.options)

    def _document(self, input: Input, output: Output) -> Document:
        document = Document(input, self._encoding, tallied=bool(self._write_sheet))
        try:
            document.read_as, segments = self._open(input)
            document.write_as = self._job.output_format(document.read_as)
            output.admit(document)
            if self._write_sheet or not document.done_before:
                document.segments = _framed(
                    document, with_decisions(self._job, input.path, segments)
                )
        except HistnormError as error:
            document.error = error
        return document

    def _report(self, document: Document, briefly: bool) -> None:
        variety, normaliser = document.variety, self._job.pipeline.normaliser
        name, described = Source(document.input.path).name, "no language or period"
        if variety and variety.spelling is Spelling.UNKNOWN:
            log.warning("%s: the language is unclear, so it is passed through", name)
            described = "passed through"
        elif normaliser and variety and variety.lang:
            age = f"period {variety.period}" if variety.period else f"{variety.spelling} spelling"
            described = f"language {variety.lang}, {age}"
            if not briefly and variety.lang != normaliser.lang:
                log.info("%s: %s", name, described)
        if normaliser and document.unlike_share >= _NOTABLE_SHARE:
            has_default = normaliser.backoff and normaliser.backoff.default
            outcome = "the built-in default decided" if has_default else "nothing was respelt"
            where = f"unlike the training text or in another language, where {outcome}"
            if briefly:
                self._files[f"with passages {where}"] += 1
            else:
                log.info(
                    "%s: %.0f%% of the words are in passages %s",
                    name,
                    100 * document.unlike_share,
                    where,
                )
        if briefly:
            self._files["done before" if document.done_before else described] += 1


def _framed(document: Document, segments: Iterable[Segment]) -> Iterator[Segment]:
    """The segments. The first gives the document its frame, if its new format has one."""
    is_converted = document.write_as != document.read_as
    frame = is_converted and getattr(formats.module(document.write_as), "frame", None)
    for number, segment in enumerate(segments):
        if frame and not number:
            document.frame = frame(segment)
        yield segment


def _pieces(
    document: Document, segments: Iterable[Annotated], tally: Tally, advance: Advance
) -> Iterator[bytes]:
    size = document.input.size or 0
    head, tail = (text.encode(errors="backslashreplace") for text in document.frame)
    try:
        for segment in segments:
            tally.add(segment.tally)
            yield head + segment.output
            is_patched = document.read_as == document.write_as
            advance(step := min(size, len(segment.output) if is_patched else SEGMENT_SIZE))
            size, head = size - step, b""
        if tail:
            yield tail
    finally:
        advance(size)
