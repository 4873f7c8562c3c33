"""A word's options in a period: its forms, with all that is known of them out of context."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import compress, pairwise
from operator import eq, itemgetter, ne
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.levenshtein.built_in.forms import MOST_EDITS, WIDE, FormFinder, Forms
from histnorm.normalisers.levenshtein.built_in.homographs import NO_MEMBER, HomographSets
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.ranking import least
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats, Ints, lengths_of, offsets_of
from histnorm.support.memo import Memo
from histnorm.text.case import Shape, shape
from histnorm.text.folding import linewise, plain, unaccented
from histnorm.text.guards import is_guarded

UNLISTED = 24.0
"""The `listed_cost` of a form that is in no lexicon."""

# In nats, and only to start the ranking off: the most that a listed respelling's edits cost, what a
# form costs on top if the word's entry lacks it, the cost of `OTHER`, and the cap on `prior`.
_WRITTEN_COST, _OVERRULED, _OTHER_COST, _FARTHEST = 1.0, 4.0, 5.0, 12.0
# The most nats by which a word shows a text to be old. A strange word must not do so alone, and a
# word of today's dictionary may be just what it seems.
_GREATEST_GAIN, _GREATEST_WORD_GAIN = 7.0, 2.0
# The share of its gain that a word has. A capital may mark a name, and capitals often lack accents.
_CASE_WEIGHTS = {Shape.LOWER: 1.0, Shape.TITLE: 0.7, Shape.UPPER: 0.3}
# A typo costs this much, so an edit that costs as much shows nothing.
_TYPO_COST = 7.0


class Role(IntEnum):
    UNCHANGED = 0
    CHANGE = 1
    OTHER = 2
    """Stands for all the forms that were not found. Without it, a lone guess would be certain."""


ROW = np.dtype(
    [
        ("hash", np.int64),  # of the form, with ss for ß
        ("prior", np.float32),  # the noisy channel's cost, less that of the word's best form
        ("edit_cost", np.float32),
        ("word_cost", np.float32),  # as a listed word, as a compound, or by its letters
        ("listed_cost", np.float32),
        ("letters_cost", np.float32),
        ("gain", np.float32),  # the word's evidence that a text is old, whatever its case
        ("edits", np.int16, MOST_EDITS),
        ("homograph", np.int16),  # a member of `HomographSets`
        ("role", np.uint8),
        ("length", np.uint8),
        ("is_word", bool),  # and not a guarded token
        ("has_capital", bool),  # of the word, not of the form
        ("common", bool),
        ("capitalised", bool),
        ("written", bool),  # in the word's entry in the word list
        ("written_first", bool),
        ("known", bool),  # common, capitalised or written
        ("same_letters", bool),  # as the word, but for interchangeable ones
        ("same_unaccented", bool),
        ("same_ending", bool),
    ],
    align=True,
)
Rows = NDArray[Any]
_Packed = tuple[bytes, tuple[str, ...]]


class WordOptions(NamedTuple):
    """A `ROW` for each form of some words. A word's first is the word unchanged."""

    rows: Rows
    starts: Ints
    forms: Sequence[tuple[str, ...]]
    """Each word's lower-case forms, row by row. `OTHER` comes last, and has none."""

    @property
    def lists(self) -> Sequences:
        """The numbers of each word's rows."""
        return Sequences(np.arange(len(self.rows)), self.starts)

    @property
    def unchanged(self) -> Rows:
        return self.rows.take(self.starts[:-1])


class OptionFinder:
    """Gives composed words their options, and works them out once for each."""

    def __init__(
        self,
        period: Period,
        facts: LanguageFacts,
        lexicons: Sequence[Lexicon],
        limits: Limits = WIDE,
    ) -> None:
        self.period, self._facts, self._lexicons = period, facts, lexicons
        self._forms = FormFinder(period, facts, lexicons, limits)
        self._homographs = HomographSets(facts.homographs)
        by_key = Memo(self._find)
        self._memo = Memo(lambda words: by_key(list(map(_caseless, words))))

    def __call__(self, words: Sequence[str]) -> WordOptions:
        found = self._memo(words)
        packed = list(map(itemgetter(0), found))
        sizes = lengths_of(packed) // ROW.itemsize
        rows = np.frombuffer(bytearray().join(packed), ROW)
        rows["has_capital"] = np.strings.isupper(np.array(words, "U1")).repeat(sizes)
        return WordOptions(rows, offsets_of(sizes), list(map(itemgetter(1), found)))

    def gains(self, words: list[str]) -> Floats:
        """Each word's evidence that a text is of this period, in nats.

        A dictionary's word has none unless the word list has it too, so it needs no search.
        """
        lowered, _, unchanged = self._spellings(words)
        sequences = Sequences.of(unchanged)
        is_open = ~np.any([each.look_up(sequences)[1] for each in self._lexicons], axis=0)
        is_open |= np.fromiter(map(self.period.words.__contains__, unchanged), bool, len(words))
        sought, gains = list(compress(words, is_open)), np.zeros(len(words))
        gains[is_open] = self(sought).unchanged["gain"] * [_CASE_WEIGHTS[shape(w)] for w in sought]
        is_reshaped = np.fromiter(map(ne, unchanged, lowered), bool, len(words))
        return gains.clip(min=_GREATEST_WORD_GAIN * is_reshaped)

    def _spellings(self, words: list[str]) -> tuple[list[str], list[str], list[str]]:
        """The words in lower case, as `FormFinder` wants them spelt, and unchanged."""
        lowered = [word.lower().replace("’", "'") for word in words]
        searched = ["" if is_guarded(word) else lower for word, lower in zip(words, lowered)]
        spelt = self._facts.without_abolished(searched)
        return lowered, spelt, [plain(new or old) for new, old in zip(spelt, lowered)]

    def _find(self, words: list[str]) -> list[_Packed]:
        _, spelt, unchanged = self._spellings(words)
        found = self._forms(spelt, unchanged)
        rows = self._describe(found, unchanged)
        rows["is_word"] = np.fromiter(map(bool, spelt), bool, len(words))[found.owners]
        has_entry = self._mark_written(rows, found, unchanged)
        rows["prior"] = _priors(rows, found.owners, has_entry)
        rows["gain"] = _gains(rows, found.owners, has_entry)[found.owners]
        return self._by_word(rows, found)

    def _describe(self, found: Forms, unchanged: list[str]) -> Rows:
        owners, forms, edits, edit_costs, word_costs, listed_costs, letters_costs, listings = found
        rows, is_change = np.zeros(len(forms), ROW), np.append(False, np.diff(owners) == 0)
        rows["hash"] = Sequences.of([form.replace("ß", "ss") for form in forms]).hashes()
        rows["role"], rows["edits"], rows["edit_cost"] = is_change, edits, edit_costs * is_change
        rows["word_cost"], rows["listed_cost"] = word_costs, listed_costs.clip(max=UNLISTED)
        rows["letters_cost"] = letters_costs
        rows["length"] = lengths_of(forms).clip(max=255)
        rows["common"] = listings & Listing.COMMON.value
        rows["capitalised"] = listings & Listing.CAPITALISED.value
        changes = np.flatnonzero(is_change)
        news = [forms[at] for at in changes.tolist()]
        olds = [unchanged[owner] for owner in owners[changes].tolist()]
        for name, key in ("same_letters", self._facts.letter_key), ("same_unaccented", unaccented):
            rows[name][changes] = list(map(eq, linewise(key, olds), linewise(key, news)))
        rows["same_ending"][changes] = [old[-1:] == new[-1:] for old, new in zip(olds, news)]
        return rows

    def _mark_written(self, rows: Rows, found: Forms, unchanged: list[str]) -> Flags:
        """Returns which words have an entry in the word list."""
        entries = [self.period.words.get(word, ()) for word in unchanged]
        has_entry = np.fromiter(map(bool, entries), bool, len(entries))
        listed = np.flatnonzero(has_entry[found.owners])
        pairs = [(found.forms[at], entries[found.owners[at]]) for at in listed.tolist()]
        rows["written"][listed] = [form in entry for form, entry in pairs]
        rows["written_first"][listed] = [form == entry[0] for form, entry in pairs]
        rows["known"] = rows["common"] | rows["capitalised"] | rows["written"]
        return has_entry

    def _by_word(self, rows: Rows, found: Forms) -> list[_Packed]:
        """A word gets an `OTHER` row too, unless it is known and has no alternative."""
        sizes = np.bincount(found.owners)
        edges = offsets_of(sizes)
        forms = [tuple(found.forms[start:end]) for start, end in pairwise(edges.tolist())]
        rows["homograph"] = self._homographs.members(forms, edges)
        others = rows.take(edges[:-1])
        is_open = others["is_word"] & ((sizes > 1) | ~others["known"])
        others["role"], others["prior"], others["homograph"] = Role.OTHER, _OTHER_COST, NO_MEMBER
        opaque = f"V{ROW.itemsize}"  # copied far more quickly than field by field
        packed = np.insert(rows.view(opaque), edges[1:][is_open], others.view(opaque)[is_open])
        content, ends = packed.tobytes(), (offsets_of(sizes + is_open) * ROW.itemsize).tolist()
        return list(zip((content[start:end] for start, end in pairwise(ends)), forms))


def _caseless(word: str) -> str:
    """All cases of a word have the same options, except that `DI` is a numeral and `di` is not."""
    lower = word.lower()
    return word if lower == word or is_guarded(lower) != is_guarded(word) else lower


def _priors(rows: Rows, owners: Ints, has_entry: Flags) -> Floats:
    """A written form is never far behind the unchanged word, however rare the lexicon finds it."""
    is_written = rows["written"]
    costs = rows["word_cost"] + rows["edit_cost"].clip(
        max=np.where(is_written, _WRITTEN_COST, np.inf)
    )
    costs += _OVERRULED * (has_entry[owners] & ~is_written)
    bounds = costs[rows["role"] == Role.UNCHANGED][owners] + _OVERRULED
    costs = np.where(is_written, np.minimum(costs, bounds), costs)
    priors: Floats = costs - least(len(has_entry), owners, costs)[owners]
    return priors.clip(max=_FARTHEST)


def _gains(rows: Rows, owners: Ints, has_entry: Flags) -> Floats:
    """Each word's log(Σ P(form, word) / P(word unchanged)), over its known forms."""
    own = rows[rows["role"] == Role.UNCHANGED]
    typo_odds = np.where(rows["written"], np.inf, _TYPO_COST - rows["edit_cost"])
    odds = np.exp(np.minimum(own["prior"][owners] - rows["prior"], typo_odds))
    odds *= (rows["role"] == Role.CHANGE) & rows["known"]
    caps = np.where(
        own["known"], _GREATEST_WORD_GAIN * (has_entry & ~own["written"]), _GREATEST_GAIN
    )
    return np.log1p(np.bincount(owners, odds)).clip(max=caps)
