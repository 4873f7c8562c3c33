"""A batch as a confusion network: a row of slots, each with weighted alternative spellings.

A token has one slot, but `zuthun → zu tun` has two, and the second of two joined tokens has none.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from histnorm.support.arrays import Floats, Ints, offsets_of
from histnorm.taggers.hmm.lexicon import TagLexicon, key_of
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser

# The original spelling's weight is this plus 1 − Σ P(candidate).
_ORIGINAL = 0.05
# Candidates that are weighed for one token. More are slower, and hardly ever right.
_MOST_CANDIDATES = 8
# So many of the commonest words are taken for function words.
_FUNCTION_WORDS = 150


@dataclass
class ConfusionNetwork:
    """Mixture `i` is `forms[offsets[i]:offsets[i + 1]]` with their `weights`, the best first."""

    forms: list[str]
    weights: Floats
    offsets: Ints
    mixtures: Ints
    """The mixture in each slot."""
    starts: Ints
    """The first slot of each token, and then the number of slots."""
    heads: Ints
    """The slot from which each token takes its tag."""

    @classmethod
    def of(cls, batch: Batch, lexicon: TagLexicon) -> Self:
        types, tokens = np.arange(len(batch.types) + 1), np.arange(len(batch) + 1)
        if not batch.has_forms:
            forms = batch.types.copy()
            return cls(forms, np.ones(len(forms)), types, batch.type_ids, tokens, tokens[:-1])
        forms, weights, offsets, mixtures = _mix(batch)
        slots = cls(forms, weights, offsets, mixtures, tokens, tokens[:-1])
        slots._divide_and_join(lexicon)
        return slots

    def _divide_and_join(self, lexicon: TagLexicon) -> None:
        """A form of several words is weighed by its head. If it is the best, the rest get slots."""
        chosen = self.offsets[self.mixtures]
        sizes, heads = np.ones(len(self.forms), np.int64), np.zeros(len(self.forms), np.int64)
        split, divided = Tokeniser().split, dict[int, list[str]]()
        for index, form in [(i, form) for i, form in enumerate(self.forms) if not form.isalpha()]:
            words = [word for word in split(form)[1::2] if word[0].isalnum()]
            if not form:
                sizes[index] = self.weights[index] = 0
            elif len(words) > 1 and key_of(form) not in lexicon.ids:
                sizes[index], heads[index] = len(words), _head(words, lexicon)
                divided[index], self.forms[index] = words, words[heads[index]]
        lengths = sizes[chosen]
        lengths[0] = max(lengths[0], 1)
        self.starts, self.mixtures = offsets_of(lengths), np.repeat(self.mixtures, lengths)
        self.heads = np.maximum.accumulate((self.starts[:-1] + heads[chosen]) * (lengths > 0))

        others = [
            (slot, word)
            for token in np.flatnonzero(lengths > 1).tolist()
            for slot, word in enumerate(divided[chosen[token]], self.starts[token])
            if slot != self.heads[token]
        ]
        added = np.arange(len(others))
        self.mixtures[[slot for slot, _ in others]] = len(self.offsets) - 1 + added
        self.offsets = np.append(self.offsets, len(self.forms) + 1 + added)
        self.weights = np.append(self.weights, np.ones(len(others)))
        self.forms += [word for _, word in others]


def _mix(batch: Batch) -> tuple[list[str], Floats, Ints, Ints]:
    """One mixture for each distinct word and reading: its candidates, and then the word itself."""
    readings, examples, mixtures = batch.distinct_readings(batch.type_ids)
    words = map(batch.words.__getitem__, examples.tolist())
    rows = [(*reading[:_MOST_CANDIDATES], (word, 0.0)) for reading, word in zip(readings, words)]
    flat: list[Any] = list(chain.from_iterable(chain.from_iterable(rows)))
    forms, weights = flat[::2], np.fmax(flat[1::2], 0.0)
    offsets = offsets_of(np.fromiter(map(len, rows), np.int64))
    left = np.maximum(1 - np.add.reduceat(weights, offsets[:-1]), 0)
    weights[offsets[1:] - 1] = _ORIGINAL + left
    return forms, weights, offsets, mixtures


def _head(words: list[str], lexicon: TagLexicon) -> int:
    """The first word that is not a function word, as in `zu tun`, or else the first: `in dem`."""
    ranks = [lexicon.ids.get(key_of(word), _FUNCTION_WORDS) for word in words]
    return next((at for at, rank in enumerate(ranks) if rank >= _FUNCTION_WORDS), 0)
