"""CoNLL-U and CoNLL-U Plus. Lines are patched in place, so all that is not annotated survives."""

import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from pathlib import Path
from typing import NamedTuple

from histnorm.formats.base import Destination, Options, Segment, placed
from histnorm.formats.edited import edited_pairs
from histnorm.formats.tsv import LINE_CUTS
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.folding import one_line
from histnorm.text.pairs import Pairs
from histnorm.text.passage import cut
from histnorm.text.tokeniser import Tokeniser

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
EMPTY = "_"

ANNOTATIONS = {
    "tag": Destination("UPOS"),
    "tag_confidence": Destination("TagConfidence", "{:.4f}".format),
    "lemma": Destination("LEMMA"),
    "features": Destination("FEATS"),
}
"""Each annotation's column, or else its key in MISC. `Options.column` may turn UPOS into XPOS."""

# A word takes about this many times the characters that it takes in running text.
_BULK = 8

_DECLARATION = re.compile(r"^#\s*global\.columns\s*=([^\r\n]*)", re.MULTILINE)
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=(.*)")
_OTHER_ID = re.compile(r"\d+[-.]\d+")
_SIGNATURE = re.compile(rb"#\s*global\.columns\s*=|^1\t(?:[^\t\n]*\t){8}", re.MULTILINE)
_ESCAPES = str.maketrans({"\\": r"\\", "|": r"\p", "\t": r"\t", "\n": r"\n", "\r": r"\r"})
_UNESCAPED = {escape: chr(code) for code, escape in _ESCAPES.items()} | {r"\s": " "}
_ESCAPE = re.compile("|".join(map(re.escape, _UNESCAPED)))
_FORM = "ModernForm"
_FORM_ITEM = re.compile(rf"(?:^|\|){_FORM}=([^|]*)")


class Multiword(NamedTuple):
    """A token such as `im`, which stands for the words from `start` up to `end` of its segment."""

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
        self._cells = dict(zip(self.columns, zip(*rows.values())))
        batch = Batch(self.cells("FORM"), list(dict.fromkeys(breaks)))
        for name in "lemma", "features":
            values = self.values(ANNOTATIONS[name].name)
            batch.given_annotations[name] = dict(compress(enumerate(values), values))
        if _FORM in self.text:
            batch.given = _modern_forms(batch, self.cells("MISC"))
        return batch

    def cells(self, column: str) -> list[str]:
        """One column's value for each word."""
        return list(self._cells.get(column) or [EMPTY] * len(self._rows))

    def values(self, column: str) -> list[str]:
        """The same, with nothing for an empty cell."""
        return ["" if cell == EMPTY else cell for cell in self.cells(column)]

    def word_lines(self) -> list[int]:
        return [self.line + index for index in self._rows]

    def patch(self, batch: Batch) -> str:
        changed, items = _annotations(batch, self.tag_column)
        if batch.readings is not None or items or batch.decided:
            forms = {at: form for at, form in _changes(batch).items() if at not in batch.given}
            changed["MISC"] = _annotated_misc(self.cells("MISC"), forms | batch.decided, items)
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

    def addresses(self) -> list[str]:
        return list(map(str, self.word_lines()))

    def _error(self, index: int, cause: str) -> HistnormError:
        return HistnormError(f"{self.file}:{self.line + index}: not CoNLL-U: {cause}")


def recognises(source: Source) -> bool:
    """Whether the file begins like CoNLL-U, whatever its name."""
    return bool(_SIGNATURE.search(source.head))


def segments(source: Source, options: Options) -> Iterator[ConlluSegment]:
    line, columns = 1, tuple[str, ...](COLUMNS)
    for text in cut(source.chunks(), LINE_CUTS, _BULK):
        if line == 1 and (declared := _DECLARATION.search(text)):
            columns = tuple(declared[1].split())
            if "FORM" not in columns:
                raise HistnormError(f"{source.name}:1: global.columns has no FORM")
        yield ConlluSegment(source.name, text, line, columns, options.column.upper())
        line += text.count("\n") or text.count("\r")


def parsed_segments(source: Source) -> list[tuple[ConlluSegment, Batch]]:
    return [(segment, segment.parse()) for segment in segments(source, Options())]


def edited_segments(source: Source) -> list[tuple[ConlluSegment, Batch]]:
    """The parsed segments of a file that is to supply the right forms, and so must have some."""
    parsed = parsed_segments(source)
    if not any(batch.given for _, batch in parsed):
        raise HistnormError(f"{source.name}: no word has its modern form in MISC, as {_FORM}=…")
    return parsed


def pairs(source: Source) -> Pairs:
    """Each FORM with its `ModernForm`. A word that has none is right as it is."""
    batches = (batch for _, batch in edited_segments(source))
    return sum((edited_pairs(batch, dict(enumerate(batch.norms))) for batch in batches), Pairs())


def write(segment: Segment, batch: Batch, options: Options) -> str:
    """Each sentence names its file, and each word has its place in that file in MISC."""
    forms = list(map(dict(zip(batch.types, map(_clean, batch.types))).__getitem__, batch.words))
    spaces = [" " if gap else "" for gap in batch.gaps[1:-1]] if batch.gaps else repeat(" ")
    written = [*map(str.__add__, forms[:-1], spaces), *(f"{form} " for form in forms[-1:])]
    notes = [["" if word[-1] == " " else "SpaceAfter=No|" for word in written]]
    for name, values in segment.places().items():
        items = {value: _item(name, value) for value in set(values)}
        notes.append(list(map(items.__getitem__, values)))
    columns, keyed = _annotations(batch, options.column.upper())
    misc = [items[:-1] or EMPTY for items in map("".join, zip(*notes))]
    columns |= {"FORM": forms, "MISC": _annotated_misc(misc, _changes(batch), keyed)}
    rows = list(map("\t".join, zip(*(columns.get(name, repeat(EMPTY)) for name in COLUMNS[1:]))))
    # A segment does not know how many sentences precede it, so a checksum keeps `sent_id` unique.
    mark = zlib.crc32("".join([*written, *notes[-1]]).encode())
    name = re.sub(r"\W+", "_", _clean(Path(segment.file).stem)).strip("_")
    return "".join(
        f"# sent_id = {name}-{mark:08x}-{number}\n# source = {_clean(segment.file)}\n"
        f"# text = {''.join(written[words]).strip()}\n"
        + "".join(f"{index}\t{row}\n" for index, row in enumerate(rows[words], 1))
        + "\n"
        for number, words in enumerate(batch.sentences(), 1)
    )


def _clean(text: str) -> str:
    """Text as the format wants it: composed, with single spaces, and none at its ends."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _item(name: str, value: object) -> str:
    return "" if value is None else f"{name.title()}={_clean(str(value)).translate(_ESCAPES)}|"


def _modern_forms(batch: Batch, misc: list[str]) -> dict[int, str]:
    """The forms given in MISC. `_` joins a word to the one before it in the same sentence."""
    forms, sentence_starts = {}, {0, *batch.breaks}
    for index, cell in enumerate(misc):
        if _FORM in cell and (found := _FORM_ITEM.search(cell)):
            word = batch.words[index]
            form = one_line(_ESCAPE.sub(lambda escape: _UNESCAPED[escape[0]], found[1])).strip()
            if form in ("", EMPTY):
                form = word if index in sentence_starts or word == EMPTY else ""
            forms[index] = form
    return forms


def _changes(batch: Batch) -> dict[int, str]:
    return {
        at: form for at, (word, form) in enumerate(zip(batch.words, batch.norms)) if form != word
    }


def _annotations(
    batch: Batch, tag_column: str
) -> tuple[dict[str, list[str]], dict[str, list[str | None]]]:
    """The annotations that fill a column, and those that are items of MISC."""
    columns, items = {}, {}
    for name, values in placed(batch, ANNOTATIONS).items():
        if name in COLUMNS:
            space = " " if name == "LEMMA" else "|"
            cells = {
                value: _clean(value or "").replace(" ", space) or EMPTY for value in set(values)
            }
            columns[tag_column if name == "UPOS" else name] = list(map(cells.__getitem__, values))
        else:
            items[name] = values
    return columns, items


def _annotated_misc(
    misc: list[str], forms: Mapping[int, str], items: Mapping[str, list[str | None]]
) -> list[str]:
    for index, form in forms.items():
        misc[index] = _with(misc[index], _FORM, form)
    for key, values in items.items():
        for index, value in enumerate(values):
            if value is not None:
                misc[index] = _with(misc[index], key, value)
    return misc


def _with(misc: str, key: str, value: str) -> str:
    """MISC with this item last, in place of any that had the same key."""
    kept = [item for item in misc.split("|") if item != EMPTY and not item.startswith(f"{key}=")]
    return "|".join([*kept, f"{key}={_clean(value).translate(_ESCAPES) or EMPTY}"])


def _widened(line: str, added: list[str]) -> str:
    """A line of a CoNLL-U Plus file, extended by the columns that the file lacked."""
    content = line.rstrip()
    if _DECLARATION.match(line):
        return " ".join([content, *added]) + line[len(content) :]
    if content and line[0] != "#":
        return content + "\t_" * len(added) + line[len(content) :]
    return line
