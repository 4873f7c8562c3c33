"""Which files may be replaced.

A file of the kind that is about to be written may. A source may not, nor a model or a sheet that is
named as some other output, nor an output that a journal shows to have been edited.
"""

import functools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from histnorm.formats import decisions, sheet
from histnorm.formats.columns import is_sheet_header
from histnorm.models import store
from histnorm.runs.inputs import identity, stream_identity
from histnorm.runs.journal import Journal, JournalEntry
from histnorm.support.errors import OverwriteError
from histnorm.support.files import PathLike, Source, binary_kind, has_content, sha256

# A sheet's header is looked for in so many lines.
_TOP = 50
_SHEET_WORDS = re.compile("suggestion|correction", re.IGNORECASE)
_HTML = re.compile(rb"\s*<!doctype html", re.IGNORECASE)


class OverwriteGuard:
    """Each check raises `OverwriteError`, unless `force` is set. `-` is a standard stream."""

    def __init__(self, sources: Iterable[PathLike | None], force: bool = False) -> None:
        self.force = force
        self._sources = {
            stream_identity(sys.stdin) if path == "-" else identity(path)
            for path in filter(None, sources)
        } - {None}
        self.journal = functools.cache(Journal)
        """The journal of a folder, which is given by its absolute path."""

    def check_model(self, path: PathLike) -> None:
        if self._would_lose_content(path):
            store.check_replaceable(path)

    def check_results(self, path: PathLike) -> None:
        """Before annotated text, or any other text, is written."""
        if not self._would_lose_content(path):
            return
        source = Source(path)
        if store.is_model(path):
            raise OverwriteError(path, "this is a model")
        if kind := binary_kind(source.head):
            raise OverwriteError(path, f"this is {kind}")
        if decisions.recognises(source):
            raise OverwriteError(path, "this is a file of decisions")
        if _is_text_sheet(source):
            raise OverwriteError(path, "this is a correction sheet")
        self._refuse_edited(path)

    def check_report(self, path: PathLike) -> None:
        self.check_results(path)
        if self._would_lose_content(path) and not _HTML.match(Source(path).head):
            raise OverwriteError(path, "this is not a report")

    def check_sheet(self, path: Path) -> None:
        needs_checks = self._would_lose_content(path)
        sheet.check_writable(path, discard_work=not needs_checks)
        if needs_checks:
            self._refuse_edited(path)

    def record(self, path: PathLike, always: bool = False) -> None:
        """Note a file's new hash in the journals that list it, or with `always` in a new one."""
        places = list(self._journals_above(path))
        known = [(journal, name) for journal, name in places if journal.entries(name)]
        for journal, name in known or (places[:1] if always else []):
            with journal.opened():
                journal.confirm(JournalEntry(name, sha256(path)))

    def _would_lose_content(self, path: PathLike) -> bool:
        """Never with `force`. For a file that is also read, it raises at once."""
        if self.force:
            return False
        if path == "-":  # the shell may have led standard output to a source
            if stream_identity(sys.stdout) in self._sources:
                raise OverwriteError("<stdout>", "this is also an input")
            return False
        if os.path.isfile(path) and identity(path) in self._sources:  # noqa: PTH113
            raise OverwriteError(path, "this is also an input")
        return has_content(path)

    def _refuse_edited(self, path: PathLike) -> None:
        entries = (
            each for journal, name in self._journals_above(path) for each in journal.entries(name)
        )
        if (hashes := {entry.sha256 for entry in entries}) and sha256(path) not in hashes:
            raise OverwriteError(path, "this has been edited since histnorm wrote it")

    def _journals_above(self, path: PathLike) -> Iterator[tuple[Journal, str]]:
        """The journal of each folder above a file, the nearest first, and the file's name in it."""
        file = absolute(path)
        for depth, folder in enumerate(file.parents, 1):
            yield self.journal(folder), "/".join(file.parts[-depth:])


def absolute(path: PathLike) -> Path:
    """Links are not resolved, so a file stays below the folder that it was named under."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _is_text_sheet(source: Source) -> bool:
    lines = (line for line in source.opening().splitlines()[:_TOP] if _SHEET_WORDS.search(line))
    return any(is_sheet_header(re.split(r"[\t;,]", line)) for line in lines)
