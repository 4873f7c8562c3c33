"""Finding the forms that a word may have in a period: by its edits, and in its word list."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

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

# A wider search than a trained model's, since the ranking may overrule the costs.
_LIMITS = Limits(width=6, margin=6.0, states=2500, heuristic_weight=1.0)
# The edit cost of a listed form that the search has not found.
_UNEXPLAINED = 12.0


class Forms(NamedTuple):
    """Columns with an entry for each form of some words."""

    owners: Ints
    forms: list[str]
    edit_costs: Floats
    word_costs: Floats
    edits: Ints
    """The kinds of the first `MOST_EDITS` edits."""

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        owners, forms, *others = zip(*parts)
        edit_costs, word_costs, edits = map(np.concatenate, others)
        return cls(np.concatenate(owners), list(chain(*forms)), edit_costs, word_costs, edits)

    def take(self, at: Ints) -> "Forms":
        owners, forms, edit_costs, word_costs, edits = self
        chosen = list(map(forms.__getitem__, at.tolist()))
        return Forms(owners[at], chosen, edit_costs[at], word_costs[at], edits[at])


class FormFinder:
    def __init__(self, period: Period, facts: LanguageFacts, lexicons: Sequence[Lexicon]) -> None:
        self._written, self._lexicons = period.words, lexicons
        self._speller = Speller(period.profile._replace(keep=()), lexicons, _LIMITS)
        fixed = facts.archaic_words, facts.elisions, facts.enclitics
        self._unsearched = {*period.profile.keep, *" ".join(fixed).split()}

    def __call__(self, spelt: Sequence[str], unchanged: list[str]) -> Forms:
        """Word by word, the unchanged form first. `spelt` has `ſ`, and is empty for what is no word.

        A single letter, or a word that is to be kept, changes only by the word list.
        """
        sought = [
            at
            for at, word in enumerate(unchanged)
            if len(spelt[at]) > 1 and word not in self._unsearched
        ]
        matches = self._speller.matches([spelt[at] for at in sought])[1]
        owners = [at for at, word in enumerate(unchanged) for _ in self._written.get(word, ())]
        listed = [form for at in dict.fromkeys(owners) for form in self._written[unchanged[at]]]
        parts = [
            self._given(np.arange(len(unchanged)), unchanged, 0.0),
            self._given(np.array(owners, int), listed, _UNEXPLAINED),
            *(self._searched(np.array(sought, int), hits) for hits in matches),
        ]
        return _distinct(Forms.join(parts))

    def look_up(self, forms: Sequence[str]) -> tuple[Floats, Ints]:
        """Each form's least cost as a listed word, and all its listings."""
        sequences = Sequences.of(forms)
        costs, listings = zip(*(lexicon.look_up(sequences) for lexicon in self._lexicons))
        return np.min(costs, axis=0), np.bitwise_or.reduce(listings)

    def _given(self, owners: Ints, forms: list[str], edit_cost: float) -> Forms:
        costs = self.look_up(forms)[0]
        unlisted = np.flatnonzero(np.isinf(costs))
        costs[unlisted] = self._lexicons[0].unlisted_costs([forms[at] for at in unlisted.tolist()])
        edits = np.full((len(forms), MOST_EDITS), NO_EDIT)
        return Forms(owners, forms, np.full(len(forms), edit_cost), costs, edits)

    def _searched(self, words: Ints, hits: Matches) -> Forms:
        """A form that no dictionary has may be a listed old spelling, or no possible word."""
        edits, paths, forms = (
            np.full((len(hits.owners), MOST_EDITS), NO_EDIT),
            hits.paths,
            hits.forms.strings(),
        )
        for step in range(MOST_EDITS):
            has = paths.lengths > step
            used = paths.symbols[paths.offsets[:-1][has] + step]
            edits[has, step] = self._speller.table.kinds[used]
        doubtful = np.flatnonzero((self.look_up(forms)[1] == 0) & (paths.lengths > 0)).tolist()
        for at in doubtful:
            forms[at] = self._written.get(forms[at], forms[at : at + 1])[0]
        is_kept = np.ones(len(forms), bool)
        is_kept[doubtful] = self._can_be_words([forms[at] for at in doubtful])
        found = Forms(words[hits.owners], forms, hits.edit_costs, hits.word_costs, edits)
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
