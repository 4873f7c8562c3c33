"""CoNLL-U and CoNLL-U Plus. Lines are patched in place, so all that is not annotated survives."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from histnorm.formats.base import Options, Segment
from histnorm.formats.tsv import LINE_CUTS
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.passage import cut
from histnorm.text.tokeniser import Tokeniser

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
EMPTY = "_"

_DECLARATION = re.compile(r"^#\s*global\.columns\s*=([^\r\n]*)", re.MULTILINE)
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=(.*)")
_OTHER_ID = re.compile(r"\d+[-.]\d+")
_SIGNATURE = re.compile(rb"#\s*global\.columns\s*=|^1\t(?:[^\t\n]*\t){8}", re.MULTILINE)
_ESCAPES = str.maketrans({"\\": r"\\", "|": r"\p", "\t": r"\t", "\n": r"\n", "\r": r"\r"})
_FORM, _CONFIDENCE = "ModernForm=", "TagConfidence="


class Multiword(NamedTuple):
    """A token such as `im` that is the words from `start` up to `end` of its segment."""

    form: str
    start: int
    end: int


@dataclass
class ConlluSegment(Segment):
    format = "conllu"
    text: str
    line: int
    columns: tuple[str, ...]
    tag_column: str

    def read(self, tokeniser: Tokeniser) -> Batch:
        return self.parse()

    def parse(self) -> Batch:
        """The syntactic words. Multiword tokens and empty nodes are not among them."""
        self._newline = "\n" if "\n" in self.text else "\r"
        self._lines = self.text.split(self._newline)
        self._rows: dict[int, list[str]] = {}
        self.multiwords: list[Multiword] = []
        rows, breaks, width = self._rows, [], len(self.columns)
        form = self.columns.index("FORM")
        number = self.columns.index("ID") if "ID" in self.columns else None
        for index, line in enumerate(self._lines):
            if not line or line.isspace():
                breaks.append(len(rows))
            elif line[0] != "#":
                cells = line.rstrip().split("\t")
                if len(cells) != width or not cells[form]:
                    raise self._error(
                        index, f"expected {width} fields between tabs, and a word as FORM"
                    )
                if number is None or cells[number].isdecimal():
                    rows[index] = cells
                elif not _OTHER_ID.fullmatch(cells[number]):
                    raise self._error(index, f"{cells[number][:20]!r} is not an ID")
                elif "-" in cells[number]:
                    first, last = map(int, cells[number].split("-"))
                    end = len(rows) + last - first + 1
                    self.multiwords.append(Multiword(cells[form], len(rows), end))
        return Batch(self.cells("FORM"), list(dict.fromkeys(breaks)))

    def cells(self, column: str) -> list[str]:
        """One column's value for each word."""
        if column not in self.columns:
            return [EMPTY] * len(self._rows)
        position = self.columns.index(column)
        return [cells[position] for cells in self._rows.values()]

    def word_lines(self) -> list[int]:
        return [self.line + index for index in self._rows]

    def patch(self, batch: Batch) -> str:
        changed = {} if batch.tags is None else {self.tag_column: batch.tags}
        if batch.readings is not None or batch.tag_confidences:
            changed["MISC"] = _annotated_misc(self.cells("MISC"), batch)
        added = [column for column in changed if column not in self.columns]
        lines, columns = self._lines.copy(), [*self.columns, *added]
        if added:
            lines = [_widened(line, added) for line in lines]
        values = [changed[name] if name in changed else self.cells(name) for name in columns]
        for index, row in zip(self._rows, map("\t".join, zip(*values))):
            lines[index] = row + lines[index][len(lines[index].rstrip()) :]
        return self._newline.join(lines)

    def places(self) -> Mapping[str, Sequence[object]]:
        names, name = list[str | None](), None
        for index, line in enumerate(self._lines):
            if index in self._rows:
                names.append(name)
            elif found := _SENTENCE_ID.match(line):
                name = found[1].strip()
            elif not line.strip():
                name = None
        return {"line": self.word_lines(), "sentence": names}

    def _error(self, index: int, cause: str) -> HistnormError:
        return HistnormError(f"{self.file}:{self.line + index}: not CoNLL-U: {cause}")


def recognises(source: Source) -> bool:
    """Whether the file begins like CoNLL-U, whatever its name."""
    return bool(_SIGNATURE.search(source.head))


def segments(source: Source, options: Options) -> Iterator[ConlluSegment]:
    line, columns = 1, tuple[str, ...](COLUMNS)
    for text in cut(source.chunks(), LINE_CUTS):
        if line == 1 and (declared := _DECLARATION.search(text)):
            columns = tuple(declared[1].split())
            if "FORM" not in columns:
                raise HistnormError(f"{source.name}:1: global.columns has no FORM")
        yield ConlluSegment(source.name, text, line, columns, options.column.upper())
        line += text.count("\n")


def write(segment: Segment, batch: Batch, options: Options) -> str:
    """Each sentence names its file, and each word has its place in that file in MISC."""
    spaces = [" " if gap else "" for gap in batch.gaps[1:-1]] if batch.gaps else repeat(" ")
    written = [*map(str.__add__, batch.words[:-1], spaces), *(f"{w} " for w in batch.words[-1:])]
    notes = [["" if word[-1] == " " else "SpaceAfter=No|" for word in written]]
    for name, values in segment.places().items():
        items = {value: _item(name, value) for value in set(values)}
        notes.append(list(map(items.__getitem__, values)))
    misc = _annotated_misc([items[:-1] or EMPTY for items in map("".join, zip(*notes))], batch)
    before, after = ("", "_\t") if options.column == "upos" else ("_\t", "")
    rows = [
        f"\t{word}\t_\t{before}{tag}\t{after}_\t_\t_\t_\t{items}\n"
        for word, tag, items in zip(batch.words, batch.tags or repeat(EMPTY), misc)
    ]
    # A segment does not know its number, so its content tells its sentences from the others'.
    mark = zlib.crc32("".join([*written, *notes[-1]]).encode())
    name = re.sub(r"\W+", "_", Path(segment.file).stem).strip("_")
    return "".join(
        f"# sent_id = {name}-{mark:08x}-{number}\n# source = {segment.file}\n"
        f"# text = {''.join(written[words]).strip()}\n"
        + "".join(f"{index}{row}" for index, row in enumerate(rows[words], 1))
        + "\n"
        for number, words in enumerate(batch.sentences(), 1)
    )


def _item(name: str, value: object) -> str:
    return "" if value is None else f"{name.title()}={str(value).translate(_ESCAPES)}|"


def _annotated_misc(misc: list[str], batch: Batch) -> list[str]:
    """Add the forms that changed, unless an editor has given one, and the tags' probabilities."""
    for index, (word, norm) in enumerate(zip(batch.words, batch.norms)):
        if norm != word and f"|{_FORM}" not in f"|{misc[index]}":
            misc[index] = _with(misc[index], _FORM, norm.translate(_ESCAPES) or EMPTY)
    for index, confidence in enumerate(batch.tag_confidences or ()):
        misc[index] = _with(misc[index], _CONFIDENCE, f"{confidence:.4f}")
    return misc


def _with(misc: str, key: str, value: str) -> str:
    kept = [item for item in misc.split("|") if item != EMPTY and not item.startswith(key)]
    return "|".join([*kept, key + value])


def _widened(line: str, added: list[str]) -> str:
    """A line of a CoNLL-U Plus file that lacked some columns."""
    content = line.rstrip()
    if _DECLARATION.match(line):
        return " ".join([content, *added]) + line[len(content) :]
    if content and line[0] != "#":
        return content + "\t_" * len(added) + line[len(content) :]
    return line
