"""Brown clusters, by Liang's windowed agglomeration.

Words enter a window of clusters in order of frequency. Each time, the two clusters are merged that
lose least of the mutual information between neighbours, which, but for constants, is

    Σ n(s,t) · log n(s,t)  −  Σ links(s) · log size(s)

over the clusters in the window. `n` counts bigrams, and `links(s)` those with `s` on either side.
A rare word changes few counts, so only a few rows of the table of losses are computed again.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, tril

from histnorm.support.arrays import Flags, Floats, Ints, require, within
from histnorm.support.compiled import inner, kernel

# Counts below this have their n · log n in a table.
_TABULATED = 1 << 16


class BrownClusters(NamedTuple):
    labels: Ints
    """Each word's cluster."""
    paths: list[str]
    """Each cluster's place in the binary tree."""

    def check(self) -> None:
        require(self.labels.ndim == 1, within(self.labels, 0, len(self.paths) - 1))

    @classmethod
    def learn(cls, counts: Ints, bigrams: csr_array, clusters: int) -> Self:
        """Cluster words by their numbers. Word 0, the sentence boundary, stays by itself."""
        clusters = min(clusters, len(counts) - 1)
        merges = np.zeros((len(counts) - 2, 2), np.int64)
        after, before = _Earlier.of(bigrams, 0), _Earlier.of(bigrams.T, -1)
        _agglomerate(_Window.empty(clusters + 2, len(counts)), counts, after, before, merges)

        leaders = np.arange(len(counts))
        flat, tree = np.split(merges, [len(counts) - 1 - clusters])
        kept, absorbed = flat.T
        leaders[absorbed] = kept
        while (leaders != leaders[leaders]).any():
            leaders = leaders[leaders]
        paths = {0: "", 1: "" if len(tree) else "0"}
        for left, right in tree[::-1].tolist():
            paths[left], paths[right] = paths[left] + "0", paths[left] + "1"
        heads, labels = np.unique(leaders, return_inverse=True)
        return cls(labels.astype(np.int32), [paths[head] for head in heads.tolist()])


class _Earlier(NamedTuple):
    """Each word's neighbours on one side, among the words that entered before it."""

    offsets: Ints
    words: Ints
    counts: Ints

    @classmethod
    def of(cls, bigrams: csr_array, diagonal: int) -> Self:
        rows = tril(bigrams, diagonal, "csr")
        return cls(*(part.astype(np.int64) for part in (rows.indptr, rows.indices, rows.data)))


class _Window(NamedTuple):
    """The clusters in their slots. A cluster is named by its leader, its most frequent word."""

    leaders: Ints
    sizes: Ints
    links: Ints
    bigrams: Ints
    """`n(s,t)` at `[0, s, t]`, and again at `[1, t, s]`."""
    pooling: Floats
    """`[s, t] + [t, s]` is what Σ n · log n gains if the two rows, and columns, are added up."""
    losses: Floats
    stale: Flags
    """The slots whose losses are out of date."""
    parents: Ints
    """For each word, a more frequent one of its cluster, or itself."""
    slots: Ints
    """For each leader, its slot."""
    arriving: Ints
    n_log_n: Floats

    @classmethod
    def empty(cls, width: int, words: int) -> Self:
        n = np.arange(_TABULATED, dtype=float)
        return cls(
            leaders=np.zeros(width, np.int64),
            sizes=np.zeros(width, np.int64),
            links=np.zeros(width, np.int64),
            bigrams=np.zeros((2, width, width), np.int64),
            pooling=np.zeros((width, width)),
            losses=np.full((width, width), np.inf),
            stale=np.zeros(width, bool),
            parents=np.arange(words),
            slots=np.zeros(words, np.int64),
            arriving=np.zeros((2, width), np.int64),
            n_log_n=n * np.log(np.maximum(n, 1)),
        )


@kernel
def _agglomerate(
    window: _Window, counts: Ints, after: _Earlier, before: _Earlier, merges: Ints
) -> None:
    """Record the leaders of each merge, through to the root of the tree."""
    width, done, free = len(window.sizes), 0, 0
    for word in range(len(counts) + width):
        if word < len(counts):
            window.leaders[free], window.slots[word], window.sizes[free] = word, free, counts[word]
            window.stale[free] = True
            _gather(window, word, after, window.arriving[0])
            _gather(window, word, before, window.arriving[1])
            _shift(window, free, 1)
            free += 1
        if word >= width - 1 and done < len(merges):
            _refresh(window)
            kept, free = _best_merge(window)
            merges[done, 0], merges[done, 1] = window.leaders[kept], window.leaders[free]
            _merge(window, kept, free)
            done += 1


@inner
def _gather(window: _Window, word: int, neighbours: _Earlier, by_slot: Ints) -> None:
    parents = window.parents
    for slot in range(len(by_slot)):
        by_slot[slot] = 0
    for index in range(neighbours.offsets[word], neighbours.offsets[word + 1]):
        leader = neighbours.words[index]
        while parents[leader] != leader:
            parents[leader] = parents[parents[leader]]
            leader = parents[leader]
        by_slot[window.slots[leader]] += neighbours.counts[index]


@inner
def _shift(window: _Window, slot: int, sign: int) -> None:
    """Add the `arriving` counts to a slot's row and column, or take them away."""
    for side in range(2):
        for other in range(len(window.sizes)):
            change = sign * window.arriving[side, other]
            if change:
                old = window.bigrams[side, slot, other]
                _repool(window, slot, window.bigrams[1 - side, other], old, old + change)
                _repool(window, other, window.bigrams[side, slot], old, old + change)
                window.bigrams[side, slot, other] = old + change
                window.bigrams[1 - side, other, slot] = old + change
                window.links[slot] += change
                window.links[other] += change
                window.stale[other] = True


@inner
def _repool(window: _Window, slot: int, counts: Ints, old: int, new: int) -> None:
    """Account for a change in the slot's entry of `counts`, a row or a column of bigrams."""
    alone = _n_log_n(window, new) - _n_log_n(window, old)
    for other in range(len(counts)):
        together = _n_log_n(window, new + counts[other]) - _n_log_n(window, old + counts[other])
        window.pooling[slot, other] += together - alone


@inner
def _refresh(window: _Window) -> None:
    sizes, links, bigrams = window.sizes, window.links, window.bigrams
    for s in range(len(sizes)):
        if not window.stale[s]:
            continue
        window.stale[s] = False
        for t in range(len(sizes)):
            if t == s or not sizes[t]:
                continue
            ss, st, ts, tt = bigrams[0, s, s], bigrams[0, s, t], bigrams[1, s, t], bigrams[0, t, t]
            gain = window.pooling[s, t] + window.pooling[t, s]
            # The four counts between s and t become one, but `pooling` has them in pairs.
            gain += _pooled(window, ss + st, ts + tt) - _pooled(window, ss, ts)
            gain -= _pooled(window, st, tt)
            size = sizes[s] + sizes[t]
            loss = links[s] * np.log(size / sizes[s]) + links[t] * np.log(size / sizes[t]) - gain
            window.losses[s, t] = window.losses[t, s] = loss


@inner
def _best_merge(window: _Window) -> tuple[int, int]:
    """The slots whose merge loses least, the one with the more frequent leader first."""
    least, first, second = np.inf, 0, 0
    for s in range(len(window.sizes)):
        for t in range(1, s):
            if window.losses[s, t] < least:
                least, first, second = window.losses[s, t], s, t
    return (first, second) if window.leaders[first] < window.leaders[second] else (second, first)


@inner
def _merge(window: _Window, kept: int, freed: int) -> None:
    arriving = window.arriving
    for other in range(len(window.sizes)):
        arriving[0, other] = window.bigrams[0, freed, other]
        arriving[1, other] = window.bigrams[1, freed, other] if other != freed else 0
        window.losses[freed, other] = window.losses[other, freed] = np.inf
    _shift(window, freed, -1)
    arriving[0, kept] += arriving[0, freed]
    arriving[0, freed] = 0
    _shift(window, kept, 1)
    window.parents[window.leaders[freed]] = window.leaders[kept]
    window.sizes[kept] += window.sizes[freed]
    window.sizes[freed] = 0
    window.stale[kept], window.stale[freed] = True, False


@inner
def _pooled(window: _Window, a: int, b: int) -> float:
    return _n_log_n(window, a + b) - _n_log_n(window, a) - _n_log_n(window, b)


@inner
def _n_log_n(window: _Window, n: int) -> float:
    return float(window.n_log_n[n] if n < _TABULATED else n * np.log(n))
