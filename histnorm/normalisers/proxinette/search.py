"""The respellings of a word that have the lowest weighted edit distance."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from histnorm.normalisers.proxinette.alternations import GAP, Alternations
from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, Trie
from histnorm.support.arrays import Floats, Ints
from histnorm.support.compiled import inner, kernel

# Targets kept for each word. More finds little that the contexts would prefer.
CANDIDATES = 30
# An edit's cost is multiplied by this if one letter follows it, since it may be in an ending.
_IN_ENDING = 1.5


class Respellings(NamedTuple):
    """Pairs of a word and a target, by their numbers. They are sorted by word, and then by cost."""

    sources: Ints
    targets: Ints
    costs: Floats


@dataclass
class Targets:
    """Words to search among, numbered in the order in which they are given."""

    words: Sequence[str]
    alternations: Alternations

    def search(
        self, words: Sequence[str], budgets: float | Floats, limits: Ints | None = None
    ) -> Respellings:
        """For each word, the targets within its budget whose numbers are below its limit."""
        found = np.full((len(words), CANDIDATES), MISSING, np.int32)
        costs = np.empty(found.shape, np.float32)
        costs.T[:] = budgets
        limits = np.full(len(words), len(self.words)) if limits is None else limits
        encoded, depth = self.alternations.encode(words), len(list(self._index.trie.levels())) + 1
        length, letters = encoded.lengths.max(initial=0), self.alternations.costs.shape[-1]
        work = _Buffers(
            writing=np.zeros((letters, length), np.float32),
            inserting=np.zeros((letters, length), np.float32),
            rows=np.zeros((depth, length), np.float32),
            pending=np.zeros((depth, 2), np.int64),
        )
        _search(self._index, self.alternations.costs, encoded, limits, work, found, costs)
        kept = found != MISSING
        return Respellings(kept.nonzero()[0], found[kept], costs[kept].astype(float))

    @cached_property
    def _index(self) -> "_TargetTrie":
        trie, ends = Trie.build(self.alternations.encode(self.words))
        first, parents = np.full(trie.size, len(self.words)), trie.parents
        first[ends] = np.arange(len(self.words))
        for level in reversed(list(trie.levels())):
            np.minimum.at(first, parents[level], first[level].copy())
        return _TargetTrie(trie, first)


class _TargetTrie(NamedTuple):
    trie: Trie
    first: Ints
    """For each node, the lowest number of a word below it."""


class _Buffers(NamedTuple):
    writing: Floats
    """By letter and place in the word, the cost of writing that letter there. `GAP` deletes."""
    inserting: Floats
    """The same for inserting the letter after the place."""
    rows: Floats
    pending: Ints
    """For each depth, the range of nodes that are yet to be visited."""


@kernel
def _search(
    index: _TargetTrie,
    edit_costs: Floats,
    words: Sequences,
    limits: Ints,
    work: _Buffers,
    found: Ints,
    costs: Floats,
) -> None:
    for number in range(len(limits)):
        word = words.symbols[words.offsets[number] : words.offsets[number + 1]]
        _tabulate_costs(word, edit_costs, work)
        _descend(index, word[:-1], limits[number], work, found[number], costs[number])


@inner
def _tabulate_costs(word: Ints, costs: Floats, work: _Buffers) -> None:
    other = costs.shape[-1] - 1
    for place in range(len(word) - 1):
        left, old, right = word[max(place - 1, 0)], word[place], word[place + 1]
        left, old, right = min(left, other), min(old, other), min(right, other)
        following = len(word) - 2 - place
        for new in range(other + 1):
            writing = costs[0, left, old, new] + costs[1, right, old, new]
            inserting = costs[0, old, GAP, new] + costs[1, right, GAP, new]
            work.writing[new, place] = writing * (_IN_ENDING if following == 1 else 1)
            work.inserting[new, place] = inserting * (_IN_ENDING if following == 1 else 1)


@inner
def _descend(
    index: _TargetTrie, word: Ints, limit: int, work: _Buffers, found: Ints, costs: Floats
) -> None:
    """Walk the trie depth first. `rows[d, i]` is the cost of writing i letters as the node's d:

    min(rows[d−1, i−1] + writing, rows[d−1, i] + inserting, rows[d, i−1] + deleting)
    """
    (labels, first_child), (writing, inserting, rows, pending) = index.trie, work
    rows[0, 0] = 0
    for i in range(1, len(word)):
        rows[0, i] = rows[0, i - 1] + writing[GAP, i]
    depth = 0
    pending[0, 0], pending[0, 1] = first_child[1], first_child[2]
    while depth >= 0:
        node = pending[depth, 0]
        if node == pending[depth, 1]:
            depth -= 1
            continue
        pending[depth, 0] += 1
        if index.first[node] >= limit:
            continue
        if first_child[node] == first_child[node + 1]:
            _keep(index.first[node], rows[depth, len(word) - 1], found, costs)
            continue
        label, letter = labels[node], min(labels[node], len(writing) - 1)
        least = cost = rows[depth + 1, 0] = rows[depth, 0] + inserting[letter, 0]
        for i in range(1, len(word)):
            written = rows[depth, i - 1] + writing[letter, i] * np.float32(word[i] != label)
            cost = min(cost + writing[GAP, i], min(written, rows[depth, i] + inserting[letter, i]))
            rows[depth + 1, i], least = cost, min(least, cost)
        if least < costs[-1]:
            depth += 1
            pending[depth, 0], pending[depth, 1] = first_child[node], first_child[node + 1]


@inner
def _keep(target: int, cost: float, found: Ints, costs: Floats) -> None:
    place = len(costs) - 1
    if cost < costs[place]:
        while place and cost < costs[place - 1]:
            found[place], costs[place] = found[place - 1], costs[place - 1]
            place -= 1
        found[place], costs[place] = target, cost
