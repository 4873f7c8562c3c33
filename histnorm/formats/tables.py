"""The tables that users bring, as rows of cells: tab-separated text, `.csv` and `.xlsx`."""

import csv
import io
import logging
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, count, islice
from typing import NamedTuple

from histnorm.formats.columns import Column, is_header, is_sheet_header
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source

log = logging.getLogger(__name__)

_LINE_END = re.compile(r"\r\r?\n|\r|\n")
_QUOTED = re.compile(r'"[^\t]+"(?:\t|$)')
# Rows among which a header is looked for, and from which a CSV file's separator is judged.
_TOP = 50


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Trimmed, and without empty cells at the end. A sentence break has none."""


class Table(NamedTuple):
    header: Row | None
    rows: list[Row]
    """What follows the title and the header."""

    @property
    def names(self) -> list[str]:
        """The header's column names, in lower case. Without a header there are none."""
        return [name.casefold() for name in self.header.cells] if self.header else []


def read(source: Source) -> Table:
    body = list(_workbook_rows(source) if source.suffix == ".xlsx" else _text_rows(source))
    if not any(row.cells and row.cells[0] for row in body):  # the table stands to the right
        margin = min((next(compress(count(), cells)) for _, cells in body if cells), default=0)
        body = [Row(line, cells[margin:]) for line, cells in body]
    return _without_title(source, body)


def rows(source: Source, *wanted: Column) -> Iterator[Row]:
    return select(source, read(source), *wanted)


def select(source: Source, table: Table, *wanted: Column) -> Iterator[Row]:
    """The rows of data. Under a header they have just the `wanted` columns, found by name.

    A `COUNT` is wanted only if there is one.
    """
    header, body = table
    if not (header and wanted):
        return iter(body)
    kinds = list(map(Column.named, header.cells))
    for kind in wanted:
        if kind not in kinds and kind is not Column.COUNT:
            name = kind.value.split()[0]
            raise HistnormError(f"{source.name}:{header.line}: no column is named {name!r}")
    positions = [kinds.index(kind) for kind in wanted if kind in kinds]
    return (
        _row(line, [cells[at] if at < len(cells) else "" for at in positions])
        for line, cells in body
    )


def report_unusable(source: Source, lines: Sequence[int], usable: int, expected: str) -> None:
    """Count a few skipped rows in a message. Mostly bad rows, or no good one, are an error."""
    if len(lines) > usable:
        raise HistnormError(f"{source.name}:{lines[0]}: expected {expected}")
    if not usable:
        raise HistnormError(f"{source.name}: no rows; expected {expected}")
    if lines:
        log.warning(
            "%s:%d: skipped %d unusable rows, from here on", source.name, lines[0], len(lines)
        )


def _row(line: int, cells: Iterable[str]) -> Row:
    trimmed = list(map(str.strip, cells))
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Row(line, trimmed)


def _without_title(source: Source, body: list[Row]) -> Table:
    """A title is what stands above a wider header, or else phrases alone in the first rows."""
    top = list(islice((index for index, row in enumerate(body) if row.cells), _TOP))
    is_phrase = [len(body[index].cells) == 1 and " " in body[index].cells[0] for index in top]
    title = is_phrase.index(False) if 0 < is_phrase.count(False) >= sum(is_phrase) - 1 else 0
    header, widest = None, 0
    for number, index in enumerate(top):
        width = len(list(filter(None, body[index].cells)))
        if width > widest and is_header(body[index].cells):
            title, header = number, body[index]
            break
        widest = max(widest, width)
    if title:
        log.info("%s:%d: skipped as a title", source.name, body[top[0]].line)
    return Table(header, body[top[title] + bool(header) :] if title or header else body)


def _text_rows(source: Source) -> Iterator[Row]:
    """Between tabs a `"` is an ordinary character, except in a correction sheet, which
    spreadsheets save, or if every row is quoted, as R does it."""
    lines = _LINE_END.split(source.text())
    if (
        source.suffix == ".csv"
        or any(is_sheet_header(line.split("\t")) for line in lines[:_TOP])
        or all(map(_QUOTED.match, filter(str.strip, lines)))
    ):
        return _csv_rows(source, [line.rstrip(" ") + "\n" for line in lines])
    return (_row(line, text.split("\t")) for line, text in enumerate(lines, 1))


def _csv_rows(source: Source, lines: list[str]) -> Iterator[Row]:
    if announced := re.fullmatch(r"sep=(.)\n", lines[0]):
        separator, lines[0] = announced[1], "\n"
    else:
        separator = max("\t;,", key=lambda separator: _divided_rows(lines, separator))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield _row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise HistnormError(
            f'{source.name}:{line}: not valid CSV ({error}); a cell with one " is written """"'
        ) from None


def _divided_rows(lines: list[str], separator: str) -> int:
    """How many of the first rows a separator divides."""
    divided = 0
    with suppress(csv.Error):
        for cells in islice(csv.reader(lines, delimiter=separator), _TOP):
            divided += len(cells) > 1
    return divided


def _workbook_rows(source: Source) -> Iterator[Row]:
    import openpyxl

    content = io.BytesIO(b"".join(source.blocks()))
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            sheet = openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()
            values = list(sheet.iter_rows(values_only=True))
    except Exception:  # a damaged workbook fails in zipfile, zlib, the XML parser or openpyxl
        raise HistnormError(f"{source.name}: not a workbook that can be read") from None
    return (_row(line, map(_cell_text, cells)) for line, cells in enumerate(values, 1))


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value)
