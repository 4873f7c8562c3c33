"""HTML as people save it, with unclosed and stray tags, as pieces that add up to the file."""

import codecs
import html
import re
from typing import Any

import numpy as np
import webencodings

from histnorm.formats.markup import Markup, XMLTag
from histnorm.support.files import Source

_INSIDE_TAG = r"""(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+"""
_UNPARSED = "script", "style", "textarea", "xmp"
_RAW = "|".join(rf"<{name}\b{_INSIDE_TAG}(?<!/)>.*?(?:</{name}\s*>|\Z)" for name in _UNPARSED)
_PIECE = re.compile(
    rf"({_RAW}|<!--.*?(?:-->|\Z)|<[!?][^>]*+>?|</?[a-z]{_INSIDE_TAG}>?|&#?\w{{1,32}};?)",
    re.DOTALL | re.IGNORECASE,
)
_CHARSET = re.compile(r"""<(?:meta|\?xml)\s[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
_UNQUOTED_LAST = re.compile(r"""=[^\s"'=]++(?<=/>)$""")
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_ENDS_PARAGRAPH = "p div h1 h2 h3 h4 h5 h6 ul ol dl table pre blockquote section article".split()
# The open elements that a start tag ends.
_ENDED_BY = dict.fromkeys(_ENDS_PARAGRAPH, ("p",)) | {
    "li": ("li", "p"),
    "dt": ("dt", "dd", "p"),
    "dd": ("dt", "dd", "p"),
    "td": ("td", "th", "p"),
    "th": ("td", "th", "p"),
    "tr": ("tr", "td", "th", "p"),
    "option": ("option",),
    "body": ("head",),
}
# A start tag ends nothing outside these elements.
_SCOPES = frozenset("ul ol dl table td th li dd select button object".split())
_DEEPEST = 256


def read_page(source: Source) -> tuple[str, str]:
    """A page's text, and the codec that it is to be written in, since its markup may name it."""
    declared = _CHARSET.search(source.opening())
    named = declared and webencodings.lookup(declared[1])
    if named and source.encoding == "utf-8" and not named.name.startswith("utf-16"):
        source.encoding = named.codec_info.name
    marks = {codecs.BOM_UTF8: "utf-8", codecs.BOM_LE: "utf-16-le", codecs.BOM_BE: "utf-16-be"}
    for mark, codec in marks.items():
        if source.head.startswith(mark):
            return "\ufeff" + source.text(), codec
    return source.text(), source.encoding


class TagSoup(Markup):
    """An end tag that the page leaves out is an empty piece. Names are in lower case.

    A script, a style sheet or a text area is a single piece.
    """

    def _split(self, file: str) -> list[str]:
        found, tags = _PIECE.split(self.text), dict[str, XMLTag]()
        pieces, self._found_steps, self._open = found[:1], [0], list[str]()
        for piece, text in zip(found[1::2], found[2::2]):
            tag = tags.get(piece) or tags.setdefault(piece, self._parse(piece))
            implied, step = self._follow(tag)
            pieces += [""] * 2 * implied + [piece, text]
            self._found_steps += [-1, 0] * implied + [step, 0]
        self._found_steps += [-1, 0] * len(self._open)
        return pieces + [""] * 2 * len(self._open)

    def _follow(self, tag: XMLTag) -> tuple[int, int]:
        """How many elements end unsaid before a tag, and its own step."""
        depth = len(self._open)
        if tag.step < 0 and tag.name in self._open:
            while self._open.pop() != tag.name:
                pass
            return depth - len(self._open) - 1, -1
        if tag.step <= 0 or tag.name in _VOID or tag.name in _UNPARSED:
            return 0, 0
        for level in reversed(range(depth if tag.name in _ENDED_BY else 0)):
            if self._open[level] in _ENDED_BY[tag.name]:
                del self._open[level:]
            elif self._open[level] in _SCOPES:
                break
        implied = depth - len(self._open)
        if len(self._open) == _DEEPEST:
            return implied, 0
        self._open.append(tag.name)
        return implied, 1

    def _steps(self) -> Any:
        return np.array(self._found_steps, np.int8)

    def _parse(self, piece: str) -> XMLTag:
        if not piece:
            return XMLTag("", "", -1, {})
        tag = super()._parse(piece)
        attributes = {name.lower(): value for name, value in tag.attributes.items()}
        is_open = tag.step == 0 and tag.name and _UNQUOTED_LAST.search(piece)  # <a href=/b/>
        return XMLTag(
            tag.name.lower(), tag.prefix, 1 if is_open else tag.step, attributes, tag.text
        )

    def _expand(self, reference: str) -> str:
        return html.unescape(reference)
