"""How likely a state is after two others.

A state is a tag, or a frequent word with its tag. The first states are the tags themselves.
"""

from typing import NamedTuple, Self

import numpy as np

from histnorm.support.arrays import Floats, Ints, require, within

BOUNDARY = 0
"""The tag, and so the state, that stands twice before a sentence and once after it."""

LARGEST_COUNT = np.iinfo(np.int32).max

# Cells in a table of trigrams. With a huge tagset, the rarest contexts are left out to fit.
_MOST_CELLS = 2_000_000
# The values from which deleted interpolation picks the weight of a shorter context.
_THETAS = 2.0 ** np.arange(0, 5, 0.5)
# θ is multiplied by this. Deleted interpolation underestimates it, as a text repeats its phrases.
_THETA_FACTOR = 3
# Added to the count of every state, since a tag may have been seen only with frequent words.
_UNSEEN_STATE = 0.5


class Trigrams(NamedTuple):
    """Three states in a row, and how often they were seen."""

    first: Ints
    second: Ints
    third: Ints
    counts: Ints

    def check(self) -> None:
        require(self.counts.ndim == 1, self.counts.size > 0, within(self.counts, 1, LARGEST_COUNT))
        require(*(states.shape == self.counts.shape for states in self[:3]))

    @classmethod
    def of(cls, first: Ints, second: Ints, third: Ints) -> Self:
        shape = (int(max(first.max(), second.max(), third.max())) + 1,) * 3
        cells = np.ravel_multi_index((first, second, third), shape)
        distinct, counts = np.unique(cells, return_counts=True)
        return cls(*np.array([*np.unravel_index(distinct, shape), counts], np.int32))


class Transitions(NamedTuple):
    """P(c | a, b) / P(c) is taken to be `trigrams[contexts[a, tags[b]], tags[c]] · links[b, c]`.

    The first factor is the probability of c's tag after a and b's tag. The second adds what b's
    word says of c's tag, and what b says of c's word, which is HunPos's P(w | t₋₁, t).
    """

    tags: Ints
    contexts: Ints
    trigrams: Floats
    links: Floats

    def check(self) -> None:
        """The search assumes that every step has a probability above 0."""
        limits = np.finfo(np.float32)
        require(within(self.trigrams, float(limits.tiny), 2))
        require(within(self.links, float(limits.tiny), float(limits.max)))

    @classmethod
    def estimate(cls, seen: Trigrams, tags: Ints) -> Self:
        """`tags` is the tag of each state."""
        n_tags = int(tags.max()) + 1
        first, second, third, counts = seen
        require(*(within(states, 0, len(tags) - 1) for states in (first, second, third)))
        states = np.bincount(third, counts, len(tags)) + _UNSEEN_STATE
        unigrams = np.bincount(tags, states)
        root, by_word = np.zeros(n_tags, np.int64), counts * (second >= n_tags)

        after_tag = _Level.first(tags[third], unigrams, root).extended(tags[second], root, counts)
        after_word = after_tag.extended(second, tags, by_word)
        word = _Level.first(third, states, tags)
        word_after = word.extended(tags[second], root, counts).extended(second, tags, by_word)
        links = (after_word.table / after_tag.table[tags] * states.sum() / unigrams)[:, tags]
        links *= word_after.table / word.table

        contexts: Ints = np.tile(np.arange(n_tags), (n_tags, 1))
        level, contexts = _lengthen(after_tag, contexts, (tags[first], tags[second]), counts)
        by_word = counts * (first >= n_tags)
        level, contexts = _lengthen(level, contexts[tags], (first, tags[second]), by_word)
        return cls(
            tags.astype(np.int32),
            contexts.astype(np.int32),
            level.table.astype(np.float32),
            links.astype(np.float32),
        )


class _Level(NamedTuple):
    """P(outcome | context), for contexts of one length. It sums to 1 in each group of outcomes."""

    table: Floats
    groups: Ints
    outcomes: Ints
    """The outcome of each trigram that was seen."""
    deleted: Floats
    """The probability of that outcome, with the trigram's count lowered by one."""

    @classmethod
    def first(cls, outcomes: Ints, counts: Floats | Ints, groups: Ints) -> Self:
        table = counts / np.bincount(groups, counts)[groups]
        return cls(table[None], groups, outcomes, table[outcomes])

    def extended(self, contexts: Ints, parents: Ints, counts: Ints) -> "_Level":
        """P(o | context) = (count + θ · kinds · P(o | its parent)) / (total + θ · kinds).

        `kinds` is the number of distinct outcomes in the context, as in Witten-Bell smoothing.
        Deleted interpolation picks θ: the one under which deleted trigrams are likeliest.
        """
        seen = _tally(contexts, self.outcomes, counts, (len(parents), len(self.groups)))
        rows, outcomes = seen.nonzero()
        shape, groups = (len(parents), int(self.groups.max()) + 1), self.groups[outcomes]
        totals = _tally(rows, groups, seen[rows, outcomes], shape)
        kinds = _tally(rows, groups, np.ones(len(rows), np.int64), shape)

        cells, present = (contexts, self.groups[self.outcomes]), counts > 0
        own, total = seen[contexts, self.outcomes] - present, totals[cells] - present
        others = np.maximum(kinds[cells] - (own == 0) * present, 1)

        def deleted(theta: float) -> Floats:
            return np.asarray((own + theta * others * self.deleted) / (total + theta * others))

        theta = _THETA_FACTOR * max(
            _THETAS, key=lambda theta: (counts * np.log(deleted(theta))).sum()
        )
        weights = theta * np.maximum(kinds, 1)[:, self.groups]
        table = (seen + weights * self.table[parents]) / (totals[:, self.groups] + weights)
        return self._replace(table=table, deleted=deleted(theta))


def _lengthen(
    level: _Level, contexts: Ints, pairs: tuple[Ints, Ints], counts: Ints
) -> tuple[_Level, Ints]:
    """Give the commonest `pairs` rows of their own, which fall back on their present `contexts`."""
    frequencies = _tally(*pairs, counts, contexts.shape).ravel()
    room = min(int(np.count_nonzero(frequencies)), _MOST_CELLS // len(level.groups))
    kept, before = np.argsort(-frequencies, kind="stable")[:room], len(level.table)
    parents = np.append(np.arange(before), contexts.flat[kept])
    contexts.flat[kept] = before + np.arange(room)
    rows = contexts[pairs]
    return level.extended(rows, parents, counts * (rows >= before)), contexts


def _tally(rows: Ints, columns: Ints, counts: Ints | Floats, shape: tuple[int, ...]) -> Floats:
    cells = np.ravel_multi_index((rows, columns), shape)
    return np.asarray(np.bincount(cells, counts, shape[0] * shape[1]), float).reshape(shape)
