"""Vertical files: a token or a tag on each line. Forms and annotations become further columns."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment, placed
from histnorm.formats.tsv import ANNOTATIONS, numbered_rows
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser

_CUTS = (re.compile(r"</(?:s|p|text)>[ \t\r]*\n"), re.compile(r"\n|\r(?=[^\n])"))
_LINE = re.compile(r"([^\r\n]*)(\r\n|[\r\n]|$)")
_STRUCTURE = re.compile(r"\s*(?:<[/!?]?[\w-].*>\s*)?")
_BREAK = re.compile(r"\s*(?:</?(?:s|p|text|doc|sentence|paragraph)\b.*)?")
_ENTITY = re.compile(r"&#?\w+;")


@dataclass
class VerticalSegment(Segment):
    format = "vrt"
    text: str
    line: int

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._lines: list[tuple[str, str]] = _LINE.findall(self.text)
        self._rows: list[int] = []
        words, breaks = [], []
        for index, (line, _) in enumerate(self._lines):
            word = line.partition("\t")[0]
            if word.strip() and not _STRUCTURE.fullmatch(line):
                self._rows.append(index)
                words.append(_ENTITY.sub(lambda found: html.unescape(found[0]), word))
            elif _BREAK.fullmatch(line):
                breaks.append(len(words))
        return Batch(words, list(dict.fromkeys(breaks)))

    def patch(self, batch: Batch) -> str:
        lines = self._lines.copy()
        for index, *cells in zip(self._rows, batch.norms, *placed(batch, ANNOTATIONS).values()):
            row, end = lines[index]
            lines[index] = "\t".join([row, *(html.escape(c or "_", False) for c in cells)]), end
        return "".join(map("".join, lines))

    def places(self) -> Mapping[str, Sequence[object]]:
        return {"line": [self.line + index for index in self._rows]}

    def addresses(self) -> list[str]:
        return list(map(str, self.places()["line"]))


def segments(source: Source, options: Options) -> Iterator[Segment]:
    return (VerticalSegment(source.name, *rows) for rows in numbered_rows(source, _CUTS))
