"""One token a line, and an empty line between sentences."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from histnorm.formats.base import Destination, Options, Segment, placed
from histnorm.support.arrays import numbered, picked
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
        cells, ids = numbered(_OTHER_COLUMNS.sub("", text).split("\n"))
        self._is_filled = np.fromiter(map(bool, map(str.strip, cells)), bool, len(cells))[ids]
        blanks = np.flatnonzero(~self._is_filled)
        places = (blanks - np.arange(len(blanks))).tolist()
        self._blanks = list(zip(places, picked(cells, ids[blanks])))
        return Batch(picked(cells, ids[self._is_filled]), list(dict.fromkeys(places)))

    def patch(self, batch: Batch) -> str:
        return _table(batch, self._blanks, "\r\n" if "\r\n" in self.text else "\n")

    def places(self) -> Mapping[str, Sequence[object]]:
        return {"line": (self.line + np.flatnonzero(self._is_filled)).tolist()}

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
    return _table(batch, [(sentence.stop, "") for sentence in batch.sentences()], "\n")


def _table(batch: Batch, blanks: Iterable[tuple[int, str]], newline: str) -> str:
    """A row for each token. `blanks` has the empty lines, each with the token after it."""
    columns: list[list[Any]] = [batch.words, batch.norms]
    for cells in placed(batch, ANNOTATIONS).values():
        columns.append(cells if all(cells) else [cell or "" for cell in cells])
    step = 2 * len(columns)
    pieces = (["\t"] * (step - 1) + [newline]) * len(batch)
    pieces.insert(0, "")
    for at, column in enumerate(columns):
        pieces[1 + 2 * at :: step] = column
    for token, blank in blanks:
        pieces[token * step] += blank + newline
    return "".join(pieces)
