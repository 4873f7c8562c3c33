"""A key that many spellings of a word share."""

import re
import unicodedata

_LIKE = str.maketrans("yjvwcqzßd", "iiuukksst", "h")
_ACCENTS = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"(.)\1+")


def letters(key: str) -> str:
    """The word with each accent as a letter of its own, so that `é` and `e` look alike."""
    return unicodedata.normalize("NFD", key)


def skeleton(key: str) -> str:
    """Without accents, `h` or doubling, and with one of each set of letters that scribes mixed."""
    return _DOUBLED.sub(r"\1", _ACCENTS.sub("", letters(key)).translate(_LIKE))
