"""ALTO. A string's modern form is an `ALTERNATIVE`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, escape, read_xml
from histnorm.formats.ocr import LABEL, Block, OCRSegment, TextUnit
from histnorm.support.files import Source
from histnorm.text.tokeniser import HYPHENS

_CATCHWORD = re.compile(r"catch|[ck]ustod|r[eé]clame", re.IGNORECASE)
_MARGINS = ("TopMargin", "LeftMargin", "RightMargin", "BottomMargin")
# The labels of zones beside the main text, in SegmOnto's vocabulary and in that of PAGE.
_ASIDE = re.compile(r"margin|note|running|header|footer|number|quire|signat|caption", re.IGNORECASE)
# An unlabelled catchword begins at least this far across the text, alone on the last line.
_CATCHWORD_INDENT = 0.7


@dataclass
class ALTOSegment(OCRSegment):
    format = "alto"

    def blocks(self, markup: Markup) -> Iterator[Block]:
        tags = markup.select(lambda tag: "LABEL" in tag.attributes)
        labels = {markup.get(tag, "ID"): markup.get(tag, "LABEL") for tag in tags}
        in_margin = markup.inside(markup.named(*_MARGINS))
        references = (markup.get(element, "REF") for element in markup.named("ElementRef"))
        ranks = {name: rank for rank, name in enumerate(" ".join(references).split())}

        def label(element: int) -> str:
            return " ".join(labels.get(name, "") for name in markup.get(element, "TAGREFS").split())

        def unlabelled(elements: list[int]) -> list[int]:
            return [at for at in elements if not _CATCHWORD.search(label(at))]

        for page in markup.named("Page").tolist():
            name = markup.get(page, "PRINTED_IMG_NR") or markup.get(page, "PHYSICAL_IMG_NR")
            blocks = markup.descendants(page, "TextBlock")
            blocks.sort(key=lambda block: ranks.get(markup.get(block, "ID"), len(ranks)))
            catchword = _catchword(markup, blocks)
            for block in unlabelled(blocks):
                lines = unlabelled(markup.children(block, "TextLine"))
                is_aside = in_margin[block] or _ASIDE.search(label(block))
                kind = (label(block) or "margin") if is_aside else "main"
                yield Block(name, kind, [_units(markup, at) for at in lines if at != catchword])

    def add(self, markup: Markup, pieces: list[str], forms: dict[int, str]) -> None:
        for string, form in forms.items():
            if any(markup.get(child, "PURPOSE") == LABEL for child in markup.children(string)):
                continue
            p, end = markup[string].prefix, markup.closers[string]
            addition = f'<{p}ALTERNATIVE PURPOSE="{LABEL}">{escape(form)}</{p}ALTERNATIVE>'
            if end == string:
                pieces[string] = f"{pieces[string][:-2]}>{addition}</{p}String>"
            else:
                following = next(iter(markup.children(string, "Glyph")), end)
                pieces[following] = addition + pieces[following]


def segments(source: Source, options: Options) -> Iterator[Segment]:
    if text := read_xml(source, "alto"):
        yield ALTOSegment(source.name, text)


def _units(markup: Markup, line: int) -> list[TextUnit]:
    strings = markup.children(line, "String")
    units = [_unit(markup, string, line) for string in strings]
    if units and not units[-1].text.endswith(tuple(HYPHENS)):
        if markup.get(strings[-1], "SUBS_TYPE") == "HypPart1":
            units.append(TextUnit("¬", line, takes_form=False))
        elif markup.children(line, "HYP"):
            units.append(TextUnit("-", line, takes_form=False))
    return units


def _unit(markup: Markup, string: int, line: int) -> TextUnit:
    given = markup[string].attributes
    part = given.get("SUBS_TYPE")
    return TextUnit(
        given.get("CONTENT", ""),
        string,
        given.get("ID") or markup.get(line, "ID"),
        whole=given.get("SUBS_CONTENT", "") if part == "HypPart1" else "",
        continues=part == "HypPart2",
    )


def _catchword(markup: Markup, blocks: list[int]) -> int | None:
    """The page's last line, if it is a single word at the foot, far to the right."""
    lines = [line for block in blocks for line in markup.children(block, "TextLine")]
    try:
        left, top, width, height = zip(
            *(
                [float(markup.get(line, name)) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT")]
                for line in lines
            )
        )
    except ValueError:  # no lines, or no coordinates
        return None
    margin, right = min(left), max(map(float.__add__, left, width))
    indented = left[-1] > margin + _CATCHWORD_INDENT * (right - margin)
    text = " ".join(unit.text for unit in _units(markup, lines[-1]))
    is_word = len(re.findall(r"\w+", text)) == 1 and any(map(str.isalpha, text))
    ends_sentence = text.rstrip().endswith((".", "!", "?"))
    at_foot = top[-1] + height[-1] > max(top)
    return lines[-1] if indented and at_foot and is_word and not ends_sentence else None
