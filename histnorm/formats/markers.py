"""Note markers, which touch a word without being part of it."""

import re

_MARKER = re.compile(r"\s*[(\[]?(?:\d{1,3}[a-z]?|[*†‡]+|[^\W\d]|[ivx]{2,4})[)\]]?\s*")


def is_note_marker(text: str, is_linked: bool) -> bool:
    """Whether a link's text, or raised text, points to a note.

    Raised letters that lead nowhere end an abbreviation, as in `yͤ`, and are part of its word.
    """
    return bool(_MARKER.fullmatch(text)) and (is_linked or not text.isalpha())
