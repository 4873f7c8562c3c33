"""Spellings that differ only in their encoding or their letter shapes."""

import unicodedata
from collections.abc import Callable, Sequence

import regex

# Characters. What is longer is no word, and putting its accents in order takes quadratic time.
_LONGEST = 1000

_INVISIBLE = regex.compile("[\u00ad\u200c\u200d]")
_EDITORIAL = regex.compile(r"(?<=\w)[\[⟨](\w+)[\]⟩]|[\[⟨](\w+)[\]⟩](?=\w)")
_BREAK = regex.compile(r" *[\t\n\v\f\r\x85\u2028\u2029]\s*")
_ACCENTS = regex.compile("[\u0300-\u036f]")
_SMALL_E = regex.compile("(?<=[aouAOU])\u0364")
_SMALL_O = regex.compile("(?<=[auAU])\u0366")
_ALIKE = str.maketrans("vwjyqczdþðßæøѣіѳ", "uuiikkstttsaoеиф")
_SILENT = regex.compile(r"[\u0300-\u036f]|(?<=[tgk])h|[hf](?=[vw])|ъ\b")
_DOUBLED = regex.compile(r"(.)\1+")
_VOWELS = regex.compile(r"(?<=.)[aeiouh]")
SHAPES = str.maketrans(
    {"ſ": "s", "ꝛ": "r", "ꝺ": "d", "ꝼ": "f", "ꞇ": "t", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"}
    | {"ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "⸗": "-"}
)
_SHAPED = frozenset(map(chr, SHAPES))


def bare(word: str) -> str:
    """The word in NFC, without soft hyphens or an editor's brackets: `v[n]d` is `vnd`."""
    if len(word) > _LONGEST:
        return word
    if not word.isalpha():
        word = _EDITORIAL.sub(r"\1\2", _INVISIBLE.sub("", word)) or word
    return unicodedata.normalize("NFC", word)


def compose(word: str) -> str:
    """The word as backends see it: `bare`, with `oͤ` as `ö` and `uͦ` as `ů`."""
    if not word.isalpha():
        word = _SMALL_O.sub("\u030a", _SMALL_E.sub("\u0308", word))
    return bare(word)


def plain(word: str) -> str:
    """The word in today's letter shapes: `ſ` is `s`, and ligatures are undone."""
    return word if word.isascii() or _SHAPED.isdisjoint(word) else word.translate(SHAPES)


def fold(word: str) -> str:
    """The key under which all shapes and cases of a composed word meet."""
    return plain(word.lower())


def list_key(word: str) -> str:
    """A composed word as the word lists have it."""
    return fold(word).replace("’", "'")


def fold_token(token: str) -> str:
    """`fold`, for a token as it stands in a text."""
    return fold(compose(token))


def one_line(cell: str) -> str:
    """The text with a space for each line break or tab, which would split a row of the output."""
    return cell if cell.isprintable() else _BREAK.sub(" ", cell)


def unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def linewise(change: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """Change many words in one pass, as the lines of a text, which is far quicker."""
    text = "\n".join(words)
    return change(text).split("\n") if text.count("\n") < len(words) else list(map(change, words))


def skeleton(text: str) -> str:
    """Folded words without the differences that old spelling most often makes."""
    sounded = _SILENT.sub("", unicodedata.normalize("NFD", text))
    return _DOUBLED.sub(r"\1", sounded.translate(_ALIKE))


def consonants(word: str) -> str:
    """A skeleton's first letter and its consonants."""
    return _VOWELS.sub("", word)
