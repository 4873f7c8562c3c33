"""What stands in a TEI text without belonging to it: note markers, and an editor's notes."""

import re

import numpy as np

from histnorm.formats.markup import Markup, XMLTag
from histnorm.support.arrays import Ints

_MARKER = re.compile(r"\s*[(\[]?(?:\d{1,3}[a-z]?|[*†‡]+|[^\W\d])[)\]]?\s*")
_BY_EDITOR = re.compile(r"^(?:ed|edit.*|hrsg|commentary|critical|textual)$", re.IGNORECASE)
_BY_AUTHOR = re.compile(r"auth?or|auteur|orig", re.IGNORECASE)


def note_markers(markup: Markup) -> Ints:
    """The links and raised signs that point to a note.

    A raised letter that links to nothing ends an abbreviation, as in `yͤ`, and is part of its word.
    """
    markers = []
    for element in markup.select(lambda tag: tag.name == "ref" or _is_raised(tag)).tolist():
        text = markup.text_of(element)
        if _MARKER.fullmatch(text) and (markup[element].name == "ref" or not text.isalpha()):
            markers.append(element)
    return np.array(markers, np.int64)


def is_editorial_note(tag: XMLTag) -> bool:
    """Whether a note is an editor's: by its type, or because someone else than the author signs."""
    kind, responsible = tag.attributes.get("type", ""), tag.attributes.get("resp", "")
    is_signed = bool(responsible) and not _BY_AUTHOR.search(kind + responsible)
    return tag.name == "note" and (is_signed or bool(_BY_EDITOR.match(kind)))


def _is_raised(tag: XMLTag) -> bool:
    styles = (tag.attributes.get(name, "") for name in ("rend", "rendition", "style"))
    return tag.name == "hi" and "sup" in " ".join(styles).lower()
