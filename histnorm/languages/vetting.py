"""What a spell-checker says of each word in a language's frequency list.

Frequency lists are full of old spellings, names and typos, and so is simplemma's dictionary.
Hunspell's dictionaries are better kept, but pip cannot install them. So their verdicts ship: one
number for each word, in the frequency list's order.
"""

import lzma
from collections.abc import Iterable
from pathlib import Path

from histnorm.languages.facts import FOLDER

SHARP_S = 4
"""The frequency list has ss for ß. A verdict is the word's `Listing` with ss, plus this times its
`Listing` with ß."""


def path_of(lang: str) -> Path:
    return FOLDER / lang / "estimated" / "verdicts.xz"


def verdicts(lang: str, words: Iterable[str]) -> dict[str, int]:
    """Each word's verdict, which is 0 if it was rejected. Empty if the language has none."""
    if not (path := path_of(lang)).is_file():
        return {}
    return dict(zip(words, lzma.decompress(path.read_bytes()), strict=True))


def listing(verdict: int, spelling: str) -> int:
    return verdict // SHARP_S if "ß" in spelling else verdict % SHARP_S


def with_sharp_s(word: str) -> str:
    """The spelling with ß that is tried for a word that simplemma lacks."""
    return word.replace("ss", "ß")
