"""From files to tasks of about one size, and from the tasks' outcomes back to files."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from histnorm.formats.base import Segment
from histnorm.normalisers.variety import Variety
from histnorm.runs.inputs import Input
from histnorm.runs.job import Annotated, Job, Outcome, Part
from histnorm.runs.workers import Task, Workers
from histnorm.support.errors import HistnormError
from histnorm.text.passage import SEGMENT_SIZE

# Files in a task, however small they are.
_MOST_FILES = 1000


@dataclass(eq=False)
class Document:
    """An input on its way through a run."""

    input: Input
    encoding: str
    tallied: bool
    segments: Iterable[Segment] = ()
    read_as: str = ""
    write_as: str = ""
    frame: tuple[str, str] = "", ""
    """What its output format puts around it."""
    output: Path | None = None
    name: str = ""
    """The name of its output in a folder."""
    origin: str = ""
    """A hash of all that its output is made from."""
    done_before: bool = False
    variety: Variety | None = None
    words: int = 0
    unlike_words: int = 0
    error: HistnormError | None = None

    @property
    def unlike_share(self) -> float:
        return self.unlike_words / max(1, self.words)


Entry = tuple[Document, Part | None]
"""A part of a document, or with None its end."""


def dispatch(
    job: Job, documents: Iterable[Document], workers: Workers
) -> Generator[tuple[Document, Iterator[Annotated]], None, None]:
    """Each document with its annotated segments, which raise its error if it has one."""
    waiting: deque[list[Entry]] = deque()

    def tasks() -> Iterator[Task]:
        for entries in _bundles(documents):
            waiting.append(entries)
            yield [part for _, part in entries if part]

    with closing(workers(job, tasks())) as finished:
        outcomes = (
            (document, part and next(task))
            for task in map(iter, finished)
            for document, part in waiting.popleft()
        )
        for document, own in groupby(outcomes, itemgetter(0)):
            yield document, _segments(document, map(itemgetter(1), own))


def _bundles(documents: Iterable[Document]) -> Iterator[list[Entry]]:
    """A large file's segments go one by one, and small files together."""
    entries, size = list[Entry](), 0
    for document in documents:
        for part in _parts(document):
            entries.append((document, part))
            size += document.input.size or SEGMENT_SIZE
            if size >= SEGMENT_SIZE:
                yield entries
                entries, size = [], 0
        entries.append((document, None))
        if len(entries) >= 2 * _MOST_FILES:
            yield entries
            entries, size = [], 0
    yield entries


def _parts(document: Document) -> Iterator[Part]:
    first = None
    try:
        for segment in document.segments:
            if document.error:
                break
            yield Part(segment, document.variety or first, document.tallied)
            first = first or segment
    except HistnormError as error:
        document.error = error
    document.segments = ()


def _segments(document: Document, outcomes: Iterable[Outcome | None]) -> Iterator[Annotated]:
    for outcome in outcomes:
        if isinstance(outcome, Annotated):
            document.variety = outcome.variety
            document.words += outcome.words
            document.unlike_words += outcome.unlike_words
            yield outcome
            continue
        if error := outcome or document.error:
            document.error = error
            raise error
        return
