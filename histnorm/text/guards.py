"""Tokens that no backend may touch unless it has learnt them."""

import regex

# Characters. Longer tokens are not words, and pass through without a search.
LONGEST_WORD = 64

_ROMAN = r"m{0,4}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4}j?)"
_GUARDED = regex.compile(
    rf"""
      \P{{L}}*$                                  # punctuation, symbols and numbers
    | .*(?:[\d@\p{{Co}}\p{{Cc}}]|://|\w\.\w)     # 2:ne, addresses, private letters, t.ex
    | \.[ivxlcdmj]+\.$                           # .xiiij.
    | (?=[IVXLCDMJ]{{2,}}$)(?i:{_ROMAN})$        # XIV
    | (?=\w*(?:ii|xx|cc|[ivxl]j\b)|x|[lcm]+x)    # viij and xiv, but not vi, di or mil
      {_ROMAN}(?:[.:].*)?$
    """,
    regex.VERBOSE | regex.DOTALL,
)
_NUMERAL_LETTERS = "ivxlcdmjIVXLCDMJ"


def is_guarded(word: str) -> bool:
    """Whether the token is a numeral, punctuation, an address, or too long to be a word."""
    if len(word) > LONGEST_WORD:
        return True
    if word.isalpha() and word.strip(_NUMERAL_LETTERS):
        return False
    return bool(_GUARDED.match(word))
