"""The form of the data in which published figures are measured (Bollmann 2019)."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from histnorm.text.pairs import Pairs
from histnorm.text.tagged import Tagged


def benchmark_form(pairs: Iterable[tuple[str, str]]) -> Pairs:
    """Lower case, NFC, no punctuation, no sentence breaks, unchanged digits as 0, spaces as ÷."""
    given, convert = Pairs.of(pairs), cache(_convert)
    kept = Pairs.of(filter(None, map(convert, given.originals, given.moderns)))
    return replace(kept, files=given.files)


def tagged_benchmark_form(tagged: Tagged) -> Tagged:
    """Tagged text in lower case and without punctuation. Its sentences stay."""
    rows = ([(w.lower(), tag) for w, tag in each if not _is_punctuation(w)] for each in tagged)
    return Tagged(list(filter(None, rows)), column=tagged.column, files=tagged.files)


def _convert(old: str, new: str) -> tuple[str, str] | None:
    old, new = (unicodedata.normalize("NFC", side).lower() for side in (old, new.rstrip()))
    if _is_punctuation(old) or _is_punctuation(new) or old.isspace():
        return None
    if old == new:
        old = new = re.sub(r"\d", "0", old)
    return old.replace(" ", "÷"), new.replace(" ", "÷")


def _is_punctuation(side: str) -> bool:
    return all(unicodedata.category(character).startswith("P") for character in side)
