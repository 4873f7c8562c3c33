"""Modern words with their probabilities, and a character model for those that are not listed."""

from collections.abc import Mapping, Sequence
from enum import IntFlag
from typing import Any, NamedTuple, Self

import numpy as np

from histnorm.arrays import Floats, Ints
from histnorm.strings.ngrams import NgramModel
from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, Trie

# What an unlisted word costs on top of its letters. Lower leaves more unknown words alone.
UNLISTED_COST = 5.0

# The character model: longer or larger knows more morphemes, but makes a bigger model file.
_ORDER = 6
_MODELLED_WORDS = 100_000


class Listing(IntFlag):
    """How a dictionary has a word. One that only a frequency list has is neither."""

    COMMON = 1
    CAPITALISED = 2


class Lexicon(NamedTuple):
    """A trie of lower-case words. Costs are negative natural logs, and infinite for no word."""

    trie: Trie
    costs: Floats
    best_below: Floats
    """The cost of the likeliest word that begins with the node's prefix."""
    listings: Ints
    characters: NgramModel

    @classmethod
    def build(cls, words: Sequence[str], probabilities: Floats, listings: Ints) -> Self:
        sequences = Sequences.of(words)
        trie, nodes = Trie.build(sequences)
        costs = np.full(trie.size, np.inf, np.float32)
        costs[nodes] = -np.log(probabilities)
        best_below, parents = costs.copy(), trie.parents
        for level in reversed(list(trie.levels())):
            np.minimum.at(best_below, parents[level], best_below[level].copy())
        by_node = np.zeros(trie.size, np.uint8)
        by_node[nodes] = listings
        modelled = np.lexsort((-probabilities, listings == 0))[:_MODELLED_WORDS]
        characters = NgramModel.of(Sequences.marked([words[row] for row in modelled]), _ORDER)
        return cls(trie, costs, best_below, by_node, characters)

    @classmethod
    def of(cls, counts: Mapping[str, float], share: float = 1.0) -> Self:
        """From counts of cased words, which together get `share` of the probability."""
        totals: dict[str, float] = {}
        listings: dict[str, int] = {}
        for word, count in counts.items():
            key = word.lower()
            totals[key] = totals.get(key, 0) + count
            listings[key] = listings.get(key, 0) | listing_of(word)
        weights = np.array(list(totals.values()), float)
        weights = np.maximum(weights, weights[weights > 0].min(initial=1.0))
        return cls.build(list(totals), share * weights / weights.sum(), np.array([*listings.values()]))

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Self:
        trie, characters = Trie(**state["trie"]), NgramModel.restore(state["characters"])
        return cls(**state | {"trie": trie, "characters": characters})

    @property
    def is_empty(self) -> bool:
        return self.trie.size == 1

    def look_up(self, words: Sequences) -> tuple[Floats, Ints]:
        """Each word's cost as a listed word, and its `Listing`."""
        nodes = self.trie.find(words)
        nodes[nodes == MISSING] = 0  # the root is no word
        return self.costs[nodes].astype(float), self.listings[nodes]

    def word_costs(self, words: Sequence[str]) -> Floats:
        """Each word's cost, by its letters if it is not listed."""
        costs, _ = self.look_up(Sequences.of(words))
        unlisted = np.flatnonzero(np.isinf(costs))
        letters = self.characters.score(Sequences.marked([words[row] for row in unlisted.tolist()]))
        costs[unlisted] = UNLISTED_COST + letters
        return costs


def listing_of(word: str) -> int:
    return Listing.CAPITALISED.value if word[:1].isupper() else Listing.COMMON.value
