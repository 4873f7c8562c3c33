"""Web pages, in HTML or XHTML. Only the words that a reader sees are changed."""

import html
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from histnorm.formats.base import Options, Segment
from histnorm.formats.languages import in_other_languages
from histnorm.formats.markers import is_note_marker
from histnorm.formats.markup import XMLTag, addresses
from histnorm.formats.spread import SpreadText, replaced
from histnorm.formats.tag_soup import TagSoup, read_page
from histnorm.support.arrays import Flags, Ints
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.passage import line_numbers
from histnorm.text.tokeniser import HYPHENS, Tokeniser

_BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details div dl dt figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr label legend li main nav ol option p pre "
    "section summary table td th title tr ul".split()
)
_HIDDEN = frozenset({"template", "svg", "math", "iframe", "object", "del", "rt"})
# An option without a value sends its text, which is therefore data. Raised text is a note
# marker or the end of an abbreviation.
_KEPT = frozenset({"code", "kbd", "samp", "var", "option", "sup"})
_NOT_A_DIVISION = re.compile(rf"(?<![{HYPHENS}])[\r\n]|[\r\n](?!\s*+\S)")


@dataclass
class WebSegment(Segment):
    format = "xhtml"
    text: str
    codec: str
    options: Options

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._markup = TagSoup(self.text, self.file)
        shown = self._shown()
        self._spread = SpreadText(shown.tolist(), self._editable(shown), tokeniser)
        batch = self._spread.batch
        gaps = list(map(_as_seen, batch.gaps or []))
        gaps[-1], gaps[0] = "\n", ""
        batch.gaps = gaps
        return batch

    def patch(self, batch: Batch) -> bytes:
        pieces = self._markup.pieces.copy()
        for piece, replacements in self._spread.replacements().items():
            text = self._spread.shown[piece] if piece % 2 else pieces[piece]
            pieces[piece] = replaced(text, replacements, lambda _, new: html.escape(new, False))
        return "".join(pieces).encode(self.codec, "xmlcharrefreplace")

    def fixed(self, batch: Batch) -> Collection[int]:
        return self._spread.fixed

    def places(self) -> Mapping[str, Sequence[object]]:
        return {"line": line_numbers(self.text, self._positions()[0])}

    def addresses(self) -> list[str]:
        offsets, inside = self._positions()
        return addresses(offsets - self.text.startswith("\ufeff"), inside)

    def _positions(self) -> tuple[Ints, Ints]:
        pieces = self._spread.pieces_at(self._spread.starts)
        return self._markup.positions(pieces, self._spread.starts - self._spread.edges[pieces])

    def _shown(self) -> Any:
        """What a browser shows of each piece. Text keeps its length, and so its positions."""
        markup = self._markup
        shown = markup.per_piece(_symbol)
        shown[::2] = markup.pieces[::2]
        shown[0] = shown[0].replace("\ufeff", " ")
        flowing = np.flatnonzero(~markup.inside(markup.named("pre"))[::2]) * 2
        shown[flowing] = [_NOT_A_DIVISION.sub(" ", text) for text in shown[flowing]]
        shown[markup.closers[markup.named(*_BLOCKS)]] = "\n\n"
        for element in markup.named("sup", "a").tolist():
            is_link = markup[element].name == "a"
            if is_note_marker(markup.text_of(element), is_link):
                shown[element] = " "
        shown[markup.inside(markup.select(_is_hidden))] = ""
        return shown

    def _editable(self, shown: Any) -> Flags:
        def is_kept(tag: XMLTag) -> bool:
            skipped = self.options.skips(tag.name, tag.attributes)
            return (
                skipped or tag.name in _KEPT or tag.attributes.get("translate", "").lower() == "no"
            )

        markup = self._markup
        sizes = np.fromiter(map(len, map(str.strip, shown)), np.int64, len(shown))
        editable: Flags = markup.per_piece(lambda tag: not tag.name, bool)
        editable &= ~markup.inside(markup.select(is_kept))
        return editable & ~in_other_languages(markup, sizes, self.options.lang)


def segments(source: Source, options: Options) -> Iterator[Segment]:
    text, codec = read_page(source)
    if text:
        yield WebSegment(source.name, text, codec, options)


def _is_hidden(tag: XMLTag) -> bool:
    """Page numbers stand inside words in Project Gutenberg's books."""
    return tag.name in _HIDDEN or "pagenum" in tag.attributes.get("class", "").lower()


def _symbol(tag: XMLTag) -> str:
    return "\n\n" if tag.name in _BLOCKS else "\n" if tag.name == "br" else tag.text


def _as_seen(gap: str) -> str:
    return "\n" * min(gap.count("\n"), 2) or (gap if len(gap) < 2 else " ")
