"""A user's exceptions and lexicons."""

import re
from collections import defaultdict

from histnorm.formats import sheet, tables
from histnorm.formats.columns import Column
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source

_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
# No token has these in it: the line is two cells with something other than a tab between them.
_UNDIVIDED_PAIR = re.compile(r" |\w\W*?(?:[;→>]|,(?!\d))")
_UNDIVIDED_COUNT = re.compile(r"\S*[^\W\d][^\s\d]*[ ;,:]+\d[\d.,]*|\d+ +[^\W\d]\S*")


def read_exceptions(path: PathLike) -> dict[str, str]:
    """Read a correction sheet, or `original⇥normalised`, where a word alone is to stay as it is."""
    source, exceptions = Source(path, utf8_only=True), {}
    table = tables.read(source)
    if sheet.is_sheet(source, table):
        return sheet.corrections(source, table)
    for line, cells in tables.select(source, table, Column.WORD, Column.NORM):
        is_undivided = len(cells) == 1 and _UNDIVIDED_PAIR.search(cells[0])
        if len(cells) > 2 or (cells and not cells[0]) or is_undivided:
            raise HistnormError(
                f"{source.name}:{line}: expected a word, or original⇥normalised with a tab between"
            )
        if cells:
            exceptions[cells[0]] = cells[-1]
    return exceptions


def read_lexicon(path: PathLike) -> dict[str, float]:
    """Read one modern word a line, with or without its frequency in a second column."""
    source = Source(path, utf8_only=True)
    counts: dict[str, float] = defaultdict(float)
    dotted = {}
    for line, cells in tables.rows(source, Column.WORD, Column.COUNT):
        if not cells:
            continue
        word, count = cells[0], "⇥".join(cells[1:]) or "1"
        if not word or (len(cells) == 1 and _UNDIVIDED_COUNT.fullmatch(word)):
            raise HistnormError(
                f"{source.name}:{line}: expected a word, or word⇥count with a tab between"
            )
        if not _is_count(count):
            raise HistnormError(
                f"{source.name}:{line}: expected a word and a count such as 1200, not {count!r}"
            )
        counts[word] += float(count)
        if "." in count:
            dotted[line] = count
    if 0 < len(dotted) < len(counts) and all(map(_THOUSANDS.fullmatch, dotted.values())):
        line, count = min(dotted.items())
        raise HistnormError(f"{source.name}:{line}: write {count} without a thousands separator")
    tables.report_unusable(source, [], len(counts), "one word a line")
    return dict(counts)


def _is_count(cell: str) -> bool:
    try:
        return 0 <= float(cell) < float("inf")
    except ValueError:
        return False
