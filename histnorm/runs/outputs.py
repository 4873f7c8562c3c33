"""Where a run's documents go: into one stream, or each to its own file in a folder."""

import hashlib
import io
import re
import sys
import uuid
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from histnorm import formats
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.runs.dispatch import Document
from histnorm.runs.job import Job
from histnorm.runs.journal import JournalEntry
from histnorm.runs.overwriting import OverwriteGuard, absolute
from histnorm.support.errors import HistnormError, OverwriteError
from histnorm.support.files import DRAFT_SUFFIX, has_content, replacing, sha256

_WHOLE = dict.fromkeys(("tei", "page", "alto"), "XML")
_WHOLE |= {"hocr": "hOCR", "xhtml": "a web page", "docx": "a Word document"}
"""The formats in which one file holds one document."""
_SUFFIX = re.compile(r"\.(?:txt|text|tsv|conllup?|xml|tei|ve?rt|hocr|x?html?|docx)$", re.IGNORECASE)
_CITING = "conllu", "jsonl", "html", "vrt"
"""The formats that name the input file when it is converted to them."""


@contextmanager
def written_to(path: str, guard: OverwriteGuard) -> Iterator[IO[bytes]]:
    """One file, which appears only when it is complete, or with `-` standard output."""
    with _standard_output() if path == "-" else replacing(path) as file:
        yield file
        file.flush()
    if path != "-":
        guard.record(path)


class Output(ABC):
    all_or_nothing = False
    """Whether one bad document ends the run."""

    @abstractmethod
    def opened(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def admit(self, document: Document) -> None:
        """Prepare for a document before it is read, and mark it if it was done before."""

    @abstractmethod
    def write(self, document: Document, pieces: Iterable[bytes]) -> None: ...


class StreamOutput(Output):
    """One file, or with `-` standard output."""

    def __init__(self, path: str, job: Job, inputs: int, guard: OverwriteGuard) -> None:
        self._path, self._job, self._several, self._guard = path, job, inputs > 1, guard
        self.all_or_nothing = path != "-" or not self._several

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._head, self._tail = _frame(self._job.write_as)
        with written_to(self._path, self._guard) as file:
            self._file = file
            yield
            file.write(self._head + self._tail)

    def admit(self, document: Document) -> None:
        document.output = None if self._path == "-" else Path(self._path)
        if self._several and document.write_as in _WHOLE:
            self.all_or_nothing = True
            raise HistnormError(
                f"{document.input.path}: {_WHOLE[document.write_as]} cannot share an output with "
                "other files; give a folder, as in -o out/, or another format with --to"
            )
        is_seen = self._path == "-" and (sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"))
        if document.write_as == "docx" and (is_seen or self._path.lower().endswith(".txt")):
            raise HistnormError(
                f"{document.input.path}: a Word document needs -o NAME.docx, or else --to text"
            )

    def write(self, document: Document, pieces: Iterable[bytes]) -> None:
        if not self._tail:  # without --to, the first document decides the format
            self._head, self._tail = _frame(document.write_as)
        for piece in pieces:
            self._file.writelines([self._head, piece])
            self._head = b""


class FolderOutput(Output):
    """A folder with one file for each document.

    If it lies `among_sources`, any file in it that no run has written is one of them.
    """

    def __init__(
        self, path: str, job: Job, guard: OverwriteGuard, resume: bool, among_sources: bool
    ) -> None:
        self._folder, self._guard, self._resume = Path(path), guard, resume
        self._may_hold_sources = among_sources and not guard.force
        self._journal = guard.journal(absolute(path))
        self._job_hash = _hash(job)
        self._frame = _frame(job.write_as)
        self._claimed: dict[str, str] = {}
        self._made: set[Path] = set()

    @contextmanager
    def opened(self) -> Iterator[None]:
        if self._folder.is_file():
            raise HistnormError(f"{self._folder}: this is a file, but a folder is to be written")
        if self._may_hold_sources and not self._journal:
            for file in sorted(self._folder.rglob("[!.]*")):
                self._refuse_source(file)
        self._folder.mkdir(parents=True, exist_ok=True)
        for draft in self._folder.rglob(f".*{DRAFT_SUFFIX}") if self._resume else ():
            draft.unlink()
        with self._journal.opened():
            yield

    def admit(self, document: Document) -> None:
        path, name, size = document.input
        if size is None:
            raise HistnormError(f"{path}: only files can be written to a folder")
        converted = document.write_as != document.read_as
        if converted:
            suffix = "txt" if document.write_as == "text" else document.write_as
            name = f"{_SUFFIX.sub('', name)}.{suffix}"
        target, entries = self._folder / name, self._journal.entries(name)
        if (rival := self._claimed.setdefault(name, path)) != path:
            raise HistnormError(f"{path}: {target} is already the output of {rival}")
        cited = path if converted and document.write_as in _CITING else None
        origin = ascii((self._job_hash, sha256(path), document.read_as, document.encoding, cited))
        document.name, document.origin = name, hashlib.sha256(origin.encode()).hexdigest()[:32]
        document.output = target
        for entry in entries if self._resume and target.is_file() else ():
            if entry.origin == document.origin and entry.sha256 == sha256(target):
                document.done_before = True
                document.variety = Variety(entry.lang, entry.period, Spelling(entry.spelling))
                self._journal.confirm(entry)
                return
        if self._may_hold_sources and not entries:
            self._refuse_source(target)
        self._guard.check_results(target)

    def write(self, document: Document, pieces: Iterable[bytes]) -> None:
        if document.error or document.done_before:
            deque(pieces, maxlen=0)
            return
        target, digest = self._folder / document.name, hashlib.sha256()
        if target.parent not in self._made:
            with suppress(OSError):  # writing will tell why
                target.parent.mkdir(parents=True, exist_ok=True)
            self._made.add(target.parent)
        head, tail = self._frame
        with replacing(target) as file:
            for piece in chain([head], pieces, [tail]):
                file.write(piece)
                digest.update(piece)
            variety = document.variety or Variety()
            entry = JournalEntry(document.name, digest.hexdigest(), document.origin, *variety)
            self._journal.announce(entry)
        self._journal.confirm(entry)

    @staticmethod
    def _refuse_source(file: Path) -> None:
        if has_content(file):
            raise OverwriteError(file, "this lies among the sources, and no run has written it")


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    """A notebook's standard output takes only text, which it then gets at the end."""
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        yield sys.stdout.buffer
    else:
        yield (collected := io.BytesIO())
        sys.stdout.write(collected.getvalue().decode())


def _hash(job: Job) -> str:
    """A plugin that cannot be saved has no hash, so its runs are never taken for one another."""
    try:
        return hashlib.sha256(job.packed).hexdigest()
    except HistnormError:
        return uuid.uuid4().hex


def _frame(write_as: str | None) -> tuple[bytes, bytes]:
    """What a format puts once before and after all that a file has."""
    writer = write_as and formats.module(write_as)
    return getattr(writer, "HEAD", "").encode(), getattr(writer, "TAIL", "").encode()
