"""The lemmas that a modern form may have, with features that name no language, letter or word."""

from collections.abc import Sequence
from enum import IntEnum
from operator import eq
from typing import NamedTuple

import numpy as np

from histnorm.strings.lexicon import Listing
from histnorm.strings.reranker import PRIOR, Features
from histnorm.strings.trie import ROOT
from histnorm.support.arrays import Flags, Floats, Ints
from histnorm.taggers.lemmas.dictionary import IDENTITY, LemmaDictionary, LetterCase

# A rule is tried if it is this likely. To give a lemma that the dictionary lacks, it needs more.
_LEAST_RULE, _LEAST_NEW_RULE = 0.015, 0.05
# Added to a probability before its logarithm is taken.
_FLOOR = 0.001
# The fewest letters that follow an augment, and that a form shares with a new lemma.
_SHORTEST_STEM = 3
_LOWER, _CAPITAL = 0, 1


class Route(IntEnum):
    """How a lemma was first reached."""

    ITSELF = 0
    ENTRY = 1
    RULE = 2
    AUGMENT = 3
    """By an entry or a rule, for the form without its augment."""


class LemmaCandidates(NamedTuple):
    """A row for each lemma of each form, in the order of the forms."""

    owners: Ints
    lemmas: list[str]
    nodes: Ints
    routes: Ints
    rule_probabilities: Floats
    stated: Flags
    """Whether the language's own data gives this lemma. Modern treebanks cannot weigh that."""


def candidates(
    dictionary: LemmaDictionary, forms: Sequence[str], capitals: Flags, openers: Flags
) -> tuple[LemmaCandidates, Features]:
    """The lower-case `forms` had `capitals`, which say nothing in those that are `openers`."""
    found = _find(dictionary, forms)
    return found, _features(dictionary, found, capitals[found.owners], openers[found.owners])


def _find(dictionary: LemmaDictionary, forms: Sequence[str]) -> LemmaCandidates:
    """Each form's first candidate is the form itself."""
    stems, stem_owners = list(forms), list(range(len(forms)))
    for augment in dictionary.augments:
        for owner, form in enumerate(forms):
            if augment in form[:-_SHORTEST_STEM]:
                stems.append(form.replace(augment, "", 1))
                stem_owners.append(owner)
    stem_nodes = dictionary.find(stems)
    entered, listed = _entries(dictionary, stem_nodes, len(forms))
    ruled, derived, likely = _derived(dictionary, stems)

    rows, lemmas = (
        np.concatenate([np.arange(len(forms)), entered, ruled]),
        [*forms, *listed, *derived],
    )
    owners, nodes = np.take(stem_owners, rows), dictionary.find(lemmas)
    routes = np.repeat(list(Route)[:3], [len(forms), len(listed), len(derived)])
    routes[rows >= len(forms)] = Route.AUGMENT
    likely = np.append(np.zeros(len(rows) - len(likely)), likely)
    is_stated = (dictionary.stated[stem_nodes[rows]] == nodes) & (nodes != ROOT)
    is_stated &= (routes != Route.AUGMENT) | ~dictionary.has(nodes[owners])

    is_itself = np.fromiter(map(eq, lemmas, map(forms.__getitem__, owners.tolist())), bool)
    is_known = dictionary.casings[nodes] > 0
    is_new = (routes == Route.RULE) & (likely >= _LEAST_NEW_RULE)
    is_new &= ~is_known & ~is_itself
    new = zip(np.flatnonzero(is_new).tolist(), rows[is_new].tolist())
    is_new[is_new] = [lemmas[at].startswith(stems[row][:_SHORTEST_STEM]) for at, row in new]
    kept = np.flatnonzero(is_itself | is_known | is_new)
    # A lemma may be reached in several ways, unless it is a new one.
    ids = np.select(
        [is_itself, is_known], [ROOT, nodes], dictionary.trie.size + np.arange(len(rows))
    )
    _, firsts, merged = np.unique((owners << 32 | ids)[kept], True, True)
    at, best = kept[firsts], np.zeros(len(firsts))
    np.maximum.at(best, merged, likely[kept])
    spelt = list(map(lemmas.__getitem__, at.tolist()))
    stated = np.bincount(merged, is_stated[kept]) > 0
    return LemmaCandidates(owners[at], spelt, nodes[at], routes[at], best, stated)


def _entries(dictionary: LemmaDictionary, nodes: Ints, whole: int) -> tuple[Ints, list[str]]:
    """The lemmas that are listed for some forms, and for those lemmas in turn, by form.

    The first `whole` forms are candidates already, and so are not listed as their own lemmas.
    """
    listed = dictionary.listed[nodes]
    listed = np.hstack([listed, dictionary.listed[listed, _LOWER]])
    listed[:, 2:][listed[:, 2:] == listed[:, :2]] = ROOT
    listed[:whole][listed[:whole] == nodes[:whole, None]] = ROOT
    rows, columns = np.nonzero(listed != ROOT)
    return rows, dictionary.trie.spell(listed[rows, columns]).strings()


def _derived(dictionary: LemmaDictionary, forms: Sequence[str]) -> tuple[Ints, list[str], Floats]:
    """What the likeliest rules make of the forms, by form, with the rules' probabilities."""
    rules, probabilities = dictionary.endings.likeliest(forms)
    ends_in_letter = np.array([form[-1].isalpha() for form in forms])
    rows, columns = np.nonzero((probabilities.T * ends_in_letter).T >= _LEAST_RULE)
    tried = zip(
        map(forms.__getitem__, rows.tolist()),
        map(dictionary.rules.__getitem__, rules[rows, columns].tolist()),
    )
    lemmas = [
        form.removesuffix(old) + new if form.endswith(old) else "" for form, (old, new) in tried
    ]
    apply = np.fromiter(map(bool, lemmas), bool, len(lemmas))
    return rows[apply], list(filter(None, lemmas)), probabilities[rows, columns][apply]


def _features(
    dictionary: LemmaDictionary, found: LemmaCandidates, capitals: Flags, openers: Flags
) -> Features:
    owners, lemmas, own, routes, likely, _ = found
    firsts, lengths = owners.searchsorted(owners), np.fromiter(map(len, lemmas), np.int64)
    form, casings = own[firsts], dictionary.casings[own]
    entries, onward = dictionary.listed[form], dictionary.listed[own]
    is_listed = (own == entries.T) & (own != ROOT)
    is_known = casings & LetterCase.LOWER.value > 0, casings > LetterCase.LOWER.value
    has_capital = capitals & ~openers
    case = np.where(has_capital, Listing.CAPITALISED, Listing.COMMON)
    inflected = dictionary.inflected_frequencies[own].astype(np.float32)
    return {
        PRIOR: -np.log(likely + _FLOOR) / 2,
        "unchanged": routes == Route.ITSELF,
        "entry": routes == Route.ENTRY,
        "without augment": routes == Route.AUGMENT,
        "capital": has_capital,
        "opener": openers,
        "listed": is_listed.any(axis=0),
        "listed in its case": np.where(has_capital, *is_listed[::-1]),
        "listed in the other case": np.where(has_capital, *is_listed),
        "known": casings > 0,
        "known in its case": np.where(has_capital, *is_known[::-1]),
        "known in the other case": np.where(has_capital, *is_known),
        "lemma has another": ((onward != ROOT) & (onward != own[:, None])).any(axis=1),
        "lemma is its own": (own == onward.T).any(axis=0) & (own != ROOT),
        "lemma's ending": np.log(dictionary.endings.probability(lemmas, IDENTITY) + _FLOOR),
        "lemma's frequency": dictionary.frequencies[own],
        "other forms' frequency": inflected,
        "against the form's other forms": inflected - inflected[firsts],
        "forms": np.log1p(dictionary.sizes[own], dtype=np.float32),
        "form's forms": np.log1p(dictionary.sizes[form], dtype=np.float32),
        "length change": (lengths - lengths[firsts]).clip(-5, 5),
        "form's length": np.log(lengths[firsts]),
        "lemma is a word": dictionary.listings[own] & Listing.COMMON.value > 0,
        "lemma is a word in its case": dictionary.listings[own] & case > 0,
        "form is a word in a case that the lemma lacks": (
            (dictionary.listings[form] & case > 0) & (casings > 0) & (casings & case == 0)
        ),
        "form is a word": dictionary.listings[form] & Listing.COMMON.value > 0,
        "form is a name": dictionary.listings[form] & Listing.CAPITALISED.value > 0,
        "form's frequency": dictionary.frequencies[form],
        "form in lower case": entries[:, _LOWER] != ROOT,
        "form with a capital": entries[:, _CAPITAL] != ROOT,
        "form has another": ((entries != ROOT) & (entries != form[:, None])).any(axis=1),
    }
