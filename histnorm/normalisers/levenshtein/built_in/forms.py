"""Finding the forms that a word may have in a period: by its edits, and in its word list."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import Any, NamedTuple, Self

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.levenshtein.search import Limits, Matches
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING
from histnorm.support.arrays import Flags, Floats, Ints

MOST_EDITS, NO_EDIT = 3, -1

WIDE = Limits(width=6, margin=6.0, states=2500, heuristic_weight=1.0)
"""A wider search than a trained model's, since the ranking may overrule the costs."""

# The edit cost of a listed form that the search has not found.
_UNEXPLAINED = 12.0
# A word stays if it costs no more than this in the user's lexicon, as all do in a short list. The
# rare words of a long frequency list are only evidence.
_VOUCHED = 10.0


class Forms(NamedTuple):
    """Columns with an entry for each form of some words."""

    owners: Ints
    forms: list[str]
    edits: Ints
    """The kinds of the first `MOST_EDITS` edits."""
    edit_costs: Floats
    word_costs: Floats
    """As a listed word, as a compound, or by its letters."""
    listed_costs: Floats
    letters_costs: Floats
    """0 where a dictionary has the form."""
    listings: Ints

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        owners, forms, *others = zip(*parts)
        return cls(np.concatenate(owners), list(chain(*forms)), *map(np.concatenate, others))

    def take(self, at: Ints) -> "Forms":
        owners, forms, *others = self
        chosen = list(map(forms.__getitem__, at.tolist()))
        columns: list[Any] = [column[at] for column in others]
        return Forms(owners[at], chosen, *columns)


class FormFinder:
    def __init__(
        self, period: Period, facts: LanguageFacts, lexicons: Sequence[Lexicon], limits: Limits
    ) -> None:
        self._written, self._lexicons = period.words, lexicons
        self._speller = Speller(period.profile, lexicons, limits)
        fixed = facts.archaic_words, facts.elisions, facts.enclitics
        self._unsearched = {*period.profile.keep, *" ".join(fixed).split()}

    def __call__(self, spelt: Sequence[str], unchanged: list[str]) -> Forms:
        """Each word's forms, the unchanged one first.

        `spelt` has the words with their `ſ`, and an empty string for a guarded token. A single
        letter, or a word that is to be kept, changes only by the word list.
        """
        own = self._described(np.arange(len(unchanged)), unchanged, 0.0)
        is_open = np.ones(len(unchanged), bool)
        for lexicon in self._lexicons[1:]:
            is_open &= lexicon.listed_costs(unchanged) > _VOUCHED
        words = list(compress(enumerate(unchanged), is_open))
        sought = [at for at, word in words if len(spelt[at]) > 1 and word not in self._unsearched]
        matches = self._speller.search([spelt[at] for at in sought], own.word_costs[sought])
        owners = [at for at, word in words for _ in self._written.get(word, ())]
        listed = [form for at in dict.fromkeys(owners) for form in self._written[unchanged[at]]]
        parts = [own, self._listed(np.array(owners, int), listed)]
        for hits in matches:
            searched, is_own = np.array(sought, int)[hits.owners], hits.paths.lengths == 0
            np.minimum.at(own.word_costs, searched[is_own], hits.word_costs[is_own])  # a compound
            parts.append(self._changes(searched, hits, np.flatnonzero(~is_own)))
        return _distinct(Forms.join(parts))

    def _described(self, owners: Ints, forms: list[str], edit_costs: float | Floats) -> Forms:
        sequences = Sequences.of(forms)
        found = list(zip(*(lexicon.look_up(sequences) for lexicon in self._lexicons)))
        listed_costs, listings = np.min(found[0], axis=0), np.bitwise_or.reduce(found[1])
        unknown, letters_costs = np.flatnonzero(listings == 0), np.zeros(len(forms))
        letters_costs[unknown] = self._lexicons[0].unlisted_costs(
            [forms[at] for at in unknown.tolist()]
        )
        return Forms(
            owners,
            forms,
            np.full((len(forms), MOST_EDITS), NO_EDIT),
            np.broadcast_to(edit_costs, len(forms)),
            np.where(np.isinf(listed_costs), letters_costs, listed_costs),
            listed_costs,
            letters_costs,
            listings,
        )

    def _listed(self, owners: Ints, forms: list[str]) -> Forms:
        """A form of several words, such as `a los`, is as likely as its longest."""
        longest = [max(form.split(), key=len) for form in forms]
        return self._described(owners, longest, _UNEXPLAINED)._replace(forms=forms)

    def _changes(self, words: Ints, hits: Matches, at: Ints) -> Forms:
        """An edit may lead to a listed old spelling, which is replaced, or to no possible word."""
        forms, paths = hits.forms.take(at).strings(), hits.paths.take(at)
        entries = map(self._written.get, forms)
        forms = [
            entry[0] if entry and form not in entry else form for form, entry in zip(forms, entries)
        ]
        found = self._described(words[at], forms, hits.edit_costs[at])
        np.minimum(found.word_costs, hits.word_costs[at], out=found.word_costs)
        for step in range(MOST_EDITS):
            has = paths.lengths > step
            used = paths.symbols[paths.offsets[:-1][has] + step]
            found.edits[has, step] = self._speller.table.kinds[used]
        is_kept = found.listings > 0
        is_kept[~is_kept] = self._can_be_words(list(compress(forms, ~is_kept)))
        return found.take(np.flatnonzero(is_kept))

    def _can_be_words(self, forms: list[str]) -> Flags:
        """Whether every three letters of a form stand together in some word of the dictionary."""
        marked = Sequences.marked(forms)
        owners, ends = marked.owners, marked.offsets[1:]
        starts = np.flatnonzero(np.arange(len(owners)) + 3 <= ends[owners])
        nodes = self._lexicons[0].characters.trie.find(marked.slices(starts, starts + 3))
        possible: Flags = np.bincount(owners[starts], nodes == MISSING, len(forms)) == 0
        return possible


def _distinct(found: Forms) -> Forms:
    """The cheapest way to each form. The first entries are the unchanged words, in their order."""
    owners, hashes = found.owners, Sequences.of(found.forms).hashes()
    costs, is_change = found.edit_costs + found.word_costs, hashes != hashes[owners]
    is_detour = ~is_change & (found.edits[:, 0] != NO_EDIT)
    order = np.lexsort((costs, is_detour, hashes, is_change, owners))
    is_best = np.append(True, (np.diff(owners[order]) != 0) | (np.diff(hashes[order]) != 0))
    return found.take(order[is_best])
