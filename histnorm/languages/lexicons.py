"""A language's lexicon: wordfreq's frequencies and simplemma's forms, vetted by a spell-checker."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
import regex

from histnorm.languages import vetting, word_lists
from histnorm.languages.facts import LanguageFacts, Rewritings, facts_of
from histnorm.strings.lexicon import Lexicon, Listing, listing_of

# A word that is frequent but in no dictionary may be a typo, foreign, or itself an old spelling.
# It keeps this share of its frequency.
_UNATTESTED_SHARE = 0.1
# A form too rare to have a frequency gets this share of its lemma's, within the bounds below.
_FORM_SHARE = 0.003
_RAREST, _COMMONEST = 0.02, 0.5  # times the least frequency in the list
# An archaic inflection has this share of the frequency of the word that it is made from.
INFLECTION_SHARE = 0.03
# The least probability of an archaic word. Old texts have them far more often than new ones.
_ARCHAIC = 2e-6
# Where nothing was counted, each form of a lemma with n forms has a probability of √n times this.
_UNCOUNTED = 2e-8

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['-][\p{L}\p{M}]+)?")

_Entry = tuple[str, float, int]
"""A lower-case word, its probability and its `Listing`."""


@functools.cache
def builtin_lexicon(lang: str) -> Lexicon:
    return word_lists.cached(lang, Lexicon, lambda: _build(lang), lang)


def _build(lang: str) -> Lexicon:
    facts, entries = facts_of(lang), list(_modern_entries(lang))
    entries += list(_inflected(entries, facts.archaic_inflections))
    archaic, common = set(facts.archaic_words.split()), Listing.COMMON.value
    entries += [(word, _ARCHAIC, common) for word in sorted(archaic)]
    words, probabilities, listings = zip(*entries)
    return Lexicon.build(words, np.array(probabilities), np.array(listings))


def _modern_entries(lang: str) -> Iterator[_Entry]:
    """The spell-checker has the last word on what it has seen, and simplemma on the rest."""
    frequencies, lemmas = word_lists.frequencies(lang), word_lists.lemmas(lang)
    forms = {form: lemma for form, lemma in lemmas.items() if form.isalpha()}
    outdated = _outdated(facts_of(lang), forms)
    verdicts = vetting.verdicts(lang, frequencies)
    for form in outdated:
        del forms[form]
    attested = set()
    for form, probability in zip(forms, _probabilities(lang, forms, frequencies)):
        listing, key = listing_of(form), form.casefold()
        if key in verdicts:
            verdict = vetting.listing(verdicts[key], form)
            if verdicts[key] and not verdict:  # `daß` or `gross`, whose frequency is its twin's
                continue
            listing = listing | verdict if verdict == Listing.COMMON else verdict
        if key in frequencies:
            attested.add(key)
        yield form.lower(), probability * (1 if listing else _UNATTESTED_SHARE), listing
    for word, frequency in frequencies.items():
        if word not in attested and _WORD.fullmatch(word):
            verdict = 0 if word in outdated else verdicts.get(word, 0)
            needs_sharp_s = verdict and not vetting.listing(verdict, word)
            spelt = vetting.with_sharp_s(word) if needs_sharp_s else word
            listing = vetting.listing(verdict, spelt)
            yield spelt, frequency * (1 if listing or not forms else _UNATTESTED_SHARE), listing


def _outdated(facts: LanguageFacts, forms: Mapping[str, str]) -> set[str]:
    """The forms that are old spellings of others, with their own inflections."""
    twins = set()
    for pattern, replacement in facts.outdated:
        compiled = re.compile(pattern)
        for form in filter(compiled.search, forms):
            if (twin := compiled.sub(replacement, form)) != form and forms.get(twin) == forms[form]:
                twins.add(form)
    spelt = zip(forms.items(), facts.without_abolished(list(forms)))
    return twins | {form for (form, lemma), new in spelt if lemma in twins or new != form}


def _probabilities(
    lang: str, forms: Mapping[str, str], frequencies: Mapping[str, float]
) -> list[float]:
    """Each form's frequency, or else a guess from the other forms of its lemma."""
    own = [frequencies.get(form.casefold(), 0.0) for form in forms]
    if lang not in word_lists.LANGUAGES:
        sizes = Counter(forms.values())
        return [known or _UNCOUNTED * sizes[of] ** 0.5 for known, of in zip(own, forms.values())]
    numbers: dict[str, int] = {}
    paradigms = np.array([numbers.setdefault(lemma, len(numbers)) for lemma in forms.values()], int)
    guessed, least = _FORM_SHARE * np.bincount(paradigms, own)[paradigms], min(frequencies.values())
    guesses = guessed.clip(_RAREST * least, _COMMONEST * least).tolist()
    return [known or guess for known, guess in zip(own, guesses)]


def _inflected(entries: list[_Entry], rewritings: Rewritings) -> Iterator[_Entry]:
    common = Listing.COMMON.value
    bases = {word: share for word, share, listing in entries if listing & common and rewritings}
    for pattern, replacement, *_ in rewritings:
        for match in filter(None, map(re.compile(pattern).fullmatch, bases)):
            yield match.expand(replacement), INFLECTION_SHARE * bases[match[0]], common
