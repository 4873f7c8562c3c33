"""A trie in two flat arrays. It holds lexicons, edits, phrases and n-grams."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Ints, ascending, require, within
from histnorm.support.compiled import inner, kernel

ROOT, MISSING = 0, -1


class Trie(NamedTuple):
    """Nodes are numbered level by level, and a node's children in the order of their labels.

    The children of `node` are the nodes from `first_child[node]` up to `first_child[node + 1]`.
    """

    labels: Ints
    first_child: Ints

    def check(self) -> None:
        """Children come after their parent, so every walk ends, and siblings are sorted."""
        labels, first_child = self
        require(labels.ndim == 1, labels.dtype == first_child.dtype == np.int32)
        require(len(first_child) == self.size + 1, ascending(first_child))
        require(first_child[0] == 1, first_child[-1] == self.size)
        require(first_child[:-1] > np.arange(self.size, dtype=np.int32))
        is_in_order = np.append(labels[1:] > labels[:-1], True)
        is_in_order[first_child - 1] = True
        require(is_in_order, labels[0] == MISSING, within(labels[1:], 0, np.inf))

    @classmethod
    def build(cls, sequences: Sequences) -> tuple[Self, Ints]:
        """The trie of the sequences, and the node at which each of them ends."""
        return cls.of_slices(sequences.symbols, sequences.offsets[:-1], sequences.lengths)

    @classmethod
    def of_slices(cls, symbols: Ints, starts: Ints, lengths: Ints) -> tuple[Self, Ints]:
        """Like `build`, for stretches of `symbols` that may overlap."""
        nodes = np.zeros(len(starts), np.int64)
        keys, size = [np.zeros(0, np.int64)], 1
        active = np.arange(len(starts))
        while len(active := active[lengths[active] >= len(keys)]):
            level = nodes[active] << 32 | symbols[starts[active] + len(keys) - 1]
            order = np.argsort(level, kind="stable")  # already sorted by parent, so this is quick
            active, level = active[order], level[order]
            is_new = np.append(True, level[1:] != level[:-1])
            nodes[active] = size + np.cumsum(is_new) - 1
            keys.append(level[is_new])
            size += len(keys[-1])
        edges = np.concatenate(keys)
        first_child = 1 + np.searchsorted(edges >> 32, np.arange(size + 1))
        labels = np.append(MISSING, edges & 0xFFFFFFFF)
        return cls(labels.astype(np.int32), first_child.astype(np.int32)), nodes

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def parents(self) -> Ints:
        return np.append(ROOT, np.repeat(np.arange(self.size), np.diff(self.first_child)))

    def levels(self) -> Iterator[slice]:
        """The nodes of depth 1, of depth 2, and so on."""
        start = 1
        while start < self.size:
            yield slice(start, start := int(self.first_child[start]))

    def find(self, sequences: Sequences) -> Ints:
        """The node of each sequence, or `MISSING`."""
        nodes = np.empty(len(sequences.offsets) - 1, np.int64)
        _find(self, sequences, nodes)
        return nodes

    def deepest(self, sequences: Sequences) -> Ints:
        """The node of each sequence's longest prefix that the trie has."""
        nodes = np.empty(len(sequences.offsets) - 1, np.int64)
        _deepest(self, sequences, nodes)
        return nodes

    def spell(self, nodes: Ints) -> Sequences:
        """The sequences that lead to the nodes."""
        columns: list[Ints] = [np.full(len(nodes), MISSING, np.int32)]
        while nodes.any():
            columns.append(self.labels[nodes])
            nodes = (self.first_child.searchsorted(nodes.astype(np.int32), "right") - 1).clip(ROOT)
        table = np.stack(columns[::-1], axis=1)
        return Sequences(table[table != MISSING], np.append(0, (table != MISSING).sum(1).cumsum()))


@inner
def first_at_least(trie: Trie, node: int, label: int) -> int:
    """The first child of `node` whose label is not below `label`, or the place after its last."""
    first = np.int64(trie.first_child[node])
    count = trie.first_child[node + 1] - first
    while count > 1:
        # A binary search. The compiler would turn a comparison into a branch that is hard to
        # predict, so the difference's sign is read from one of its high bits.
        half = count >> 1
        difference = trie.labels[np.uint64(first + half - 1)] - np.int64(label)
        first += half * (difference >> 40 & 1)
        count -= half
    return int(first + (count and trie.labels[first] < label))


@inner
def child(trie: Trie, node: int, label: int) -> int:
    """The node that `label` leads to from `node`, or `MISSING`."""
    found = first_at_least(trie, node, label)
    return found if found < trie.first_child[node + 1] and trie.labels[found] == label else MISSING


@inner
def walk(trie: Trie, node: int, symbols: Ints, start: int, end: int) -> int:
    """The node that `symbols[start:end]` lead to from `node`, or `MISSING`."""
    for position in range(start, end):
        node = child(trie, node, symbols[position])
        if node == MISSING:
            break
    return node


@kernel
def _find(trie: Trie, sequences: Sequences, nodes: Ints) -> None:
    symbols, offsets = sequences
    for index in range(len(nodes)):
        nodes[index] = walk(trie, ROOT, symbols, offsets[index], offsets[index + 1])


@kernel
def _deepest(trie: Trie, sequences: Sequences, nodes: Ints) -> None:
    symbols, offsets = sequences
    for index in range(len(nodes)):
        node = ROOT
        for position in range(offsets[index], offsets[index + 1]):
            below = child(trie, node, symbols[position])
            if below == MISSING:
                break
            node = below
        nodes[index] = node
