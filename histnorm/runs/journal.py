"""The record of what a folder's outputs were made from, and of what they held when written."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from histnorm.normalisers.variety import Spelling
from histnorm.support.files import replacing

NAME = ".histnorm-journal"


class JournalEntry(NamedTuple):
    file: str
    sha256: str
    origin: str | None = None
    """A hash of all that the output was made from."""
    lang: str | None = None
    period: str | None = None
    spelling: str = Spelling.OLD


class Journal:
    """One JSON line for each file. A line that a kill has torn only means redoing that file.

    The line is written before its file is replaced, and the file's earlier line is dropped after.
    So wherever a run is killed, one of the lines has the file's hash.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / NAME
        self._lines: dict[str, tuple[bytes, ...]] = {}
        with suppress(OSError), self._path.open("rb") as file:
            for line in file:
                with suppress(ValueError, TypeError):
                    self._note(str(JournalEntry(**json.loads(line)).file), line.rstrip() + b"\n")

    def __bool__(self) -> bool:
        return bool(self._lines)

    def entries(self, file: str) -> list[JournalEntry]:
        return [JournalEntry(**json.loads(line)) for line in self._lines.get(file, ())]

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Let entries be added."""
        self._rewrite()
        try:
            with self._path.open("ab", buffering=0) as self._file:
                yield
        finally:
            self._rewrite()

    def announce(self, entry: JournalEntry) -> None:
        """Add the entry of a file that is about to be replaced."""
        self._note(entry.file, line := _line(entry))
        self._file.write(line)

    def confirm(self, entry: JournalEntry) -> None:
        """Keep only this entry of its file."""
        self._lines[entry.file] = (_line(entry),)

    def _note(self, file: str, line: bytes) -> None:
        self._lines[file] = tuple(dict.fromkeys([*self._lines.get(file, ()), line]))

    def _rewrite(self) -> None:
        """In order and without repeats, it is the same however often the run was broken off."""
        with replacing(self._path) as file:
            file.writelines(line for name in sorted(self._lines) for line in self._lines[name])


def _line(entry: JournalEntry) -> bytes:
    return json.dumps(entry._asdict()).encode() + b"\n"
