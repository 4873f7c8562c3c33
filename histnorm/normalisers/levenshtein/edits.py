"""Weighted edits: as a list for people, and as arrays for the search."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, ROOT, Trie, child
from histnorm.support.arrays import Floats, Ints, require
from histnorm.support.compiled import inner

ANYTHING = -1
COPY = -1


class Edit(NamedTuple):
    """`old` may be written `new` at a cost in nats, if it stands between `left` and `right`.

    A context is one old letter, a boundary mark, or empty for anything. Copying a letter is
    free, so an edit with a negative cost is likelier than leaving the letters alone.
    """

    old: str
    new: str
    cost: float
    left: str = ""
    right: str = ""

    def check(self) -> None:
        require(len(self.left) <= 1, len(self.right) <= 1)


class Profile(NamedTuple):
    """The spelling of a period: built in, or learnt from pairs."""

    edits: Sequence[Edit] = ()
    token_penalty: float = 0.0
    """Nats that are taken off its score for each word when a document's period is chosen."""
    lexicon_bonus: float = 0.0
    """Nats that are taken off the cost of leaving a dictionary word as it is."""
    keep: Sequence[str] = ()
    """Words that have grown rare, but are not old spellings of others."""
    prior_strength: float = 500.0
    """The number of distinct pairs that weigh as much as the profile when training builds on it."""


class EditTable(NamedTuple):
    """The edits of a trie node are those from `first[node]` up to `first[node + 1]`."""

    olds: Trie
    first: Ints
    news: Sequences
    costs: Floats
    lefts: Ints
    rights: Ints
    kinds: Ints
    """Equal for edits that differ only in context. Of those, the first that fits applies."""

    @classmethod
    def of(cls, edits: Iterable[Edit]) -> tuple[Self, list[Edit]]:
        """The table, and the edits in its order: the most specific context first."""
        ordered = sorted(
            edits, key=lambda e: (len(e.old), e.old, e.new, -len(e.left + e.right), e.cost)
        )
        olds, nodes = Trie.build(Sequences.of([edit.old for edit in ordered]))
        kinds: dict[tuple[str, str], int] = {}
        table = cls(
            olds,
            np.searchsorted(nodes, np.arange(olds.size + 1)),
            Sequences.of([edit.new for edit in ordered]),
            np.array([edit.cost for edit in ordered], float),
            np.array([ord(edit.left) if edit.left else ANYTHING for edit in ordered], int),
            np.array([ord(edit.right) if edit.right else ANYTHING for edit in ordered], int),
            np.array([kinds.setdefault(edit[:2], len(kinds)) for edit in ordered], int),
        )
        return table, ordered


class Lattice(NamedTuple):
    """The edits that fit one word, and `COPY`: a row for each position, by their estimates."""

    counts: Ints
    edits: Ints
    stops: Ints
    estimates: Floats
    """The A* estimate: an edit's cost, plus the least that the edits after it can cost."""
    least_rest: Floats

    @classmethod
    def empty(cls, table: EditTable, positions: int) -> Self:
        shape = positions, len(table.costs) + 1
        arcs = np.empty(shape, int), np.empty(shape, int), np.empty(shape)
        return cls(np.empty(positions, int), *arcs, np.empty(positions))


@inner
def fit_edits(word: Ints, table: EditTable, lattice: Lattice) -> None:
    """Fill the lattice of a marked word from the right.

    least_rest[start] is the least of cost + least_rest[stop] over the edits from there.
    """
    end = len(word) - 1
    for start in range(end, 0, -1):
        lattice.counts[start] = 0
        if start < end:
            _add(lattice, start, COPY, start + 1, lattice.least_rest[start + 1])
        node = ROOT
        for stop in range(start + 1, end + 1):
            node = child(table.olds, node, word[stop - 1])
            if node == MISSING:
                break
            _add_fitting(word, table, node, lattice, start, stop)
        lattice.least_rest[start] = lattice.estimates[start, 0] if start < end else 0.0
        _add_fitting(word, table, ROOT, lattice, start, start)  # insertions


@inner
def _add_fitting(
    word: Ints, table: EditTable, node: int, lattice: Lattice, start: int, stop: int
) -> None:
    taken, before, after = -1, word[start - 1], word[stop]
    for edit in range(table.first[node], table.first[node + 1]):
        left, right = table.lefts[edit], table.rights[edit]
        fits = ((left == ANYTHING) | (left == before)) & ((right == ANYTHING) | (right == after))
        if fits and table.kinds[edit] != taken:
            taken = table.kinds[edit]
            _add(lattice, start, edit, stop, table.costs[edit] + lattice.least_rest[stop])


@inner
def _add(lattice: Lattice, start: int, edit: int, stop: int, estimate: float) -> None:
    edits, stops, estimates = lattice.edits[start], lattice.stops[start], lattice.estimates[start]
    slot = lattice.counts[start]
    lattice.counts[start] += 1
    while slot and estimates[slot - 1] > estimate:
        edits[slot], stops[slot], estimates[slot] = (
            edits[slot - 1],
            stops[slot - 1],
            estimates[slot - 1],
        )
        slot -= 1
    edits[slot], stops[slot], estimates[slot] = edit, stop, estimate
