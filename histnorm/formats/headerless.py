"""Checks that a table without a recognised header has its columns in the expected order.

Each check takes the rows that are not empty, and returns what is wrong with them, or None.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean

import Levenshtein

from histnorm.formats.columns import Column
from histnorm.text.folding import fold_token

Rows = Sequence[Sequence[str]]

# Two spellings of a word are on average more alike than this, and two different words less.
_LEAST_LIKENESS = 0.5
# Two other columns must be this alike to be taken for the word pair.
_CLEAR_LIKENESS = 0.6
# Columns are compared on this many rows.
_SAMPLE = 200
_FINAL_NUMBER = re.compile(r"(\d{1,18})\.?$")
_UNKNOWN_HEADER = "this row looks like a header, but not all of its names are known"


def running_numbers(rows: Rows) -> str | None:
    """The first column counts the rows, as in `1`, `2` or `w1`, `w2`, perhaps below a name."""
    found = [
        len(row) > 1 and row[0] != row[1] and _FINAL_NUMBER.search(row[0]) for row in rows[:_SAMPLE]
    ]
    numbers = [int(number[1]) for number in found if number]
    steps = [after - before for before, after in pairwise(numbers)]
    if all(found[1:]) and 2 * steps.count(1) > len(steps):
        return "the first column has running numbers, not words"
    return None


def word_pairs(rows: Rows) -> str | None:
    """The first two columns should be a word and its modern form."""
    first, sample = rows[0], rows[:_SAMPLE]
    if (
        len(first) > 1
        and {Column.WORD, Column.NORM} & set(map(Column.named, first))
        and all(map(_has_letters, filter(None, first[:2])))
        and not are_alike(*first[:2])
    ):
        return _UNKNOWN_HEADER
    if _column_likeness(sample, 0, 1) < _LEAST_LIKENESS:
        for left, right in combinations(range(max(map(len, sample))), 2):
            words = [row for row in sample if right < len(row) and _has_letters(row[left])]
            if (
                2 * len(words) > len(sample)
                and _column_likeness(words, left, right) > _CLEAR_LIKENESS
            ):
                return f"the two spellings seem to be in columns {left + 1} and {right + 1}"
    return None


def tagged_words(rows: Rows) -> str | None:
    """The first column should be the words, and the second their tags or their modern forms."""
    first, *rest = [row for row in rows if len(row) > 1] or [()]
    tags = {row[1] for row in rest}
    if first and first[1] not in tags and _names_tag_columns(first, tags):
        return _UNKNOWN_HEADER
    wide = [row for row in rows if len(row) > 2]
    if len({row[1] for row in wide}) > 2 * len({row[0] for row in wide}):
        return "the first column repeats too much to be the words"
    return None


def are_alike(old: str, new: str) -> bool:
    """Whether two words may well be spellings of one."""
    return _likeness(old, new) >= _LEAST_LIKENESS


def _names_tag_columns(row: Sequence[str], tags: set[str]) -> bool:
    """`tag⇥lexeme` is a header, but `word⇥NN` is not, nor is `word⇥noun` among lower-case tags."""
    word, tag = row[:2]
    if not any(map(Column.named, row)) or tag == tag.upper():
        return False
    if are_alike(word, tag):
        return False
    if Column.named(word) is Column.TAG or any(map(Column.named, row[1:])):
        return True
    return bool(tags) and all(other == other.upper() for other in tags)


def _column_likeness(rows: Rows, left: int, right: int) -> float:
    return fmean([_likeness(row[left], row[right]) for row in rows if right < len(row)] or [1])


def _likeness(old: str, new: str) -> float:
    """The share of their letters that two words have in common. A transliteration has all."""
    is_transliteration = (
        old.isalpha()
        and new.isalpha()
        and _script(old) != _script(new)
        and old.isupper() == new.isupper()
    )
    return 1 if is_transliteration else Levenshtein.ratio(fold_token(old), fold_token(new))


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
