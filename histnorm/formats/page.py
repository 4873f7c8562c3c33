"""PAGE. A word's or a line's modern form is an entry in its attribute `custom`.

A further `TextEquiv` would be taken for the transcription, or for more of it, by other programs.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, addition, read_xml
from histnorm.formats.ocr import LABEL, Block, OCRSegment, TextUnit
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source

_REGIONS = ("TextRegion", "TableCell")
# Transkribus keeps a region's type and a line's rank in the attribute `custom`.
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?type:\s*([^;}]+)")
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d+)")
_CUSTOM_FORM = rf"{LABEL} \{{form:[^}}]*\}}"
_CUSTOM_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "\\:;{}"}
_X = re.compile(r"(\d{1,9}),")


@dataclass
class PAGESegment(OCRSegment):
    format = "page"
    our_entry = re.compile(rf' custom="{_CUSTOM_FORM}"| ?{_CUSTOM_FORM}')

    def blocks(self, markup: Markup) -> Iterator[Block]:
        page = next((markup.get(at, "imageFilename") for at in markup.named("Page")), "")
        for region in _in_reading_order(markup):
            custom = _CUSTOM_TYPE.search(markup.get(region, "custom"))
            kind = markup.get(region, "type") or (custom[1] if custom else "paragraph")
            if kind not in ("catch-word", "catchword"):
                yield Block(page, kind, _lines(markup, region))

    def add(self, markup: Markup, pieces: list[str], forms: dict[int, str]) -> None:
        root = markup[markup.root]
        if forms and re.search(
            r"/20(09|10)-", root.attributes.get(f"xmlns:{root.prefix}".rstrip(":"), "")
        ):
            raise HistnormError(
                f"{self.file}: PAGE from before 2013 has no place for a modern form; "
                "convert the file, or use --to"
            )
        for element, form in forms.items():
            if not _has_form(markup, element):
                entry = f"{LABEL} {{form:{form.translate(_CUSTOM_ESCAPES)};}}"
                at, added = addition(tag := pieces[element], "custom", entry)
                pieces[element] = tag[:at] + added + tag[at:]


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
    lines = [_line(markup, at) for at in _by_index(markup, markup.children(region, "TextLine"))]
    if any(lines) or markup.children(region, *_REGIONS):
        return lines
    return [_units(markup, [region])]


def _line(markup: Markup, line: int) -> list[TextUnit]:
    """A line's words, if they agree with its text. People correct the line and not its words."""
    words, whole = _units(markup, markup.children(line, "Word")), _units(markup, [line])
    if not whole or _letters(words) == _letters(whole):
        return words
    words.sort(key=lambda word: _left_edge(markup, word.element))
    return words if _letters(words) == _letters(whole) else whole


def _letters(units: list[TextUnit]) -> str:
    return "".join(part for unit in units for part in unit.text.split())


def _left_edge(markup: Markup, element: int) -> int:
    points = " ".join(markup.get(at, "points") for at in markup.children(element, "Coords"))
    return min(map(int, _X.findall(points)), default=0)


def _has_form(markup: Markup, element: int) -> bool:
    return any(markup.get(at, "comments") == LABEL for at in markup.children(element, "TextEquiv"))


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
