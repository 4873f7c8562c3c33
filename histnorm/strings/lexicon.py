"""Modern words with their probabilities, and a character model for those that are not listed."""

from collections.abc import Mapping, Sequence
from enum import IntFlag
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.ngrams import NgramModel
from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, ROOT, Trie
from histnorm.support.arrays import LARGEST, Floats, Ints, require, within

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

    def check(self) -> None:
        trie, costs, best_below, listings, _ = self
        require(costs.shape == best_below.shape == listings.shape == (trie.size,))
        require(costs[ROOT] == np.inf, within(best_below, -1, LARGEST), best_below <= costs)
        require(within(listings, 0, Listing.COMMON | Listing.CAPITALISED))

    @classmethod
    def build(cls, words: Sequence[str], probabilities: Floats, listings: Ints) -> Self:
        """A word that is given twice gets its higher probability and both its listings."""
        trie, nodes = Trie.build(Sequences.of(words))
        costs = np.full(trie.size, np.inf, np.float32)
        np.minimum.at(costs, nodes, -np.log(probabilities).astype(np.float32))
        best_below, parents = costs.copy(), trie.parents
        for level in reversed(list(trie.levels())):
            np.minimum.at(best_below, parents[level], best_below[level].copy())
        by_node = np.zeros(trie.size, np.uint8)
        np.bitwise_or.at(by_node, nodes, listings.astype(np.uint8))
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
        return cls.build(
            list(totals), share * weights / weights.sum(), np.array([*listings.values()])
        )

    def look_up(self, words: Sequences) -> tuple[Floats, Ints]:
        """Each word's cost as a listed word, and its `Listing`."""
        nodes = self.trie.find(words)
        nodes[nodes == MISSING] = ROOT  # the root is no word
        return self.costs[nodes].astype(float), self.listings[nodes]

    def listed_costs(self, words: Sequence[str]) -> Floats:
        return self.look_up(Sequences.of(words))[0]

    def unlisted_costs(self, words: Sequence[str]) -> Floats:
        """What the words cost by their letters."""
        return UNLISTED_COST + self.characters.score(Sequences.marked(words))


_BY_CAPITAL = Listing.COMMON.value, Listing.CAPITALISED.value


def listing_of(word: str) -> int:
    return _BY_CAPITAL[word[:1].isupper()]
