"""Which parts of a marked-up document are in another language than its text."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np

from histnorm.formats.markup import Markup, XMLTag
from histnorm.support.arrays import Flags, Ints

# If the document's declared language covers less of the text than this, it is taken to describe
# only the header or the titles, and the commonest language is the main one.
_LEAST_SHARE = 0.1


def in_other_languages(
    markup: Markup, sizes: Ints, wanted: str | None, totals: Mapping[str, int] | None = None
) -> Flags:
    """The pieces that declare a language other than the main one.

    That is the `wanted` one if the text declares it anywhere, and else the document's own.
    `sizes` is the amount of text in each piece. If the markup is an excerpt, `totals` has the
    amount in each language in the whole document.
    """
    numbers, languages = {"": 0}, np.zeros(len(sizes), np.int32)
    for element in markup.select(declared_language).tolist():
        number = numbers.setdefault(declared_language(markup[element]), len(numbers))
        languages[element : markup.closers[element]] = number
    amounts = np.bincount(languages, sizes, len(numbers))
    if totals:
        for code in totals:
            numbers.setdefault(code, len(numbers))
        amounts = np.array([totals.get(code, 0) for code in numbers])
    main = numbers.get(_language(wanted)) if wanted else None
    if main is None or not amounts[main]:
        main = int(languages[next(iter(markup.named("text")), markup.root)])
        if amounts[main] < _LEAST_SHARE * amounts.sum():
            main = int(amounts.argmax())
        elif not main and not wanted:
            named = (markup.get(element, "ident") for element in markup.named("language"))
            main = numbers.get(_language(next(named, "")), 0)
    other: Flags = (languages != main) & (languages != 0)
    return other


def declared_language(tag: XMLTag) -> str:
    return _language(tag.attributes.get("xml:lang") or tag.attributes.get("lang", ""))


@cache
def _language(code: str) -> str:
    """One code for `de`, `de-AT`, `deu` and `ger`."""
    code = code.lower().replace("_", "-").partition("-")[0]
    if not re.fullmatch("[a-z]{3}", code):
        return code
    import langcodes

    return langcodes.standardize_tag(code)
