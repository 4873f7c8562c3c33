"""A language's lexicon: wordfreq's frequencies, with simplemma's forms, capitals and `ß`."""

import functools
from bisect import bisect, bisect_left
from collections.abc import Mapping

import numpy as np
import regex

from histnorm.languages import word_lists
from histnorm.strings.lexicon import Lexicon, listing_of

# A word that is frequent but in no dictionary may be a typo, foreign, or itself an old spelling.
_UNATTESTED_SHARE = 0.1
# A form too rare to have a frequency gets this share of its lemma's, within the bounds below.
_FORM_SHARE = 0.003
_RAREST, _COMMONEST = 0.02, 0.5  # times the least frequency in the list

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['-][\p{L}\p{M}]+)?")
_LONG_VOWEL_STEM = regex.compile(r"(.+ß)(?:e[nrst]?|ig)")
_DIPHTHONG = regex.compile(r"(?i)(?:ie|ei|[aeä]u)ß")
_MAJORITY = 3


@functools.cache
def builtin_lexicon(lang: str) -> Lexicon:
    return word_lists.cached(lang, Lexicon, lambda: _build(lang))


def _build(lang: str) -> Lexicon:
    frequencies, lemmas = word_lists.frequencies(lang), word_lists.lemmas(lang)
    forms = {form: lemma for form, lemma in lemmas.items() if form.isalpha()}
    for form in _outdated_sharp_s(forms):
        del forms[form]
    least = min(frequencies.values())
    own = np.array([frequencies.get(form.casefold(), 0.0) for form in forms])
    numbers: dict[str, int] = {}
    paradigms = np.array([numbers.setdefault(lemma, len(numbers)) for lemma in forms.values()], int)
    guessed = _FORM_SHARE * np.bincount(paradigms, own)[paradigms]
    own = np.where(own > 0, own, guessed.clip(_RAREST * least, _COMMONEST * least))
    words = [form.lower() for form in forms]
    attested = {word.casefold() for word in words if word.casefold() in frequencies}
    others = [word for word in frequencies if word not in attested and _WORD.fullmatch(word)]
    unattested_share = _UNATTESTED_SHARE if forms else 1
    return Lexicon.build(
        words + others,
        np.append(own, [unattested_share * frequencies[word] for word in others]),
        np.array([*map(listing_of, forms), *[0] * len(others)]),
    )


def _outdated_sharp_s(forms: Mapping[str, str]) -> set[str]:
    """Of German twins such as `daß` and `dass`, or `groß` and `gross`, the one not written today.

    `ß` is right after a long vowel, and that is where it stays before an ending: `große`. Where
    that misleads, as with the old dative `Schloße`, the dictionary's compounds outvote it.
    """
    sharp = [form for form in forms if "ß" in form]
    if not sharp:
        return set()
    long_stems = {match[1] for form in sharp if (match := _LONG_VOWEL_STEM.fullmatch(form))}
    forwards, backwards = (sorted({form.lower()[::step] for form in forms}) for step in (1, -1))

    def compounds(word: str) -> int:
        ends = (forwards, word.lower()), (backwards, word.lower()[::-1])
        return sum(bisect(each, end + "\uffff") - bisect_left(each, end) for each, end in ends)

    outdated = set()
    for form in sharp:
        if (twin := form.replace("ß", "ss")) in forms:
            is_long = form[: form.index("ß") + 1] in long_stems
            is_outvoted = form.endswith("ß") and compounds(twin) > _MAJORITY * compounds(form)
            if not _DIPHTHONG.search(form) and (is_outvoted or not is_long):
                outdated.add(form)
            elif forms[twin].casefold() == forms[form].casefold() or compounds(
                form
            ) > _MAJORITY * compounds(twin):
                outdated.add(twin)
    return outdated
