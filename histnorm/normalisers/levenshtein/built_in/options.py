"""The forms that a word may have in a period, with all that is known of them out of context."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.levenshtein.built_in.homographs import HomographSets
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.sources.ranking import least
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences, offsets_of
from histnorm.strings.trie import MISSING
from histnorm.support.arrays import Flags, Floats, Ints
from histnorm.support.memo import Memo
from histnorm.text.folding import plain
from histnorm.text.guards import is_guarded

# A wider search than a trained model's, since the ranking may overrule the costs.
_LIMITS = Limits(width=5, margin=5.0)
# In nats: the most that a listed respelling's edits cost, and what it adds to the cost of leaving
# the word alone. Both only start the ranking off.
_WRITTEN_COST, _OVERRULED = 1.0, 4.0
# Costs are capped at these, for a form in no lexicon and for a form against the word's best.
UNLISTED, _FARTHEST = 24.0, 12.0
_OTHER_COST = 5.0
# The most nats that a word shows a text to be old by: a strange word must not do so alone, and a
# word of today's dictionary may be just what it seems.
_GREATEST_GAIN, _GREATEST_WORD_GAIN = 7.0, 2.0
MOST_EDITS, NO_EDIT = 3, -1

_ACCENTS = re.compile("[\u0300-\u036f]")


class Role(IntEnum):
    UNCHANGED = 0
    CHANGE = 1
    OTHER = 2
    """Stands for all the forms that were not found. Without it, a lone guess would be certain."""


_COSTS = "prior edit_cost word_cost listed_cost letters_cost gain".split()
_FLAGS = "is_word common capitalised written written_first same_letters same_unaccented same_ending"
ROW = np.dtype(
    [("hash", np.int64), *((name, np.float32) for name in _COSTS)]
    + [("edits", np.int16, MOST_EDITS), ("homograph", np.int16)]
    + [(name, np.uint8) for name in ("role", "length", *_FLAGS.split())],
    align=True,
)
"""One form of a word. `prior` is the noisy channel's cost, less that of the word's best form.

`edits` are the kinds of the first few edits. `gain` is the word's evidence that a text is old.
"""
Rows = NDArray[Any]


class Options(NamedTuple):
    """The forms of some words. Each word's first row is the word unchanged."""

    rows: Rows
    starts: Ints
    forms: Sequence[tuple[str, ...]]
    """Each word's lower-case forms, row by row. `OTHER` comes last, and has none."""

    @property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.forms)), np.diff(self.starts))

    @property
    def unchanged(self) -> Rows:
        return self.rows[self.starts[:-1]]


class _Found(NamedTuple):
    """Columns with an entry for each way of getting a form."""

    owners: Ints
    forms: list[str]
    edit_costs: Floats
    word_costs: Floats
    edits: Ints

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        owners, forms, *others = zip(*parts)
        edit_costs, word_costs, edits = map(np.concatenate, others)
        joined = [form for each in forms for form in each]
        return cls(np.concatenate(owners), joined, edit_costs, word_costs, edits)

    def take(self, at: Ints) -> "_Found":
        forms = list(map(self.forms.__getitem__, at.tolist()))
        return _Found(
            self.owners[at], forms, self.edit_costs[at], self.word_costs[at], self.edits[at]
        )


class OptionFinder:
    """Finds forms by a period's edits and in its word list, once for each composed word."""

    def __init__(self, period: Period, facts: LanguageFacts, lexicons: Sequence[Lexicon]) -> None:
        self.period, self._facts, self._lexicons = period, facts, lexicons
        self._speller = Speller(period.profile._replace(keep=()), lexicons, _LIMITS)
        self._homographs = HomographSets(facts.homographs)
        fixed = facts.archaic_words, facts.elisions, facts.enclitics
        self._unsearched = {*period.profile.keep, *" ".join(fixed).split(), *period.words}
        self._memo = Memo(self._find)

    def __call__(self, words: Sequence[str]) -> Options:
        rows, forms = zip(*self._memo(words)) if words else ((), ())
        sizes = np.fromiter(map(len, rows), int, len(rows)) // ROW.itemsize
        return Options(np.frombuffer(b"".join(rows), ROW), offsets_of(sizes), forms)

    def _find(self, words: list[str]) -> list[tuple[bytes, tuple[str, ...]]]:
        lowered = [word.lower().replace("’", "'") for word in words]
        is_word = np.array([not is_guarded(word) for word in words])
        spelt = self._facts.without_abolished(
            [old * ok for old, ok in zip(lowered, is_word.tolist())]
        )
        unchanged = [plain(new or old) for new, old in zip(spelt, lowered)]
        found = self._distinct(self._all_forms(spelt, unchanged))
        rows = self._describe(found, unchanged)
        is_first = rows["role"] == Role.UNCHANGED
        rows["is_word"] = is_word[found.owners]
        rows["gain"][is_first] = self._gains(rows, found.owners, words, lowered, spelt)
        return self._by_word(rows, found.owners, found.forms)

    def _all_forms(self, spelt: list[str], unchanged: list[str]) -> _Found:
        """First each word unchanged. A single letter changes only by the word list."""
        count, unsearched = len(spelt), self._unsearched
        sought = np.array(
            [
                at
                for at, word in enumerate(unchanged)
                if len(spelt[at]) > 1 and word not in unsearched
            ],
            int,
        )
        parts = [self._given(np.arange(count), unchanged, 0.0)]
        for hits in self._speller.matches([spelt[at] for at in sought.tolist()])[1]:
            edits, paths = np.full((len(hits.owners), MOST_EDITS), NO_EDIT), hits.paths
            for step in range(MOST_EDITS):
                has = paths.lengths > step
                used = paths.symbols[paths.offsets[:-1][has] + step]
                edits[has, step] = self._speller.table.kinds[used]
            forms = hits.forms.strings()
            parts.append(
                _Found(sought[hits.owners], forms, hits.edit_costs, hits.word_costs, edits)
            )
        written = self.period.words
        listed = [(at, form) for at, word in enumerate(unchanged) for form in written.get(word, ())]
        owners = np.array([at for at, _ in listed], int)
        parts.append(self._given(owners, [form for _, form in listed], _WRITTEN_COST))
        return _Found.join(parts)

    def _given(self, owners: Ints, forms: list[str], edit_cost: float) -> _Found:
        costs = self._look_up(forms)[0]
        unlisted = np.flatnonzero(np.isinf(costs))
        costs[unlisted] = self._lexicons[0].unlisted_costs([forms[at] for at in unlisted.tolist()])
        edits = np.full((len(forms), MOST_EDITS), NO_EDIT)
        return _Found(owners, forms, np.full(len(forms), edit_cost), costs, edits)

    def _distinct(self, found: _Found) -> _Found:
        """The best way to each form that can be a word, word by word with the unchanged one first."""
        owners, written = found.owners, self.period.words
        count = int(owners.max()) + 1
        changes = count + np.flatnonzero(self._look_up(found.forms[count:])[1] == 0)
        for at in changes.tolist():  # an edit may lead to a listed old spelling
            found.forms[at] = written.get(found.forms[at], found.forms[at : at + 1])[0]
        hashes = Sequences.of(found.forms).hashes()
        is_change = hashes != hashes[owners]
        order = np.lexsort((found.edit_costs + found.word_costs, hashes, is_change, owners))
        is_best = np.append(True, (np.diff(owners[order]) != 0) | (np.diff(hashes[order]) != 0))
        is_kept = np.ones(len(owners), bool)
        searched = changes[is_change[changes] & (found.edits[changes, 0] != NO_EDIT)]
        is_kept[searched] = self._can_be_words([found.forms[at] for at in searched.tolist()])
        return found.take(order[is_best & is_kept[order]])

    def _can_be_words(self, forms: list[str]) -> Flags:
        """Whether every three letters of a form stand together in some word of the dictionary."""
        marked = Sequences.marked(forms)
        starts = np.flatnonzero(
            np.arange(len(marked.symbols)) + 3 <= marked.offsets[1:][marked.owners]
        )
        nodes = self._lexicons[0].characters.trie.find(marked.slices(starts, starts + 3))
        possible: Flags = np.bincount(marked.owners[starts], nodes == MISSING, len(forms)) == 0
        return possible

    def _describe(self, found: _Found, unchanged: list[str]) -> Rows:
        owners, forms = found.owners, found.forms
        rows = np.zeros(len(forms), ROW)
        is_change = np.append(False, np.diff(owners) == 0)
        listed_costs, listings = self._look_up(forms)
        rows["hash"], rows["role"] = Sequences.of(forms).hashes(), is_change
        rows["edits"], rows["edit_cost"] = found.edits, found.edit_costs * is_change
        rows["word_cost"], rows["listed_cost"] = found.word_costs, listed_costs.clip(max=UNLISTED)
        rows["letters_cost"] = self._lexicons[0].unlisted_costs(forms)
        rows["length"] = np.fromiter(map(len, forms), int, len(forms)).clip(max=255)
        rows["common"] = listings & Listing.COMMON.value
        rows["capitalised"] = (listings & Listing.CAPITALISED.value) > 0
        changes = np.flatnonzero(is_change)
        news = [forms[at] for at in changes.tolist()]
        olds = [unchanged[owner] for owner in owners[changes].tolist()]
        for name, key in [("same_letters", self._letters), ("same_unaccented", unaccented)]:
            rows[name][changes] = list(map(str.__eq__, key(olds), key(news)))
        rows["same_ending"][changes] = [old[-1:] == new[-1:] for old, new in zip(olds, news)]
        entries = [self.period.words.get(word) for word in unchanged]
        has_entry = np.fromiter(map(bool, entries), bool, len(entries))[owners]
        for at in np.flatnonzero(has_entry).tolist():
            entry = entries[owners[at]] or ()
            rows["written"][at], rows["written_first"][at] = (
                forms[at] in entry,
                forms[at] == entry[0],
            )
        is_overruled = has_entry & (rows["written"] == 0)
        totals = rows["edit_cost"] + rows["word_cost"] + _OVERRULED * is_overruled
        is_stated = is_change & (rows["written"] > 0)  # however rare the lexicon finds it
        totals[is_stated] = np.minimum(totals, totals[~is_change][owners] + _OVERRULED)[is_stated]
        rows["prior"] = (totals - least(len(unchanged), owners, totals)[owners]).clip(max=_FARTHEST)
        return rows

    def _gains(
        self, rows: Rows, owners: Ints, words: list[str], lowered: list[str], spelt: list[str]
    ) -> Floats:
        """log(Σ P(form, word) / P(word unchanged)), over the forms that a dictionary has.

        `ß` for `ss` is no evidence, since texts had it until 1996. An abolished letter is certain.
        """
        own = rows[rows["role"] == Role.UNCHANGED]
        counts = (rows["role"] == Role.CHANGE) & (
            rows["common"] | rows["capitalised"] | rows["written"] > 0
        )
        odds = np.bincount(owners, counts * np.exp(own["prior"][owners] - rows["prior"]), len(own))
        is_overruled = (np.bincount(owners, rows["written"]) > 0) & (own["written"] == 0)
        is_listed = own["common"] | own["capitalised"] | own["written"] > 0
        gains = np.log1p(odds).clip(
            max=np.where(is_listed, _GREATEST_WORD_GAIN * is_overruled, _GREATEST_GAIN)
        )
        gains *= [0 if "ß" in word else 1 if word.islower() else 0.5 for word in words]
        is_shaped = [bool(new) and plain(new) != old for new, old in zip(spelt, lowered)]
        return np.where(is_shaped, np.maximum(gains, _GREATEST_WORD_GAIN), gains)

    def _by_word(
        self, rows: Rows, owners: Ints, forms: list[str]
    ) -> list[tuple[bytes, tuple[str, ...]]]:
        """A word gets an `OTHER` row too, unless it is in the dictionary and has no alternative."""
        sizes = np.bincount(owners)
        edges = offsets_of(sizes)
        by_word = [tuple(forms[start:end]) for start, end in pairwise(edges.tolist())]
        rows["homograph"] = self._homographs.members(by_word, edges)
        others = rows[edges[:-1]]
        is_known = others["common"] | others["capitalised"] | others["written"] > 0
        is_open = (others["is_word"] > 0) & ((sizes > 1) | ~is_known)
        others["role"], others["prior"], others["homograph"] = Role.OTHER, _OTHER_COST, -1
        packed = np.insert(rows, edges[1:][is_open], others[is_open]).tobytes()
        ends = (offsets_of(sizes + is_open) * ROW.itemsize).tolist()
        return list(zip((packed[start:end] for start, end in pairwise(ends)), by_word))

    def _look_up(self, forms: list[str]) -> tuple[Floats, Ints]:
        sequences = Sequences.of(forms)
        costs, listings = zip(*(lexicon.look_up(sequences) for lexicon in self._lexicons))
        return np.min(costs, axis=0), np.bitwise_or.reduce(listings)

    def _letters(self, words: list[str]) -> list[str]:
        return self._facts.letter_key("\n".join(words)).split("\n")[: len(words)]


def unaccented(words: list[str]) -> list[str]:
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", "\n".join(words)))
    return text.split("\n")[: len(words)]
