"""A language's built-in dictionary of lemmas: simplemma's, with the archaic inflections added."""

import functools
import re
from collections.abc import Iterator, Mapping
from operator import itemgetter

from histnorm.languages import word_lists
from histnorm.languages.facts import LanguageFacts, facts_of
from histnorm.languages.lexicons import INFLECTION_SHARE, builtin_lexicon
from histnorm.taggers.lemmas.dictionary import LemmaDictionary

# The odds that the dictionary's lemma is right, if it has a shape that the pattern names.
_ODDS = 30
# The frequency of a word that the frequency list lacks.
_RAREST = 1e-10
_BOUNDARY = re.compile(r"(?<=\w)[_#](?=\w)")


@functools.cache
def builtin_dictionary(lang: str) -> LemmaDictionary:
    return word_lists.cached(f"{lang}-lemmas", LemmaDictionary, lambda: _build(lang), lang)


def without_boundaries(form: str, lemma: str) -> str:
    """A lemma as it is written. Some corpora mark a compound's parts: `af_lopen`, `kirja#kauppa`.

    Such a lemma may lack the letters that link the parts, which are taken from the form.
    """
    if lemma.isalpha() or not _BOUNDARY.search(lemma) or _BOUNDARY.search(form):
        return lemma
    *parts, head = _BOUNDARY.split(lemma)
    joined, start = "".join(parts), form.lower().rfind(head[:3].lower())
    is_linked = start - len(joined) in (1, 2) and form[start - 1] in "sne-"
    is_linked &= not form[:start].endswith("ge")  # a participle, as in `afgelopen`
    return (form[:start].lower() if is_linked else joined) + head


def _build(lang: str) -> LemmaDictionary:
    facts, frequencies = facts_of(lang), word_lists.frequencies(lang)
    listed = word_lists.lemmas(lang).items()
    entries = {form: without_boundaries(form, lemma) for form, lemma in listed if form and lemma}
    stated = {form: lemma for lemma, forms in facts.lemmas.items() for form in forms.split()}
    stated |= {lemma: lemma for lemma in facts.lemmas if lemma.islower()}
    twins = {lemma.lower() for lemma in facts.lemmas if lemma.isupper()}  # `i` beside `I`
    entries = {form: lemma for form, lemma in entries.items() if lemma not in twins}
    entries |= {lemma: lemma for lemma in facts.lemmas}
    made = _archaic(facts, entries | stated, frequencies)
    for frequency, archaic, lemma in sorted(made, key=itemgetter(0), reverse=True):
        frequencies.setdefault(archaic.casefold(), INFLECTION_SHARE * frequency)
        if all(entries.get(each, lemma) == lemma for each in (archaic, archaic.lower())):
            stated.setdefault(archaic, lemma)  # the commonest modern form decides
    return LemmaDictionary.build(
        entries, frequencies, stated, facts.augments.split(), builtin_lexicon(lang)
    )


def _archaic(
    facts: LanguageFacts, entries: Mapping[str, str], frequencies: Mapping[str, float]
) -> Iterator[tuple[float, str, str]]:
    """Each archaic inflection with its lemma, after the frequency of the form it is made from.

    The dictionary may take that form for another word, as it takes `taking` for a noun. So a
    pattern can name the shapes of the lemma, and the commonest lemma of such a shape is preferred.
    """
    known = set(entries.values())

    def frequency(word: str) -> float:
        return frequencies.get(word.casefold(), _RAREST)

    for pattern, replacement, *shapes in facts.archaic_inflections:
        for match in filter(None, map(re.compile(pattern).fullmatch, entries)):
            if shapes and not match[0].islower():  # a noun that was made of a participle
                continue
            named, listed = list(map(match.expand, shapes)), entries[match[0]]
            if known.isdisjoint(named):
                named = [
                    each.replace(part, "", 1) for each in named for part in facts.augments.split()
                ]
            weights = {each: frequency(each) for each in named if each in known}
            weights[listed] = frequency(listed) * (_ODDS if listed in named else 1 / _ODDS)
            yield (
                frequency(match[0]),
                match.expand(replacement),
                max(weights, key=weights.__getitem__),
            )
