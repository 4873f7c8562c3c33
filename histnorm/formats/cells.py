"""Writing tables so that a spreadsheet program converts no cell, and reading such cells back."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from histnorm.text.folding import one_line

Cells = Sequence[str | float]

WORKBOOK_ROWS = 1 << 20
"""The most that Excel and LibreOffice open."""

# A spreadsheet reads these as TRUE and FALSE, each in its own language.
_TRUTH_VALUES = (
    "true false sant falskt sand falsk sann usann tosi epätosi wahr falsch waar onwaar vrai faux "
    "vero falso verdadero verdadeiro igaz hamis prawda fałsz pravda nepravda истина ложь"
)
# A spreadsheet converts a cell that starts like a formula or an error, is a truth value, or may be
# a number, a date or a time.
_CONVERTIBLE = re.compile(
    rf"'*(?:[-=+@#＝＋－＠]|(?:{_TRUTH_VALUES.replace(' ', '|')})$|[^\[]*\d[^\[]*$)", re.IGNORECASE
)
# A workbook writes a character that XML forbids as a code such as `_x001F_`. Text that looks like
# such a code has its first `_` encoded in the same way.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_CODE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


def write_text(file: BinaryIO, separator: str, rows: Iterable[Cells]) -> None:
    """CSV or TSV. The byte-order mark makes Excel read it as UTF-8."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    if separator == ",":  # LibreOffice also divides at a bare semicolon
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    else:
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(_protected, row) for row in rows)
    text.detach()


def write_workbook(
    file: BinaryIO, title: str, columns: Mapping[str, tuple[int, str]], rows: Sequence[Cells]
) -> None:
    """`columns` has each column's width and number format, which also applies to typed cells."""
    from lxml.etree import SerialisationError
    from openpyxl import Workbook

    book, content = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(title)
    try:
        _fill(sheet, columns, rows)
        sheet.close()
    except (OSError, SerialisationError) as error:
        # openpyxl streams the rows to a temporary file. Generators that it leaves open would fail
        # again when they are collected, and Python would print that.
        for stream in sheet._rows, sheet._writer:
            with suppress(Exception):
                stream.close()
        folder = tempfile.gettempdir()
        raise OSError(f"cannot write a temporary file in {folder} ({error}); is it full?") from None
    book.save(content)  # a zip archive that fails on the disk would also fail when it is collected
    file.write(content.getbuffer())


def _fill(sheet: Any, columns: Mapping[str, tuple[int, str]], rows: Sequence[Cells]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(rows) + 1}"
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    header, cells = [], []
    for number, (name, (width, number_format)) in enumerate(columns.items(), 1):
        header.append(WriteOnlyCell(sheet, name))
        header[-1].font = Font(name="Calibri", size=11, bold=True)
        cells.append(WriteOnlyCell(sheet))
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = width
        column.number_format = cells[-1].number_format = number_format
        if number_format != "@":
            header[-1].alignment = cells[-1].alignment = Alignment(horizontal="center")
    sheet.append(header)
    for row in rows:
        for cell, value in zip(cells, row):
            cell.value = _for_workbook(value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type = "s"  # never a formula or an error
        sheet.append(cells)


def as_written(cell: str) -> str:
    """The text that a cell stands for, also after it was saved in the other kind of file."""
    cell = one_line(_CODE.sub(lambda found: chr(int(found[1], 16)), cell)).strip(" ")
    return cell.removeprefix("'") if _CONVERTIBLE.match(cell) else cell


def _protected(cell: str | float) -> str | float:
    """Quotes do not keep a spreadsheet from converting a cell, but an apostrophe does."""
    return "'" + cell if isinstance(cell, str) and _CONVERTIBLE.match(cell) else cell


def _for_workbook(text: str) -> str | None:
    """A text cell needs no protective apostrophe, unless reading it back would remove its own."""
    text = str(_protected(text)) if text.startswith("'") else text
    return _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text) or None
