"""The correction sheet: written by a run, filled in by a person, and read back."""

import logging
import re
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import regex

from histnorm.formats import cells, tables
from histnorm.formats.columns import Column, is_sheet_header
from histnorm.support.errors import HistnormError, OverwriteError
from histnorm.support.files import Source, replacing
from histnorm.text.case import copy_case

log = logging.getLogger(__name__)

# Each column's width and number format in a workbook. `@` is text.
_COLUMNS = {
    "original": (20, "@"),
    "suggestion": (20, "@"),
    "count": (11, "0"),
    "confidence": (14, "0.00"),
    "context": (72, "@"),
    "correction": (22, "@"),
}
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_LOCKS = {"~${}": "Excel", ".~lock.{}#": "LibreOffice"}
# These are the results when a spreadsheet takes text for a time, a date or a formula.
_CONVERTED = re.compile(
    r"\d\d:\d\d:\d\d(?: [AP]M)?|\d{4}-\d\d-\d\d(?: [\d:]{8})?|\d\d?-[A-Z][a-z]{2}|\d\d/\d\d/\d{2,4}"
    r"|\d+ days?, [\d:]+|#(?:[^\W\d]|/|0)+[?!]|#N/A|Err:\d{3}"
)
# The language and the period are judged from the contexts of this many rows, of a dozen words each.
_SAMPLE_ROWS = 200
_FIGURES = re.compile(r"\d+\t(?:[01](?:[.,]\d+)?)\t.*\[")


class Change(NamedTuple):
    """A row of the sheet, before it is corrected."""

    original: str
    suggestion: str
    occurrences: int
    confidence: float
    context: str


def is_sheet(source: Source, table: tables.Table) -> bool:
    """Whether a table is a correction sheet.

    One that has lost its header is refused, since its suggestions would be read as right forms.
    """
    if table.header:
        return is_sheet_header(table.names)
    line, first = next((row for row in table.rows if row.cells), tables.Row(0, []))
    if _FIGURES.match("\t".join(first[2:])):
        raise HistnormError(
            f"{source.name}:{line}: a correction sheet must begin with its header: "
            + ", ".join(_COLUMNS)
        )
    return False


def corrections(source: Source, table: tables.Table) -> dict[str, str]:
    """The rows that were filled in. A lower-case correction gets the capitals of its original."""
    found: dict[str, tuple[str, int]] = {}
    for line, row in _corrected(source, table):
        place = f"{source.name}:{line}"
        if not row[0]:
            raise HistnormError(f"{place}: the correction {row[1]!r} has no original")
        original, form = map(cells.as_written, row)
        if original != form and (cell := next(filter(_CONVERTED.fullmatch, row), None)):
            raise HistnormError(
                f"{place}: the spreadsheet has turned a word into {cell}; "
                "type it again with an apostrophe in front"
            )
        if form.islower():
            form = copy_case(original, form)
        other, other_line = found.setdefault(original, (form, line))
        if other != form:
            raise HistnormError(
                f"{place}: {original!r} is corrected to {form!r}, but to {other!r} in row "
                f"{other_line}; keep one of them"
            )
    if not found:
        log.warning("%s: nothing is written in the column `correction` yet", source.name)
    return {original: form for original, (form, _) in found.items()}


def sample(table: tables.Table) -> list[str]:
    """Words of the text that the sheet was made from: those in the contexts of its first rows."""
    at = table.names.index("context") if "context" in table.names else 0
    passages = (row[at] for _, row in table.rows[:_SAMPLE_ROWS] if at < len(row))
    return regex.findall(r"[\p{L}\p{M}]+", " ".join(passages))


def check_writable(path: Path, discard_work: bool = False) -> None:
    """Refuse a place where a sheet cannot be written, or would destroy somebody's work."""
    if path.suffix.lower() not in (".xlsx", *_SEPARATORS):
        raise HistnormError(f"{path}: the name of a sheet must end in .xlsx, .csv or .tsv")
    for pattern, program in _LOCKS.items():
        if (lock := path.with_name(pattern.format(path.name))).exists():
            raise HistnormError(
                f"{path}: this is open in {program}; close it or choose another name "
                f"(if it is closed, delete {lock})"
            )
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise HistnormError(f"{path}: {error.strerror}") from None
    if not path.exists():
        return
    if not path.is_file():
        raise HistnormError(f"{path}: this is not a file; choose another name")
    try:
        path.open("ab").close()
    except OSError:
        raise HistnormError(
            f"{path}: this is locked or read-only; close it or choose another name"
        ) from None
    if not discard_work and path.stat().st_size and (work := _work_in(Source(path))):
        raise OverwriteError(path, work)


def write(
    path: Path, changes: Sequence[Change], check: Callable[[Path], None] = check_writable
) -> Path:
    """Returns where it is. If `check` refuses the path by now, the sheet goes beside it."""
    try:
        check(path)
    except HistnormError as error:
        log.warning("%s", error)
        others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        path = next(other for other in others if not other.exists())
    rows = [(*change, "") for change in changes]
    with replacing(path) as file:
        if separator := _SEPARATORS.get(path.suffix.lower()):
            cells.write_text(file, separator, [list(_COLUMNS), *rows])
        else:
            if len(rows) >= cells.WORKBOOK_ROWS:
                log.warning("%s: a workbook cannot hold all %d rows; a .tsv can", path, len(rows))
                del rows[cells.WORKBOOK_ROWS - 1 :]
            cells.write_workbook(file, "changes", _COLUMNS, rows)
    log.info("%s: %s to check", path, f"{len(rows):,} word" + "s" * (len(rows) != 1))
    return path


def _work_in(source: Source) -> str | None:
    """What an existing file has that no run wrote."""
    with suppress(HistnormError):
        table = tables.read(source)
        if is_sheet_header(table.names):
            if _corrected(source, table):
                return "this sheet has corrections"
            has_notes = any(len(row) > len(Change._fields) for _, row in table.rows)
            edited = has_notes or table.names != list(_COLUMNS) or _worksheets(source) > 1
            return "this sheet has been edited" if edited else None
    return "this cannot be read as a correction sheet"


def _worksheets(source: Source) -> int:
    if source.suffix != ".xlsx":
        return 1
    with zipfile.ZipFile(source.path) as book:
        return sum(bool(re.fullmatch(r"xl/\w+sheets/[^/]+\.xml", part)) for part in book.namelist())


def _corrected(source: Source, table: tables.Table) -> Sequence[tables.Row]:
    """The rows that have a correction, with that and their original."""
    rows = tables.select(source, table, Column.WORD, Column.CORRECTION)
    return [row for row in rows if len(row.cells) > 1]
