"""The tables that users bring, as rows of cells."""

import logging
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from histnorm.errors import HistnormError
from histnorm.files import Source

log = logging.getLogger(__name__)


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Trimmed, and without empty cells at the end. A sentence break has none."""


def rows(source: Source) -> Iterator[Row]:
    for line, text in enumerate(re.split(r"\r\n?|\n", source.text()), 1):
        text = text.rstrip()
        yield Row(line, [cell.strip() for cell in text.split("\t")] if text else [])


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
