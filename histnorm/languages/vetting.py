"""What a spell-checker says of each word in a language's frequency list.

Frequency lists are full of old spellings, names and typos, and so is simplemma's dictionary.
Hunspell's dictionaries are better kept, but pip cannot install them. So their verdicts ship: one
number for each word, in the frequency list's order.
"""

import lzma
from collections.abc import Iterable
from pathlib import Path

from histnorm.languages.facts import FOLDER


def path_of(lang: str) -> Path:
    return FOLDER / lang / "estimated" / "verdicts.xz"


def verdicts(lang: str, words: Iterable[str]) -> dict[str, int]:
    """Each word's `Listing`, which is 0 if it was rejected. Empty if the language has none."""
    if not (path := path_of(lang)).is_file():
        return {}
    return dict(zip(words, lzma.decompress(path.read_bytes()), strict=True))
