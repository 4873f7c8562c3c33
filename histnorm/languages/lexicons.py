"""A language's lexicon: wordfreq's frequencies and simplemma's forms, vetted by a spell-checker."""

import functools
import re
from collections.abc import Collection, Mapping
from itertools import compress, repeat
from operator import ne
from typing import NamedTuple

import numpy as np
import regex

from histnorm.languages import vetting, word_lists
from histnorm.languages.facts import LanguageFacts, Rewritings, facts_of
from histnorm.strings.lexicon import Lexicon, Listing, listing_of
from histnorm.support.arrays import Floats, numbered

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


class _Entries(NamedTuple):
    """Lower-case words, each with its probability and its `Listing`."""

    words: list[str]
    probabilities: list[float]
    listings: list[int]

    def add(self, word: str, probability: float, listing: int = Listing.COMMON.value) -> None:
        self.words.append(word)
        self.probabilities.append(probability)
        self.listings.append(listing)


@functools.cache
def builtin_lexicon(lang: str) -> Lexicon:
    return word_lists.cached(lang, Lexicon, lambda: _build(lang), lang)


def _build(lang: str) -> Lexicon:
    facts, entries = facts_of(lang), _modern_entries(lang)
    for word, probability in _inflected(entries, facts.archaic_inflections):
        entries.add(word, probability)
    for word in sorted(set(facts.archaic_words.split())):
        entries.add(word, _ARCHAIC)
    return Lexicon.build(entries.words, np.array(entries.probabilities), np.array(entries.listings))


def _modern_entries(lang: str) -> _Entries:
    """The spell-checker has the last word on what it has seen, and simplemma on the rest."""
    frequencies, lemmas = word_lists.frequencies(lang), word_lists.lemmas(lang)
    verdicts = vetting.verdicts(lang, frequencies)
    alphabetic = list(filter(str.isalpha, lemmas))
    lemma_of = dict(zip(alphabetic, map(lemmas.__getitem__, alphabetic)))
    outdated = _outdated(facts_of(lang), lemma_of)
    for form in outdated:
        del lemma_of[form]
    forms = list(lemma_of)
    counted = np.fromiter(map(frequencies.get, map(str.casefold, forms), repeat(0.0)), float)
    probabilities = _probabilities(lang, lemma_of.values(), counted, frequencies).tolist()
    listings, is_kept, attested = list(map(listing_of, forms)), [True] * len(forms), set()
    for at in np.flatnonzero(counted).tolist():
        if (key := forms[at].casefold()) in verdicts:
            verdict = vetting.listing(verdicts[key], forms[at])
            listings[at] = listings[at] | verdict if verdict == Listing.COMMON else verdict
            probabilities[at] *= 1 if verdict else _UNATTESTED_SHARE
            if verdicts[key] and not verdict:  # `daß` or `gross`, whose frequency is its twin's
                is_kept[at] = False
                continue
        attested.add(key)
    entries = _Entries(
        list(map(str.lower, compress(forms, is_kept))),
        list(compress(probabilities, is_kept)),
        list(compress(listings, is_kept)),
    )
    for word, frequency in frequencies.items():
        if word not in attested and (word.isalpha() or _WORD.fullmatch(word)):
            verdict = 0 if word in outdated else verdicts.get(word, 0)
            needs_sharp_s = verdict and not vetting.listing(verdict, word)
            spelt = vetting.with_sharp_s(word) if needs_sharp_s else word
            listing = vetting.listing(verdict, spelt)
            share = 1 if listing or not forms else _UNATTESTED_SHARE
            entries.add(spelt, frequency * share, listing)
    return entries


def _outdated(facts: LanguageFacts, forms: Mapping[str, str]) -> set[str]:
    """The forms that are old spellings of others, with their own inflections."""
    twins = set()
    for pattern, replacement in facts.outdated:
        compiled = re.compile(pattern)
        for form in filter(compiled.search, forms):
            if (twin := compiled.sub(replacement, form)) != form and forms.get(twin) == forms[form]:
                twins.add(form)
    inflections = compress(forms, map(twins.__contains__, forms.values()))
    with_abolished = compress(forms, map(ne, forms, facts.without_abolished(list(forms))))
    return twins.union(inflections, with_abolished)


def _probabilities(
    lang: str, lemmas: Collection[str], counted: Floats, frequencies: Mapping[str, float]
) -> Floats:
    """Each form's frequency if it was `counted`, or else a guess from its lemma's other forms."""
    paradigms = numbered(lemmas)[1]
    if lang in word_lists.LANGUAGES:
        least = min(frequencies.values())
        guesses = _FORM_SHARE * np.bincount(paradigms, counted)
        guesses = guesses.clip(_RAREST * least, _COMMONEST * least)
    else:
        guesses = _UNCOUNTED * np.bincount(paradigms) ** 0.5
    return np.where(counted, counted, guesses[paradigms])


def _inflected(entries: _Entries, rewritings: Rewritings) -> list[tuple[str, float]]:
    """The archaic forms of the common words, with their probabilities."""
    if not rewritings:
        return []
    fits_any = re.compile("|".join(pattern for pattern, *_ in rewritings)).fullmatch
    fitting = compress(zip(*entries), map(fits_any, entries.words))
    common, forms = Listing.COMMON.value, []
    bases = {word: probability for word, probability, listing in fitting if listing & common}
    for pattern, replacement, *_ in rewritings:
        whole = re.compile(f"^(?:{pattern})$")
        forms += [
            (whole.sub(replacement, word), INFLECTION_SHARE * bases[word])
            for word in filter(whole.match, bases)
        ]
    return forms
