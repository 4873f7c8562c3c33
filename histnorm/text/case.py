"""Carrying a word's capitals over to its modern form."""

from enum import StrEnum

import regex

_PART = regex.compile(r"([-'’: ])")


class Shape(StrEnum):
    LOWER = "lower"
    TITLE = "title"
    UPPER = "upper"


def shape(word: str) -> Shape:
    if word.isupper() and sum(map(str.isupper, word)) > 1:
        return Shape.UPPER
    return Shape.TITLE if word[:1].isupper() else Shape.LOWER


def capitalise(form: str) -> str:
    return form[:1].title() + form[1:]


def copy_case(original: str, form: str) -> str:
    """Give a lower-case form the capitals of the original."""
    if original == original.lower():
        return form
    if form == original.lower():
        return original
    if shape(original) is Shape.UPPER:
        return form.upper()
    old_parts, new_parts = _PART.split(original), _PART.split(form)
    if len(old_parts) == len(new_parts) > 1:
        return "".join(map(copy_case, old_parts, new_parts))
    return capitalise(form) if original[:1].isupper() else form
