"""Trigram models of modern text: one of words, and one of word endings."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.ensemble.hands import places
from histnorm.normalisers.ensemble.slots import Choices, endings
from histnorm.strings.ngrams import NgramModel, advance
from histnorm.strings.symbols import END_SYMBOL, Sequences
from histnorm.strings.trie import ROOT
from histnorm.support.arrays import Floats, Ints, ascending, require
from histnorm.support.compiled import kernel

_ORDER = 3
# Words that the model of endings keeps whole: about the function words.
_FUNCTION_WORDS = 200


class WordModel(NamedTuple):
    """A word's symbol is the place of its hash in `keys`, or else that of its ending's hash."""

    keys: Ints
    ngrams: NgramModel

    def check(self) -> None:
        require(ascending(self.keys))

    @classmethod
    def both(cls, text: Sequence[str]) -> tuple[Self, Self]:
        """The two models of a text of lower-case words."""
        words = Sequences.of(text or [""])
        hashes, ends = words.hashes(), ~endings(words, 2)
        distinct, counts = np.unique(hashes, return_counts=True)
        commonest = distinct[np.argsort(-counts, kind="stable")[:_FUNCTION_WORDS]]
        return cls._of(hashes), cls._of(np.where(np.isin(hashes, commonest), hashes, ends))

    @classmethod
    def _of(cls, hashes: Ints) -> Self:
        keys, numbers = np.unique(hashes, return_inverse=True)
        symbols = (END_SYMBOL + 1 + numbers).astype(np.int32)
        return cls(keys, NgramModel.of(Sequences(symbols, np.array([0, len(symbols)])), _ORDER))

    def costs(self, choices: Choices) -> dict[str, Floats]:
        """For each choice: its cost alone, after the words before it, and that of the next two."""
        used = choices.slots["confidence"] > 0
        symbols = np.zeros(used.shape, np.int32)
        whole = self._symbols(choices.slots["form"][used])
        ending = self._symbols(~choices.slots["ending"][used])
        symbols[used] = np.where(whole > 0, whole, ending)
        found = np.empty((len(choices.tokens), 3))
        _score(self.ngrams, choices, symbols, found)
        return dict(zip(["alone", "after previous", "next two"], found.T))

    def _symbols(self, hashes: Ints) -> Ints:
        found = places(self.keys, hashes)
        return np.where(found < len(self.keys), END_SYMBOL + 1 + found, 0)


@kernel
def _score(model: NgramModel, choices: Choices, symbols: Ints, found: Floats) -> None:
    types, before = choices.types, ROOT
    for row in range(len(found)):
        token = choices.tokens[row]
        if not choices.ranks[row]:
            before = ROOT
            for earlier in range(max(choices.firsts[row], token - _ORDER + 1), token):
                before = advance(model, before, symbols[types[earlier], 0])[0]
        symbol = symbols[types[token], choices.ranks[row]]
        found[row, 0] = advance(model, ROOT, symbol)[1]
        state, found[row, 1] = advance(model, before, symbol)
        found[row, 2] = 0.0
        for later in range(token + 1, min(choices.lasts[row] + 1, token + _ORDER)):
            state, cost = advance(model, state, symbols[types[later], 0])
            found[row, 2] += cost
