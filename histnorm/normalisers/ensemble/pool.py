"""Pooling the candidates of memory, `smt` and `lev`, and describing each by numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import Levenshtein
import numpy as np

from histnorm.normalisers.levenshtein.search import Limits
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.smt.decoder import Beam
from histnorm.normalisers.smt.translator import Translator
from histnorm.normalisers.sources.memory import Memory
from histnorm.normalisers.sources.ranking import flatten, least, shares
from histnorm.strings.lexicon import Listing
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints, numbering
from histnorm.text.folding import fold

# What a backend is taken to charge, over its best, for a form that it did not propose.
_ABSENT = 12.0
# Forms that `smt` thinks this much dearer than its best are not worth describing.
_MARGIN = 8.0
# What a lexicon is taken to charge for a form that it lacks.
_UNLISTED = 22.0
_QUICK = Limits(states=400, added_edit_cost=7.0)
# The first guess at a form mixes its sightings with this many of what the searches say.
_DOUBT = 0.5
# Features are capped, lest one strange word sway the reranker: `smt`'s best cost for a letter,
# `lev`'s best cost, and how much dearer a form is than the word's cheapest.
_MOST_PER_LETTER, _MOST_LEV, _MOST_EXCESS = 5, 50, 20


class Pool(NamedTuple):
    """Rows of candidates, in the order of their words."""

    owners: Ints
    forms: list[str]
    features: Floats


class Members(NamedTuple):
    memory: Memory
    translator: Translator
    speller: Speller
    maturity: float
    """From 0 for a handful of pairs, when `lev` and its profile decide, to 1 for a corpus."""

    def tuned(self, weights: Floats, beam: Beam) -> "Members":
        """Spelling that is regular enough for a narrow beam needs less of `lev`'s search too."""
        limits = _QUICK if beam.size < Beam().size else Limits()
        speller = Speller(self.speller.profile, self.speller.lexicons, limits)
        return self._replace(translator=self.translator.tuned(weights, beam), speller=speller)

    def pool(self, words: Sequence[str]) -> Pool:
        lowered, folded = [word.lower() for word in words], list(map(fold, words))
        recalled = list(map(self.memory.recall, words))
        proposals = [
            (np.arange(len(words)), folded, np.zeros(len(words))),
            flatten(recalled),
            self.translator.forms(lowered, _MARGIN),
            flatten(self.speller.costs(lowered)),
        ]
        owners, forms, (staying, seen, smt, lev) = _merge(proposals)
        seen = np.where(np.isinf(seen), 0, seen)
        sightings = np.bincount(owners, seen)[owners]
        best_smt, best_lev = (least(len(words), owners, costs)[owners] for costs in (smt, lev))
        smt, lev = (
            np.minimum(costs - best, _ABSENT) for costs, best in ((smt, best_smt), (lev, best_lev))
        )
        smt_share = self.maturity / 2
        guess = shares(len(words), owners, smt_share * smt + (1 - smt_share) * lev)
        of_form = self._describe(forms, owners)
        is_unchanged = staying == 0
        lengths = np.fromiter(map(len, folded), int)[owners]
        distances = map(Levenshtein.distance, forms, map(folded.__getitem__, owners.tolist()))
        columns = [-np.log((seen + _DOUBT * guess) / (sightings + _DOUBT)), -np.log(guess)]
        columns += [np.log1p(seen), seen > 0, seen / np.maximum(sightings, 1)]
        columns += [np.log1p(sightings), sightings > 0]
        columns += [
            smt,
            smt == _ABSENT,
            np.exp(-smt),
            np.minimum(best_smt / (lengths + 1), _MOST_PER_LETTER),
        ]
        columns += [lev, lev == _ABSENT, np.exp(-lev), np.clip(best_lev, 0, _MOST_LEV)]
        columns += [is_unchanged, np.fromiter(distances, int), lengths]
        columns += [np.fromiter(map(len, forms), int) - lengths]
        columns += [np.array([word[:1].isupper() for word in words])[owners]]
        features = np.column_stack([*columns, of_form, of_form[is_unchanged, :4][owners]])
        return Pool(owners, forms, features.astype(np.float32))

    def _describe(self, forms: list[str], owners: Ints) -> Floats:
        """How modern each form is, by the lexicons and the character models."""
        sequences, marked = Sequences.of(forms), Sequences.marked(forms)
        general, *others = self.translator.lexicons
        costs, listings = general.look_up(sequences)
        own = np.min([lexicon.look_up(sequences)[0] for lexicon in others or [general]], axis=0)
        costs, own = np.minimum(costs, _UNLISTED), np.minimum(own, _UNLISTED)
        models = self.translator.modern, self.translator.tables.target
        compared = [costs, own, *(model.score(marked) for model in models)]
        columns = [costs, own, listings > 0, listings == Listing.CAPITALISED.value]
        columns += [costs < _UNLISTED, own < _UNLISTED]
        for each in compared:
            columns.append(
                np.minimum(each - least(owners[-1] + 1, owners, each)[owners], _MOST_EXCESS)
            )
        return np.column_stack(columns)


Proposals = tuple[Ints, list[str], Floats]


def _merge(proposals: list[Proposals]) -> tuple[Ints, list[str], list[Floats]]:
    """The distinct candidates, and each member's value for them, which is infinite for none."""
    numbers = numbering()
    keys = [
        owners << 32 | np.fromiter(map(numbers.__getitem__, forms), int, len(forms))
        for owners, forms, _ in proposals
    ]
    distinct, firsts = np.unique(np.concatenate(keys), return_index=True)
    order = np.lexsort((firsts, distinct >> 32))  # a word's rows must not depend on other words
    columns = []
    for own_keys, (_, _, values) in zip(keys, proposals):
        column = np.full(len(distinct), np.inf)
        np.minimum.at(column, distinct.searchsorted(own_keys), values)
        columns.append(column[order])
    spellings = list(numbers)
    return (
        distinct[order] >> 32,
        [spellings[n] for n in (distinct[order] & 0xFFFFFFFF).tolist()],
        columns,
    )
