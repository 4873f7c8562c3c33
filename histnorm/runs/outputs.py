"""Where a run's documents go: into one stream, or each to its own file in a folder."""

import hashlib
import re
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path

from histnorm import formats
from histnorm.normalisers.base import Variety
from histnorm.runs.dispatch import Document
from histnorm.runs.inputs import Identity, identity
from histnorm.runs.job import Job
from histnorm.runs.journal import Journal, Record
from histnorm.support.errors import HistnormError
from histnorm.support.files import DRAFT_SUFFIX, replacing, sha256

_XML = "tei", "page", "alto"
_SUFFIX = re.compile(r"\.(?:txt|text|tsv|conllup?|xml|tei)$", re.IGNORECASE)
_CITING = "conllu", "jsonl", "html"
"""The formats that name the input file when it is converted to them."""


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


class Stream(Output):
    """One file, or with `-` standard output."""

    def __init__(self, path: str, job: Job, inputs: int) -> None:
        self._path, self._job, self._several = path, job, inputs > 1
        self.all_or_nothing = path != "-" or not self._several

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._head, tail = _frame(self._job.write_as)
        with nullcontext(sys.stdout.buffer) if self._path == "-" else replacing(self._path) as file:
            self._file = file
            yield
            file.write(self._head + tail)
            file.flush()

    def admit(self, document: Document) -> None:
        if self._several and document.write_as in _XML:
            self.all_or_nothing = True
            raise HistnormError(
                f"{document.input.path}: XML cannot share an output with other files; "
                "give a folder, as in -o out/, or another format with --to"
            )

    def write(self, document: Document, pieces: Iterable[bytes]) -> None:
        for piece in pieces:
            self._file.writelines([self._head, piece])
            self._head = b""


class Mirror(Output):
    """A folder with one file for each document. The `protected` files are never written to."""

    def __init__(self, path: str, job: Job, protected: set[Identity | None], resume: bool) -> None:
        self._folder, self._resume = Path(path), resume
        self._protected = protected - {None}
        self._job_hash = hashlib.sha256(job.packed).hexdigest()
        self._frame = _frame(job.write_as)
        self._claimed: dict[str, str] = {}
        self._made: set[Path] = set()

    @contextmanager
    def opened(self) -> Iterator[None]:
        if self._folder.is_file():
            raise HistnormError(f"{self._folder}: this is a file, but a folder is to be written")
        self._folder.mkdir(parents=True, exist_ok=True)
        for draft in self._folder.rglob(f".*{DRAFT_SUFFIX}") if self._resume else ():
            draft.unlink()
        with closing(Journal(self._folder)) as self._journal:
            yield

    def admit(self, document: Document) -> None:
        path, name, size, _ = document.input
        if size is None:
            raise HistnormError(f"{path}: only files can be written to a folder")
        converted = document.write_as != document.read_as
        if converted:
            suffix = "txt" if document.write_as == "text" else document.write_as
            name = f"{_SUFFIX.sub('', name)}.{suffix}"
        target = self._folder / name
        if (rival := self._claimed.setdefault(name, path)) != path:
            raise HistnormError(f"{path}: {target} is already the output of {rival}")
        if identity(target) in self._protected:
            raise HistnormError(f"{target}: this is also an input; write to another folder")
        cited = path if converted and document.write_as in _CITING else None
        origin = ascii((self._job_hash, sha256(path), document.read_as, document.encoding, cited))
        document.target, document.origin = name, hashlib.sha256(origin.encode()).hexdigest()[:32]
        if self._resume and (record := self._journal.get(name)):
            with suppress(HistnormError):  # the output is gone
                if record.origin == document.origin and record.sha256 == sha256(target):
                    document.done_before = True
                    document.variety = Variety(record.lang, record.period)

    def write(self, document: Document, pieces: Iterable[bytes]) -> None:
        if document.error or document.done_before:
            deque(pieces, maxlen=0)
            return
        target, digest = self._folder / document.target, hashlib.sha256()
        if target.parent not in self._made:
            with suppress(OSError):  # writing will tell why
                target.parent.mkdir(parents=True, exist_ok=True)
            self._made.add(target.parent)
        head, tail = self._frame
        with replacing(target) as file:
            for piece in chain([head], pieces, [tail]):
                file.write(piece)
                digest.update(piece)
        lang, period = document.variety or Variety()
        self._journal.add(
            Record(document.target, lang, period, document.origin, digest.hexdigest())
        )


def _frame(write_as: str | None) -> tuple[bytes, bytes]:
    """What a format puts once before and after all that a file has."""
    writer = write_as and formats.module(write_as)
    return getattr(writer, "HEAD", "").encode(), getattr(writer, "TAIL", "").encode()
