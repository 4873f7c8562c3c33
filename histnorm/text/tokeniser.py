"""Cutting running text into tokens without losing a character."""

from collections.abc import Iterable

import regex

HYPHENS = "-‐¬⸗=\u00ad"
"""The marks that divide a word at the end of a line."""
PLACEHOLDER = "\ufffc"
"""Stands in for a token that is already known."""

_LETTER = r"[\w\p{Co}\p{No}\u00ad\u200c\u200d--_]"
_BRACKETED = rf"(?:\[{_LETTER}{{1,12}}\]|⟨{_LETTER}{{1,12}}⟩)"

# A hyphen that ends a line divides a word, unless it is shared, as in "sjö-⏎och landvägen".
# The line may be a page's last, and old prints open each line of a quotation with its mark.
_NEWLINE = (
    r"(?:[ \t\r\n]*+\f\s*+|[ \t]*+(?:\r\n|[\r\n])[ \t]*+)"
    r"(?:[»«„“”\"][ \u00a0\u202f]*+(?=\p{Ll}))?+"
)
_CONJUNCTION = r"(?:och|eller|und|vnd|oder|and|or|og|et|ou)\s"
_DIVISION = rf"(?:[-‐⸗=]{_NEWLINE}(?!{_CONJUNCTION})|[¬\u00ad]{_NEWLINE})"

_JOINER = r"[-‐‑:'’=⸗…·_@]|\[(?:\.{1,5}|[…?])\]|\.(?=[\p{Ll}\d])|(?<=\d),(?=\d)"
_LETTERS = _LETTER.replace(r"\u00ad", "") + "++"
_WORD = (
    rf"(?:{_LETTERS}|{_BRACKETED}(?=\p{{L}}))"
    rf"(?:(?=[^ ])(?:(?:{_DIVISION}(?=[\p{{L}}\p{{Co}}])|{_JOINER}|\u00ad)?{_LETTERS}"
    rf"|(?!\[\d){_BRACKETED}))*+"
)
_URL = r"(?:(?<=\b(?:https?|ftp)):/|(?<=\w\.[a-z]{2,4}))/[^\s<>\"]*[\w/]"
_ELISION = rf"(?:[cdjlmnsſtCDJLMNST]|[qQ][uU])['’](?=[aeiouyhAEIOUYHÀ-ÿŒœ\[⟨{PLACEHOLDER}])"
_DOTTED_NUMERAL = r"(?<!\S)\.[ivxlcdmj]++\."
# Most tokens are of this kind. Trying it first changes nothing but the speed.
_PLAIN = r"[A-Za-zÀ-ÖØ-öø-ÿ]++(?=[ ,\n])|,"
# Characters from which the compiled short cut is worth the time that numba takes to load.
_LONG_TEXT = 100_000

DIVISION = regex.compile(_DIVISION)
"""The mark and the line break inside a token that was divided at the end of a line."""


class Tokeniser:
    """Splits at spaces and punctuation, but keeps `H:r`, `hufvu’t` and `iunkfro=wen` whole.

    An elided `l’` or `qu’` is a token of its own. A full stop stays with the `abbreviations`,
    which are given with it (`Kongl.`), in any case.
    """

    def __init__(self, abbreviations: Iterable[str] = ()) -> None:
        self.abbreviations = frozenset(abbreviations)
        listed = "|".join(map(regex.escape, sorted(self.abbreviations)))
        stop = rf"|\.(?<=(?<![\w'’:-])(?i:{listed}))" if listed else ""
        self._pattern = regex.compile(
            rf"({_PLAIN}|{_ELISION}|{_WORD}(?:{_URL}{stop})?|{_DOTTED_NUMERAL}|\S)", regex.V1
        )

    def split(self, text: str) -> list[str]:
        """Gaps and tokens in turn, beginning and ending with a gap. They add up to the text."""
        if len(text) < _LONG_TEXT:
            return self._split(text)
        from histnorm.text.plain_words import split_around_plain_words

        return split_around_plain_words(text, self._split, bool(self.abbreviations))

    def _split(self, text: str) -> list[str]:
        return self._pattern.split(text, concurrent=False)
