"""PAGE. A word's or a line's modern form is a further `TextEquiv`."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, escape, read_xml
from histnorm.formats.ocr import LABEL, Block, OCRSegment, TextUnit
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source

log = logging.getLogger(__name__)

_REGIONS = ("TextRegion", "TableCell")
# Transkribus keeps a region's type and a line's rank in the attribute `custom`.
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?type:\s*([^;}]+)")
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d+)")


@dataclass
class PAGESegment(OCRSegment):
    format = "page"

    def blocks(self, markup: Markup) -> Iterator[Block]:
        page = next((markup.get(at, "imageFilename") for at in markup.named("Page")), "")
        for region in _in_reading_order(markup):
            custom = _CUSTOM_TYPE.search(markup.get(region, "custom"))
            kind = markup.get(region, "type") or (custom[1] if custom else "paragraph")
            if kind not in ("catch-word", "catchword"):
                yield Block(page, kind, _lines(markup, region))

    def add(self, markup: Markup, forms: dict[int, str]) -> list[str]:
        pieces = markup.pieces.copy()
        for element, form in forms.items():
            texts, p = markup.children(element, "TextEquiv"), markup[element].prefix
            if not any(markup.get(text, "comments") == LABEL for text in texts):
                index = max(_index(markup, text) for text in texts) + 1
                pieces[markup.closers[texts[-1]]] += (
                    f'<{p}TextEquiv index="{index}" comments="{LABEL}">'
                    f"<{p}Unicode>{escape(form)}</{p}Unicode></{p}TextEquiv>"
                )
        if pieces != markup.pieces:
            pieces[markup.root] = self._with_several_texts(markup)
        return pieces

    def _with_several_texts(self, markup: Markup) -> str:
        """The root's start tag, naming a schema that allows an element more than one text."""
        tag = markup.pieces[markup.root]
        namespace = markup.get(markup.root, f"xmlns:{markup[markup.root].prefix}".rstrip(":"))
        if re.search(r"/20(09|10)-", namespace):
            raise HistnormError(
                f"{self.file}: PAGE from before 2013 has no place for a second text; "
                "convert the file, or use --to"
            )
        if "/2013-07-15" not in namespace:
            return tag
        log.info("%s: written as PAGE 2019, as PAGE 2013 has no place for a second text", self.file)
        return tag.replace("pagecontent/2013-07-15", "pagecontent/2019-07-15")


def segments(source: Source, options: Options) -> Iterator[Segment]:
    if text := read_xml(source, "page"):
        yield PAGESegment(source.name, text)


def _in_reading_order(markup: Markup) -> list[int]:
    """The regions of text. One that is not listed follows the region around it, or comes last."""

    def listed(group: int) -> Iterator[str]:
        yield markup.get(group, "regionRef")
        for member in _by_index(markup, markup.children(group)):
            yield from listed(member)

    names = [name for order in markup.named("ReadingOrder") for name in listed(order) if name]
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(names))}

    def ranked(element: int, outer: int) -> Iterator[tuple[int, int]]:
        rank = ranks.get(markup.get(element, "id"), outer)
        if markup[element].name in _REGIONS:
            yield rank, element
        for child in markup.children(element):
            if markup[child].name.endswith(("Page", "Region", "Cell")):
                yield from ranked(child, rank)

    return [region for _, region in sorted(ranked(markup.root, len(ranks)))]


def _lines(markup: Markup, region: int) -> list[list[TextUnit]]:
    """The finest level that has text: words, or else lines, or else the region itself."""
    lines = [
        _units(markup, markup.children(line, "Word")) or _units(markup, [line])
        for line in _by_index(markup, markup.children(region, "TextLine"))
    ]
    if any(lines) or markup.children(region, *_REGIONS):
        return lines
    return [_units(markup, [region])]


def _units(markup: Markup, elements: list[int]) -> list[TextUnit]:
    units = []
    for element in elements:
        for first in _by_index(markup, markup.children(element, "TextEquiv"))[:1]:
            text = "".join(map(markup.text_of, markup.children(first, "Unicode")))
            if text.strip():
                units.append(TextUnit(text, element, markup.get(element, "id")))
    return units


def _by_index(markup: Markup, elements: list[int]) -> list[int]:
    return sorted(elements, key=lambda element: _index(markup, element))


def _index(markup: Markup, element: int) -> int:
    custom = _CUSTOM_INDEX.search(markup.get(element, "custom"))
    index = markup.get(element, "index", custom[1] if custom else "").strip()
    return int(index) if index.isdecimal() and len(index) < 10 else 0
