"""The record of what an output folder's files were made from, so that a run can be resumed."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from histnorm.support.files import replacing

NAME = ".histnorm-journal"


class Record(NamedTuple):
    file: str
    lang: str | None
    period: str | None
    origin: str
    sha256: str


class Journal:
    """One JSON line a finished file. A line that a kill has torn only means redoing that file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / NAME
        self._lines: dict[str, bytes] = {}
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            for line in file:
                with suppress(ValueError, TypeError):
                    self._lines[str(Record(**json.loads(line)).file)] = line.rstrip() + b"\n"
        self._rewrite()
        self._file = self._path.open("ab", buffering=0)

    def get(self, file: str) -> Record | None:
        return Record(**json.loads(self._lines[file])) if file in self._lines else None

    def add(self, record: Record) -> None:
        self._lines[record.file] = line = json.dumps(record._asdict()).encode() + b"\n"
        self._file.write(line)

    def close(self) -> None:
        self._file.close()
        self._rewrite()

    def _rewrite(self) -> None:
        """In order and without repeats, it is the same however often the run was broken off."""
        with replacing(self._path) as file:
            file.writelines(map(self._lines.__getitem__, sorted(self._lines)))
