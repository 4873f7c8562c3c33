"""What stands in a TEI text without belonging to it: note markers, and an editor's notes."""

import re

import numpy as np

from histnorm.formats.markers import is_note_marker
from histnorm.formats.markup import Markup, XMLTag
from histnorm.support.arrays import Ints

_BY_EDITOR = re.compile(r"^(?:ed|edit.*|hrsg|commentary|critical|textual)$", re.IGNORECASE)
_BY_AUTHOR = re.compile(r"\b(?:auth?or|auteur|orig(?:inal)?\b)", re.IGNORECASE)


def note_markers(markup: Markup) -> Ints:
    markers = []
    for element in markup.select(lambda tag: tag.name == "ref" or _is_raised(tag)).tolist():
        end = markup.closers[element]
        touches = not markup.pieces[end + 1] and end < markup.closers[markup.root]
        is_linked = markup[element].name == "ref" or (touches and markup[end + 2].name == "note")
        if is_note_marker(markup.text_of(element), is_linked):
            markers.append(element)
    return np.array(markers, np.int64)


def is_editorial_note(tag: XMLTag) -> bool:
    """Whether a note is an editor's: by its type, or because someone else than the author signs."""
    kind, responsible = tag.attributes.get("type", ""), tag.attributes.get("resp", "")
    is_signed = bool(responsible) and not _BY_AUTHOR.search(f"{kind} {responsible}")
    return tag.name == "note" and (is_signed or bool(_BY_EDITOR.match(kind)))


def _is_raised(tag: XMLTag) -> bool:
    styles = (tag.attributes.get(name, "") for name in ("rend", "rendition", "style"))
    return tag.name in ("hi", "seg") and "sup" in " ".join(styles).lower()
