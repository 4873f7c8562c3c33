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

import regex

from histnorm.formats import headerless
from histnorm.formats.columns import Column, best_columns, is_header, is_sheet_header
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.folding import one_line

log = logging.getLogger(__name__)

_LINE_END = re.compile(r"\r\r?\n|\r|\n")
_QUOTED = re.compile(r'"[^\t]+"(?:\t|$)')
# A spreadsheet's tab-delimited text has `"` only in quoted cells, where it is doubled. A quoted
# cell may hold tabs or line breaks. One that seems to hold both runs across rows of raw text.
# Excel also quotes a phrase with a comma, so a bare one shows that the text is raw.
_EXCEL_CELL = r'(?:"(?=[^\s"]|"")(?:(?:[^"\t]|"")++"|(?:[^"\n]|"")++")|(?:[^"\t\n,]++|,(?! ))*+)'
_EXCEL_TEXT = re.compile(rf"(?:{_EXCEL_CELL}[\t\n])*+")
# A workbook may write a tab or a line break as a code. After `_x005F` the code is literal text.
_CODED_BREAKS = re.compile(r"(?<!_x005F)(?:_x000[9AD]_)+", re.IGNORECASE)
_MISTYPED_ENTRY = regex.compile(r"\S+ *(?:[-=]?>|[→=;]) *\S+|\p{Ll}\S* +[\d.,]+|\d+ +\p{Ll}\S*")
# The header is looked for among this many rows, and the separator is judged from them.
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


def rows(source: Source, *wanted: Column, preferred: str | None = None) -> Iterator[Row]:
    return select(source, read(source), *wanted, preferred=preferred)


def select(
    source: Source, table: Table, *wanted: Column, preferred: str | None = None
) -> Iterator[Row]:
    """The rows of data. Under a header they have just the `wanted` columns, found by name.

    A `COUNT` is wanted only if there is one. Of two columns of one kind, the one with the
    `preferred` name is taken. Without a header, the first columns must look like those wanted.
    """
    if not wanted:
        return iter(table.rows)
    if not table.header:
        _check_order(source, table.rows, wanted)
        return iter(table.rows)
    kinds = set(map(Column.named, table.names))
    present = [kind for kind in wanted if kind in kinds or kind is not Column.COUNT]
    return pick(table, [position(source, table.header, kind, preferred) for kind in present])


def position(source: Source, header: Row, kind: Column, preferred: str | None = None) -> int:
    """Which column of a header is the one of this kind."""
    found = best_columns([name.casefold() for name in header.cells], kind, preferred)
    if not found:
        raise HistnormError(f"{source.name}:{header.line}: no column is named {kind.canonical!r}")
    if len(found) > 1:
        names = " and ".join(repr(header.cells[at]) for at in found)
        raise HistnormError(
            f"{source.name}:{header.line}: the columns {names} are of the same kind; "
            f"name only the one to be read {kind.canonical!r}"
        )
    return found[0]


def pick(table: Table, positions: Sequence[int]) -> Iterator[Row]:
    """The rows, with only these columns."""
    return (
        _row(line, [cells[at] if at < len(cells) else "" for at in positions])
        for line, cells in table.rows
    )


def report_unusable(source: Source, lines: Sequence[int], usable: int, expected: str) -> None:
    """Warn about skipped rows. It is an error if they are the majority, or no row is usable."""
    if source.suffix == ".xlsx":
        expected += ", on the first sheet"
    if len(lines) > usable:
        raise HistnormError(f"{source.name}:{lines[0]}: expected {expected}")
    if not usable:
        raise HistnormError(f"{source.name}: no rows; expected {expected}")
    if lines:
        log.warning(
            "%s:%d: skipped %d unusable rows, from here on", source.name, lines[0], len(lines)
        )


def _check_order(source: Source, body: list[Row], wanted: Sequence[Column]) -> None:
    checks = [headerless.running_numbers]
    checks += [headerless.word_pairs] * (Column.NORM in wanted)
    checks += [headerless.tagged_words] * (Column.TAG in wanted)
    filled = [row.cells for row in body if row.cells]
    for check in checks if filled else ():
        if problem := check(filled):
            line = next(row.line for row in body if row.cells)
            names = " and ".join(repr(kind.canonical) for kind in wanted)
            raise HistnormError(
                f"{source.name}:{line}: {problem}; begin the table with a header that has {names}"
            )


def _row(line: int, cells: Iterable[str]) -> Row:
    trimmed = list(map(str.strip, cells))
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Row(line, trimmed)


def _without_title(source: Source, body: list[Row]) -> Table:
    """Find the header and drop the title.

    A title is whatever stands above a wider header. Without a header, it is the first rows if they
    are lone phrases and most of the following rows are not.
    """
    top = list(islice((index for index, row in enumerate(body) if row.cells), _TOP))
    is_phrase = [len(body[index].cells) == 1 and " " in body[index].cells[0] for index in top]
    title = is_phrase.index(False) if 0 < is_phrase.count(False) >= sum(is_phrase) - 1 else 0
    if any(_is_mistyped_entry(body[index].cells[0]) for index in top[:title]):
        title = 0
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


def _is_mistyped_entry(phrase: str) -> bool:
    """`a -> b`, `vad 12` and `hvad vad` lack their tab, and must not be skipped as titles."""
    old, *new = phrase.split()
    is_pair = len(new) == 1 and headerless.are_alike(old, new[0])
    return is_pair or bool(_MISTYPED_ENTRY.fullmatch(phrase))


def _text_rows(source: Source) -> Iterator[Row]:
    """Between tabs a `"` is an ordinary character, unless the file shows that it quotes cells.

    A correction sheet always does, R quotes every row, and Excel quotes the cells that need it.
    """
    lines = _LINE_END.split(source.text())
    if (
        source.suffix == ".csv"
        or any(is_sheet_header(line.split("\t")) for line in lines[:_TOP])
        or all(map(_QUOTED.match, filter(str.strip, lines)))
        or _is_csv(lines)
    ):
        return _csv_rows(source, lines, "\t;,")
    if '"' in (text := "\n".join([*lines, ""])) and _EXCEL_TEXT.fullmatch(text):
        return _csv_rows(source, lines, "\t")
    return (_row(line, text.split("\t")) for line, text in enumerate(lines, 1))


def _is_csv(lines: list[str]) -> bool:
    """Whether a file without tabs has a CSV header, or mostly rows such as `qvinnan;kvinna`.

    Lines without letters, such as the number `1,5`, are not counted.
    """
    if any("\t" in line.strip() for line in lines):
        return False
    top = list(islice((line.strip() for line in lines if any(map(str.isalpha, line))), _TOP))
    return any(
        any(is_header(line.split(separator)) for line in top[:1])
        or 2 * sum(_is_csv_row(line, separator) for line in top) > len(top)
        for separator in ";,"
    )


def _is_csv_row(line: str, separator: str) -> bool:
    """Prose has a space after its comma and several words beside it."""
    left, _, right = line.partition(separator)
    is_prose = right.startswith(" ") and any(" " in cell.strip() for cell in line.split(separator))
    return bool(left and right) and not is_prose


def _csv_rows(source: Source, lines: list[str], separators: str) -> Iterator[Row]:
    lines = [line.rstrip(" ") + "\n" for line in lines]
    if announced := re.fullmatch(r"sep=(.)\n", lines[0]):
        separator, lines[0] = announced[1], "\n"
    else:
        separator = max(separators, key=lambda separator: _divided_rows(lines, separator))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield _row(line, map(one_line, cells))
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
    return "" if value is None else one_line(_CODED_BREAKS.sub("\n", str(value)))
