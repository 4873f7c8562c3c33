"""Vertical files: a token or a tag on each line. Forms and annotations become further columns."""

import html
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from histnorm.formats.base import Options, Segment, placed
from histnorm.formats.markup import escape
from histnorm.formats.tsv import ANNOTATIONS, numbered_rows
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.folding import one_line, unaccented
from histnorm.text.tokeniser import Tokeniser

_CUTS = (re.compile(r"</(?:s|p|text)>[ \t\r]*\n"), re.compile(r"\n|\r(?=[^\n])"))
_LINE = re.compile(r"([^\r\n]*)(\r\n|[\r\n]|$)")
_STRUCTURE = re.compile(r"\s*(?:<[/!?]?[\w-].*>\s*)?")
_BREAK = re.compile(r"\s*(?:</?(?:s|p|text|doc|sentence|paragraph)\b.*)?")
_METADATA = "title", "author", "date"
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
        for index, *cells in zip(self._rows, *_further_columns(batch)):
            row, end = lines[index]
            lines[index] = "\t".join([row, *cells]), end
        return "".join(map("".join, lines))

    def places(self) -> Mapping[str, Sequence[object]]:
        return {"line": [self.line + index for index in self._rows]}

    def addresses(self) -> list[str]:
        return list(map(str, self.places()["line"]))


def segments(source: Source, options: Options) -> Iterator[Segment]:
    return (VerticalSegment(source.name, *rows) for rows in numbered_rows(source, _CUTS))


def frame(segment: Segment) -> tuple[str, str]:
    """All texts have the same attributes. CQPweb wants a unique `id` in ASCII."""
    path, known = Path(segment.file), segment.metadata()
    name = re.sub(r"[^A-Za-z0-9]+", "_", unaccented(path.stem)).strip("_")[:40]
    mark = zlib.crc32(path.as_posix().encode(errors="replace"))
    values = {"id": f"{name}_{mark:08x}", "file": path.name}
    values |= {key: known.get(key, "") for key in _METADATA}
    attributes = "".join(f' {key}="{escape(one_line(value))}"' for key, value in values.items())
    return f"<text{attributes}>\n", "</text>\n"


def write(segment: Segment, batch: Batch, options: Options) -> str:
    rows = list(map("\t".join, zip(_cells(batch.words), *_further_columns(batch))))
    sentences = ("\n".join(rows[sentence]) for sentence in batch.sentences())
    return "".join(f"<s>\n{sentence}\n</s>\n" for sentence in sentences)


def _further_columns(batch: Batch) -> Iterator[list[str]]:
    yield _cells(batch.norms)
    yield from map(_cells, placed(batch, ANNOTATIONS).values())


def _cells(values: Sequence[str | None]) -> list[str]:
    cells = {value: escape(one_line(value or "_")).replace("&quot;", '"') for value in set(values)}
    return list(map(cells.__getitem__, values))
