"""The form of the data in which published figures are measured (Bollmann 2019)."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from histnorm.text.pairs import Pairs


def benchmark_form(pairs: Iterable[tuple[str, str]]) -> Pairs:
    """Lower case, NFC, no punctuation, no sentence breaks, unchanged digits as 0, spaces as ÷."""
    given, convert = Pairs.of(pairs), cache(_convert)
    kept = Pairs.of(filter(None, map(convert, given.originals, given.moderns)))
    return replace(kept, files=given.files)


def _convert(old: str, new: str) -> tuple[str, str] | None:
    old, new = (unicodedata.normalize("NFC", side).lower() for side in (old, new.rstrip()))
    if _is_punctuation(old) or _is_punctuation(new) or old.isspace():
        return None
    if old == new:
        old = new = re.sub(r"\d", "0", old)
    return old.replace(" ", "÷"), new.replace(" ", "÷")


def _is_punctuation(side: str) -> bool:
    return all(unicodedata.category(character).startswith("P") for character in side)
