"""One token a line, and an empty line between sentences."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import not_
from typing import Any

from histnorm.formats.base import Destination, Options, Segment, placed
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.passage import cut
from histnorm.text.tokeniser import Tokeniser

LINE_CUTS = (re.compile(r"\n[ \t\r]*\n"), re.compile(r"\n|\r(?=[^\n])"))
"""Where a file of rows may be cut: after a sentence, or failing that after a row."""

ANNOTATIONS = {
    "tag": Destination("tag"),
    "tag_confidence": Destination("probability", "{:.4f}".format),
    "lemma": Destination("lemma", missing="_"),
    "features": Destination("features", missing="_"),
}
"""The columns that may follow the word and its form, in order."""

_OTHER_COLUMNS = re.compile(r"\t[^\n]*")


@dataclass
class RowSegment(Segment):
    format = "tsv"
    text: str
    line: int

    def read(self, tokeniser: Tokeniser) -> Batch:
        text = self.text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
        self._cells = _OTHER_COLUMNS.sub("", text).split("\n")
        self._filled = list(map(str.strip, self._cells))
        self._blanks = list(compress(count(), map(not_, self._filled)))
        breaks = dict.fromkeys(row - earlier for earlier, row in enumerate(self._blanks))
        return Batch(list(compress(self._cells, self._filled)), list(breaks))

    def patch(self, batch: Batch) -> str:
        rows, lines, start = _rows(batch), [], 0
        for earlier, blank in enumerate(self._blanks):
            lines += rows[start : blank - earlier]
            lines.append(self._cells[blank])
            start = blank - earlier
        newline = "\r\n" if "\r\n" in self.text else "\n"
        return newline.join([*lines, *rows[start:], ""])

    def places(self) -> Mapping[str, Sequence[object]]:
        return {"line": list(compress(count(self.line), self._filled))}

    def addresses(self) -> list[str]:
        return list(map(str, self.places()["line"]))


def segments(source: Source, options: Options) -> Iterator[Segment]:
    return (RowSegment(source.name, *rows) for rows in numbered_rows(source, LINE_CUTS))


def numbered_rows(source: Source, cuts: Sequence[re.Pattern[str]]) -> Iterator[tuple[str, int]]:
    """A file's rows in stretches that end at one of the `cuts`, each with its first line."""
    line = 1
    for text in cut(source.chunks(), cuts):
        yield text, line
        line += text.count("\n") + text.count("\r") - text.count("\r\n")


def write(segment: Segment, batch: Batch, options: Options) -> str:
    rows = _rows(batch)
    return "".join("\n".join(rows[sentence]) + "\n\n" for sentence in batch.sentences())


def _rows(batch: Batch) -> list[str]:
    further: Iterable[list[Any]] = (
        cells if all(cells) else [cell or "" for cell in cells]
        for cells in placed(batch, ANNOTATIONS).values()
    )
    return list(map("\t".join, zip(batch.words, batch.norms, *further)))
