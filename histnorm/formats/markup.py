"""XML as a flat list of pieces that add up to the file, so that additions change nothing else.

lxml checks the document, but does not write it: it would respell quotes, entities and line ends.
"""

import html.entities
import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from lxml import etree

from histnorm.formats.detection import xml_format
from histnorm.support.arrays import Flags, Ints, numbering
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.passage import boundaries

UNKNOWN = "\ufffd"
"""The text of an entity that is external, undeclared, or made of markup."""

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_ASIDE = r"<!--.*?-->|<\?.*?\?>"
MARKUP = re.compile(
    rf"""(<[^!?](?:[^>"']++|{_QUOTED})*+>|&[^;]++;|{_ASIDE}|<!\[CDATA\[.*?\]\]>"""
    rf"""|<!DOCTYPE(?:[^\[>"']|{_QUOTED})*+(?:\[(?:{_ASIDE}|{_QUOTED}|[^\]])*+\]\s*)?>)""",
    re.DOTALL,
)
_NAME = re.compile(r"<(/?)([^\s:/>]+:)?([^\s/>]+)")
_ATTRIBUTE = re.compile(rf"\s([^\s=]++)\s*+=\s*+({_QUOTED}|[^\s>]+)")
_REFERENCE = re.compile(r"&[^;&]+;")
_ENCODING = re.compile(r"""<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_PREDEFINED = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&apos;": "'"}
_ESCAPES = str.maketrans(
    {"<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;"}
    | {chr(code): UNKNOWN for code in (*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF)}
)
# An entity of more characters than this is not part of a word, and is not expanded.
_LONGEST_ENTITY = 200
_CLOSING, _OPENING = frozenset(".,;:!?)]"), frozenset("([")


class XMLTag(NamedTuple):
    """One piece of markup. An entity, a comment or CDATA has no name, but may have a `text`."""

    name: str
    prefix: str
    step: int
    """1 for a start tag, -1 for an end tag, and otherwise 0."""
    attributes: dict[str, str]
    text: str = ""


def read_xml(source: Source, expected: str) -> str:
    """The document's text, declared as the UTF-8 that it will be written in."""
    if (found := xml_format(source)) not in (None, expected):
        raise HistnormError(f"{source.name}: this is {found}, not {expected}")
    declared = _ENCODING.match(source.opening())
    if declared and source.encoding == "utf-8" and not declared[1].upper().startswith("UTF-16"):
        source.encoding = declared[1]
    text = source.text()
    if declared and declared[1].upper() != "UTF-8":
        return f"{text[: declared.start(1)]}UTF-8{text[declared.end(1) :]}"
    return text


def escape(text: str) -> str:
    """Text as it is written in content or between double quotes."""
    return text.translate(_ESCAPES)


def parse_tag(piece: str, expand: Callable[[str], str] = html.unescape) -> XMLTag:
    """One piece of markup. `expand` gives the text of an entity."""
    if piece[0] == "&":
        return XMLTag("", "", 0, {}, expand(piece))
    if piece[1] in "!?" or not (found := _NAME.match(piece)):
        return XMLTag("", "", 0, {}, piece[9:-3] if piece.startswith("<![CDATA[") else "")
    attributes = {
        name: value[1:-1] if value[0] in "\"'" else value
        for name, value in _ATTRIBUTE.findall(piece)
    }
    if "&" in piece:
        for name, value in attributes.items():
            attributes[name] = _REFERENCE.sub(lambda entity: expand(entity[0]), value)
    step = -1 if found[1] else int(piece[-2] != "/")
    return XMLTag(found[3], found[2] or "", step, attributes)


def addition(tag: str, attribute: str, text: str, separator: str = " ") -> tuple[int, str]:
    """Where to insert what, so that a start tag has an attribute that ends in this text."""
    for found in _ATTRIBUTE.finditer(tag):
        if found[1] == attribute:
            added = separator * (len(found[2]) > len('""')) + escape(text)
            if found[2][0] == "'":
                added = added.replace("'", "&#39;").replace("&quot;", '"')
            return found.end() - 1, added
    return len(tag) - 1, f' {attribute}="{escape(text)}"'


def attribute_span(tag: str, name: str) -> tuple[int, int] | None:
    """Where a start tag has an attribute, with the space before it."""
    return next((found.span() for found in _ATTRIBUTE.finditer(tag) if found[1] == name), None)


def without_attributes(tag: str, names: Container[str]) -> str:
    return _ATTRIBUTE.sub(lambda found: "" if found[1] in names else found[0], tag)


def tighten(batch: Batch, source_gaps: list[str], mark: str) -> None:
    """Remove the spaces before closing and after opening punctuation that are only layout.

    A space is only layout if the source has `mark` there, such as a line break between two tags.
    """
    gaps = batch.gaps or []
    before = np.flatnonzero(batch.among(_CLOSING))
    after = np.flatnonzero(batch.among(_OPENING)) + 1
    for index in [*before.tolist(), *after.tolist()]:
        if gaps[index] == " " and mark in source_gaps[index]:
            gaps[index] = ""


def addresses(offsets: Ints, inside: Ints) -> list[str]:
    """`120` is a token at that offset, and `120+4` one 4 characters into the text held there."""
    pairs = zip(offsets.tolist(), inside.tolist())
    return [f"{offset}+{into}" if into else str(offset) for offset, into in pairs]


class Markup:
    """A document as `pieces`: text at the even indices, and markup at the odd ones.

    An element is identified by the index of its start tag.
    """

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.pieces = self._split(file)
        numbers = numbering(1)
        self._ids = np.zeros(len(self.pieces), np.int32)
        self._ids[1::2] = np.fromiter(map(numbers.__getitem__, self.pieces[1::2]), np.int32)
        self._tags = [XMLTag("", "", 0, {}), *map(self._parse, numbers)]
        self.steps = self._steps()
        self.depths = np.cumsum(self.steps, dtype=np.int16)
        """How many elements are open after each piece."""
        self.closers = np.arange(len(self.pieces))
        """For each element, the piece that ends it."""
        tags = np.flatnonzero(self.steps)
        paired = tags[np.argsort(self.depths[tags] + (self.steps[tags] < 0), kind="stable")]
        self.closers[paired[::2]] = paired[1::2]
        self.root = next(self._elements(1, len(self.pieces)), 0)

    def __getitem__(self, piece: int) -> XMLTag:
        return self._tags[self._ids.item(piece)]

    def get(self, element: int, attribute: str, default: str = "") -> str:
        return self[element].attributes.get(attribute, default)

    def per_piece(self, value: Callable[[XMLTag], object], dtype: Any = object) -> Any:
        """An array with a value for each piece. It is computed once for each distinct tag."""
        return np.fromiter(map(value, self._tags), dtype, len(self._tags))[self._ids]

    def select(self, test: Callable[[XMLTag], object]) -> Ints:
        """The elements whose start tag passes a test, in the document's order."""
        return np.flatnonzero(
            self.per_piece(lambda tag: bool(tag.name and tag.step >= 0 and test(tag)), bool)
        )

    def named(self, *names: str) -> Ints:
        wanted = frozenset(names)
        return self.select(lambda tag: tag.name in wanted)

    def inside(self, elements: Ints) -> Flags:
        """Which pieces stand between the tags of any of these elements."""
        elements = elements[self.steps[elements] > 0]
        changes = np.zeros(len(self.pieces), np.int8)
        changes[elements + 1] += 1
        changes[self.closers[elements]] -= 1
        return np.cumsum(changes, dtype=np.int16) > 0

    def children(self, element: int, *names: str) -> list[int]:
        """The element's children, or those that have one of these names."""
        found = self._elements(element + 2, self.closers.item(element))
        return [child for child in found if not names or self[child].name in names]

    def descendants(self, element: int, name: str) -> list[int]:
        pieces = range(element + 2, self.closers.item(element), 2)
        return [piece for piece in pieces if self[piece].name == name and self[piece].step >= 0]

    def text_of(self, element: int, hidden: Flags | None = None) -> str:
        pieces: Iterable[int] = range(element + 1, self.closers.item(element))
        if hidden is not None:
            pieces = (piece for piece in pieces if not hidden[piece])
        return "".join(self[piece].text if piece % 2 else self.pieces[piece] for piece in pieces)

    def positions(self, pieces: Ints, into: Ints) -> tuple[Ints, Ints]:
        """For characters so far `into` the text of these pieces, the two parts of an address.

        An entity or CDATA has one offset in the file for all the characters that it stands for.
        """
        held = np.where(pieces % 2, into, 0)
        return self.offsets[pieces] + into - held, held

    @cached_property
    def offsets(self) -> Ints:
        """Where each piece starts in the text, and then where the last one ends."""
        return boundaries(self.pieces)

    def _split(self, file: str) -> list[str]:
        self._entities = _entities(_parsed(self.text, file)) | _PREDEFINED
        return MARKUP.split(self.text)

    def _steps(self) -> Any:
        return self.per_piece(lambda tag: tag.step, np.int8)

    def _elements(self, piece: int, end: int) -> Iterator[int]:
        while piece < end:
            if self[piece].name:
                yield piece
            piece = self.closers.item(piece) + 2

    def _parse(self, piece: str) -> XMLTag:
        return parse_tag(piece, self._expand)

    def _expand(self, reference: str) -> str:
        """What an entity stands for. One from a DTD in another file is taken to be HTML's."""
        if reference[1] == "#":
            return chr(int(reference[3:-1], 16) if reference[2] == "x" else int(reference[2:-1]))
        return self._entities.get(reference) or html.entities.html5.get(reference[1:], UNKNOWN)


class _NothingOutside(etree.Resolver):
    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


class _NoTree:
    def close(self) -> None:
        pass


def check(text: str, file: str) -> None:
    """Refuse XML that is malformed, without the memory that its tree would take."""
    _parsed(text, file, _NoTree())


def _parsed(text: str, file: str, target: Any = None) -> Any:
    """The root element. XML that is malformed or beyond libxml2's limits is refused."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, collect_ids=False, target=target
    )
    parser.resolvers.add(_NothingOutside())
    try:
        return etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.split(r",? (?:use|try|see) (?:XML_|xml)|, line \d+, column|\n", error.msg)[0]
        raise HistnormError(f"{file}:{error.lineno}: XML that cannot be read: {cause}") from None


def _entities(root: Any) -> dict[str, str]:
    """The entities that a document declares."""
    dtd = root.getroottree().docinfo.internalDTD
    entities = {}
    for entity in dtd.iterentities() if dtd is not None else ():
        value = entity.content or UNKNOWN
        plain = len(value) <= _LONGEST_ENTITY and "<" not in value
        value = html.unescape(value) if plain else UNKNOWN
        entities[f"&{entity.name};"] = UNKNOWN if _REFERENCE.search(value) else value
    return entities
