"""Cutting a long TEI document between paragraphs, so that only a part is worked on at a time."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from histnorm.formats.languages import declared_language
from histnorm.formats.markup import MARKUP, XMLTag, check, escape, parse_tag
from histnorm.formats.tei import elements

# Characters of XML in an excerpt, about. Working on one takes some thirty bytes for each.
EXCERPT_SIZE = 1 << 20

_CONTAINER = re.compile(r"TEI(?:\.2)?|teiCorpus|text|group|front|body|back|div\d?|lg")
_LAST_IN_EXCERPT = re.compile(r"TEI|text|div\d?|p|ab|sp|lg|u|entry")
_CARRIED = "n", "facs", "ident", "url", "key"
_PAGE_NUMBER = re.compile(r"\s*<((?:\w+:)?fw)\s[^<>]*(?<!/)>[^<>]*</\1>")


class Excerpt(NamedTuple):
    """A stretch of a document, and the markup that makes a document of it."""

    start: int
    end: int
    head: str = ""
    """The prolog, the start tags that are open, and the earlier tags that still matter."""
    tail: str = ""


class _Open(NamedTuple):
    markup: str
    tag: XMLTag
    language: str
    is_hidden: bool
    can_be_cut: bool


def cut_up(text: str, file: str) -> tuple[list[Excerpt], Counter[str]]:
    """The excerpts of a document and, if they are several, the amount of text in each language."""
    found, totals = list[Excerpt](), Counter[str]()
    start, head, prolog, done = 0, "", "", 0
    if len(text) < 2 * EXCERPT_SIZE:
        return [Excerpt(0, len(text))], totals
    check(text, file)
    parse, carried = lru_cache(1 << 12)(parse_tag), dict[str, str]()
    stack = [_Open("", parse("<!---->"), "", False, True)]
    for piece in MARKUP.finditer(text):
        tag, outer = parse(piece[0]), stack[-1]
        if not outer.is_hidden:
            totals[outer.language] += len(text[done : piece.start()].strip())
        done = piece.end()
        if tag.step >= 0 and tag.name in ("pb", "language", "schemaRef"):
            _carry(carried, tag, piece, outer)
        if tag.step > 0:
            prolog = prolog if stack[1:] else text[: piece.start()]
            stack.append(_opened(piece[0], tag, outer))
        elif tag.step < 0:
            stack.pop()
            is_due = done - start >= EXCERPT_SIZE and stack[1:] and stack[-1].can_be_cut
            if is_due and totals.total() and _LAST_IN_EXCERPT.fullmatch(tag.name):
                tail = "".join(f"</{each.tag.prefix}{each.tag.name}>" for each in stack[:0:-1])
                found.append(Excerpt(start, done, head, tail))
                start = done
                head = "".join([prolog, *(each.markup for each in stack), *carried.values()])
    return [*found, Excerpt(start, len(text), head)], totals


def _opened(markup: str, tag: XMLTag, outer: _Open) -> _Open:
    return _Open(
        markup,
        tag,
        declared_language(tag) or outer.language,
        outer.is_hidden or tag.name in elements.HIDDEN,
        outer.can_be_cut and bool(_CONTAINER.fullmatch(tag.name)),
    )


def _carry(carried: dict[str, str], tag: XMLTag, piece: re.Match[str], outer: _Open) -> None:
    """Keep the header's first language and schema, and the last page break with its number."""
    values = {name: tag.attributes[name] for name in _CARRIED if name in tag.attributes}
    written = "".join(f' {name}="{escape(value)}"' for name, value in values.items())
    empty = f"<{tag.name}{written}/>"
    if tag.name != "pb":
        carried.setdefault(tag.name, empty)
    elif not outer.is_hidden:
        number = _PAGE_NUMBER.match(piece.string, piece.end())
        carried["pb"] = empty + (number[0] if number else "")
