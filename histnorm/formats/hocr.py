"""hOCR. A word's or a line's modern form is the property `x_normalised` in its `title`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, XMLTag, addition
from histnorm.formats.ocr import LABEL, Block, OCRSegment, TextUnit
from histnorm.formats.tag_soup import TagSoup, read_page
from histnorm.support.arrays import Ints
from histnorm.support.files import Source
from histnorm.text.batch import Batch

_PROPERTY = f"x_{LABEL}"
_ENTRY = rf'{_PROPERTY} (?:"[^"]*"|&quot;.*?&quot;)'
_UNQUOTED = re.compile(r"""(?<=\stitle=)[^\s>"']+""")
# Tesseract can list each letter's other readings, in elements with such an id.
_ALTERNATIVES = "lstm_choices", "timestep", "symbol", "choice"
_ESCAPES = {ord(sign): f"%{ord(sign):02X}" for sign in '%;"'}
# Tesseract gives these classes to lines. Other programs give them to what holds lines.
_ASIDES = "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat", "ocr_pageno"
_IMAGE = re.compile(r"""\bimage\s+"?([^";]+)""")


@dataclass
class HOCRSegment(OCRSegment):
    format = "hocr"
    markup_type = TagSoup
    our_entry = re.compile(rf' title="{_ENTRY}"|(?:; )?{_ENTRY}')
    codec: str

    def blocks(self, markup: Markup) -> Iterator[Block]:
        pages, asides = _innermost(markup, "ocr_page"), _innermost(markup, *_ASIDES)
        holders = _innermost(markup, "ocr_page", "ocr_carea", "ocrx_block", "ocr_par")
        lines = _of_class(markup, "ocr_line", "ocrx_line", *_ASIDES)
        lines = lines[np.append(lines[1:], len(markup.pieces)) > markup.closers[lines]]
        words = _of_class(markup, "ocrx_word", "ocr_word")
        unread = markup.inside(markup.select(_is_alternative))

        def units(line: int) -> list[TextUnit]:
            own = words[slice(*words.searchsorted([line, markup.closers[line]]))].tolist()
            space = "" if own else " "  # a word's letters may each stand on a line of the file
            return [
                TextUnit(space.join(markup.text_of(at, unread).split()), at, markup.get(at, "id"))
                for at in own or [line]
            ]

        def place(line: int) -> tuple[int, int, str]:
            return pages[line], holders[line], markup.get(asides[line], "class")

        for (page, _, kind), group in groupby(lines.tolist(), place):
            image = _IMAGE.search(markup.get(page, "title"))
            yield Block(
                image[1] if image else markup.get(page, "id"), kind, list(map(units, group))
            )

    def add(self, markup: Markup, pieces: list[str], forms: dict[int, str]) -> None:
        for element, form in forms.items():
            entry = f'{_PROPERTY} "{form.translate(_ESCAPES)}"'
            tag = _UNQUOTED.sub(r'"\g<0>"', pieces[element])
            at, added = addition(tag, "title", entry, "; ")
            pieces[element] = tag[:at] + added + tag[at:]

    def patch(self, batch: Batch) -> bytes:
        return str(super().patch(batch)).encode(self.codec, "xmlcharrefreplace")


def segments(source: Source, options: Options) -> Iterator[Segment]:
    text, codec = read_page(source)
    if text:
        yield HOCRSegment(source.name, text, codec)


def _is_alternative(tag: XMLTag) -> bool:
    return tag.name == "del" or tag.attributes.get("id", "").startswith(_ALTERNATIVES)


def _of_class(markup: Markup, *names: str) -> Ints:
    return markup.select(lambda tag: set(names) & set(tag.attributes.get("class", "").split()))


def _innermost(markup: Markup, *names: str) -> Ints:
    """For each piece, the innermost element of one of these classes that it belongs to, or 0."""
    found = np.zeros(len(markup.pieces), np.int64)
    for element in _of_class(markup, *names).tolist():
        found[element : markup.closers[element]] = element
    return found
