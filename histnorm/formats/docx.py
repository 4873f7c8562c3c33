"""Word documents. Each change is a tracked change, which can be accepted or rejected."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, count
from typing import Any

import numpy as np

from histnorm.formats.base import Options, Segment
from histnorm.formats.markers import is_note_marker
from histnorm.formats.markup import UNKNOWN, Markup, escape
from histnorm.formats.spread import Replacement, SpreadText, replaced
from histnorm.support.arrays import Flags, Ints
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser

LARGEST = 250_000_000
"""The most bytes that a document may unpack to."""

_STORIES = r"word/document\d*\.xml", r"word/footnotes\.xml", r"word/endnotes\.xml"
_SYMBOLS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "‑", "sym": UNKNOWN}
# A text box is stored twice, and `pPr` has tabs that are only settings.
_HIDDEN = "del", "moveFrom", "txbxContent", "pPr", "rt"
# Word uses no others, and `zipfile` would unpack those without a bound.
_COMPRESSIONS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
_ID = re.compile(r"""(?<=:id=["'])\d{1,9}(?=["'])""")


class _Story:
    """The body, the footnotes or the endnotes."""

    def __init__(self, name: str, markup: Markup) -> None:
        self.name, self.markup, self._prefix = name, markup, markup[markup.root].prefix
        self._texts, self._runs = self._own("t"), self._own("r")
        in_text = markup.inside(self._texts)
        self.editable: Flags = in_text & ~markup.inside(self._own("ins", "moveTo"))
        self.shown = markup.per_piece(lambda tag: tag.text)
        self.shown[::2] = markup.pieces[::2]
        self.shown[~in_text] = ""
        for name, symbol in _SYMBOLS.items():
            self.shown[self._own(name)] = symbol
        self.paragraph_ends = markup.closers[self._paragraphs()]
        self.shown[self.paragraph_ends] = "\n"
        hidden = markup.inside(markup.named(*_HIDDEN))
        self.shown[hidden] = ""
        self.paragraph_ends = self.paragraph_ends[~hidden[self.paragraph_ends]]
        self.read = self.shown.copy()
        """What is shown, with a space before each note marker."""
        raised = markup.select(lambda tag: "superscript" in tag.attributes.values())
        for run in self._runs[self._runs.searchsorted(raised[~hidden[raised]]) - 1].tolist():
            self.editable[run : markup.closers[run]] = False
            if is_note_marker("".join(self.shown[run : markup.closers[run]]), False):
                self.read[run] = " "

    def revised(self, changes: dict[int, list[Replacement]], ids: Iterator[int]) -> str:
        pieces, p = self.markup.pieces.copy(), self._prefix
        for piece, replacements in changes.items():
            text = self._texts[self._texts.searchsorted(piece) - 1]
            pieces[text] = f'<{p}t xml:space="preserve">'
            revise = partial(self._revision, self._properties(text), ids)
            pieces[piece] = replaced(self.shown[piece], replacements, revise)
        return "".join(pieces)

    def _revision(self, properties: str, ids: Iterator[int], old: str, new: str) -> str:
        """End the run, add the deletion and the insertion, and begin a run like it again."""
        p = self._prefix

        def run(name: str) -> str:
            own = _ID.sub(lambda _: str(next(ids)), properties)
            return f'<{p}r>{own}<{p}{name} xml:space="preserve">'

        tracked = "".join(
            f'<{p}{kind} {p}id="{next(ids)}" {p}author="histnorm">'
            f"{run(name)}{escape(text)}</{p}{name}></{p}r></{p}{kind}>"
            for kind, name, text in [("del", "delText", old), ("ins", "t", new)]
            if text
        )
        return f"</{p}t></{p}r>{tracked}{run('t')}"

    def _properties(self, text: int) -> str:
        """The formatting of the run that holds this text."""
        markup, at = self.markup, self._runs.searchsorted(text) - 1
        while markup.closers[self._runs[at]] < text:  # a run in a text box within our own
            at -= 1
        first = self._runs[at] + 2
        is_formatted = markup[first].name == "rPr"
        return "".join(markup.pieces[first : markup.closers[first] + 1]) if is_formatted else ""

    def _paragraphs(self) -> Ints:
        """The paragraphs, except those whose end has been deleted, so that they run on."""
        markup, paragraphs, deletions = self.markup, self._own("p"), self._own("del")
        of_ends = deletions[markup.inside(self._own("pPr"))[deletions]]
        return np.delete(paragraphs, paragraphs.searchsorted(of_ends) - 1)

    def _own(self, *names: str) -> Ints:
        return self.markup.select(lambda tag: tag.name in names and tag.prefix == self._prefix)


@dataclass
class WordSegment(Segment):
    format = "docx"
    data: bytes

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._members = _unpacked(self.data, self.file)
        self._stories = [
            _Story(member.filename, Markup(_text(content, self.file), self.file))
            for pattern in _STORIES
            for member, content in self._members
            if re.fullmatch(pattern, member.filename)
        ]
        if not self._stories:
            raise HistnormError(f"{self.file}: this zip archive is not a Word document")
        self._firsts = [0, *accumulate(len(story.shown) for story in self._stories)]
        shown = np.concatenate([story.read for story in self._stories]).tolist()
        editable = np.concatenate([story.editable for story in self._stories])
        self._spread = SpreadText(shown, editable, tokeniser)
        ends = [first + story.paragraph_ends for first, story in zip(self._firsts, self._stories)]
        self._paragraph_ends: Any = self._spread.edges[np.sort(np.concatenate(ends))]
        batch, (starts, token_ends) = self._spread.batch, self._spread.passage.edges()
        following = starts.searchsorted(self._paragraph_ends)
        between = following == token_ends.searchsorted(self._paragraph_ends, "right")
        batch.breaks = sorted({*batch.breaks, *following[between].tolist()} - {0, len(batch)})
        return batch

    def patch(self, batch: Batch) -> bytes:
        if not (changes := self._spread.replacements()):
            return self.data
        used = (int(found) for story in self._stories for found in _ID.findall(story.markup.text))
        ids, revised = count(max(used, default=0) + 1), {}
        for story, first, end in zip(self._stories, self._firsts, self._firsts[1:]):
            own = {piece - first: each for piece, each in changes.items() if first <= piece < end}
            revised[story.name] = story.revised(own, ids).encode()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for member, content in self._members:
                archive.writestr(member, revised.get(member.filename, content))
        return packed.getvalue()

    def plain_text(self, batch: Batch) -> str:
        """The text as it is once all changes have been accepted."""
        shown = np.concatenate([story.shown for story in self._stories])
        for piece, replacements in self._spread.replacements().items():
            shown[piece] = replaced(shown[piece], replacements, lambda _, new: new)
        return "".join(shown)

    def fixed(self, batch: Batch) -> Collection[int]:
        return self._spread.fixed

    def places(self) -> Mapping[str, Sequence[object]]:
        numbers = 1 + self._paragraph_ends.searchsorted(self._spread.starts, "right")
        return {"paragraph": numbers.tolist()}

    def addresses(self) -> list[str]:
        return self._spread.passage.addresses()


def segments(source: Source, options: Options) -> Iterator[Segment]:
    data = io.BytesIO()
    for block in source.blocks():
        if data.write(block) and data.tell() > LARGEST:
            raise _too_large(source.name)
    yield WordSegment(source.name, data.getvalue())


def _unpacked(data: bytes, file: str) -> list[tuple[zipfile.ZipInfo, bytes]]:
    """The archive's members. `zipfile` reads no more of one than the size that it declares."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > LARGEST:
                raise _too_large(file)
            if {member.compress_type for member in members} - _COMPRESSIONS:
                raise zipfile.BadZipFile
            return [(member, archive.open(member).read(member.file_size)) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise HistnormError(
            f"{file}: not a Word document that can be read; save it as .docx, without a password"
        ) from None


def _text(content: bytes, file: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HistnormError(f"{file}: its text is not UTF-8; save it again from Word") from None


def _too_large(file: str) -> HistnormError:
    return HistnormError(f"{file}: this unpacks to over {LARGEST // 10**6} MB; divide it")
