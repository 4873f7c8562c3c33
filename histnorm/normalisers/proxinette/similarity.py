"""Proxinette (Hathout): words are similar if they share substrings that few other words have.

    similarity(a → b) = 1 / |F(a)| · Σ 1 / df(f),  over the f in both F(a) and F(b)

F is the set of substrings of `$word$` with at least n characters, and df counts the words with f.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from histnorm.strings.symbols import START, Sequences
from histnorm.strings.trie import MISSING, ROOT, Trie, child
from histnorm.support.arrays import Ints, offsets_of
from histnorm.support.compiled import kernel

# Similarities held at a time. Common substrings link a word to a large share of the targets.
_CELLS = 1 << 22


class Proxinette:
    """An inverted index of the `targets`, whose substrings are weighted by the `dictionary`."""

    def __init__(self, targets: Sequence[str], dictionary: Sequence[str], ngram: int) -> None:
        self.ngram = min(ngram, np.iinfo(np.int32).max)  # the kernel takes a machine integer
        symbols, offsets = marked = Sequences.of(list(map(_marked, targets)))
        starts = np.arange(len(symbols))
        self._trie, _ = Trie.of_slices(symbols, starts, offsets[marked.owners + 1] - starts)
        frequencies = self._features(dictionary).sum(axis=0)
        self._postings = (self._features(targets) / frequencies.clip(1)).T.tocsr()

    def similarities(self, words: Sequence[str]) -> csr_array:
        """A row for each word, and a column for each target."""
        table = self._features(words) @ self._postings
        sizes = [len(_substrings(word, self.ngram)) for word in words]
        table.data /= np.repeat(sizes, np.diff(table.indptr))
        return table

    def most_similar(self, words: Sequence[str], threshold: float) -> Iterator[Ints]:
        """For each word, the targets that share the highest similarity, if it is high enough."""
        step = max(1, _CELLS // self._postings.shape[1])
        for start in range(0, len(words), step):
            table = self.similarities(words[start : start + step])
            for row in map(slice, table.indptr, table.indptr[1:]):
                best = table.data[row].max(initial=0) * (1 - 1e-9)  # sums differ in rounding
                yield np.sort(table.indices[row][table.data[row] >= max(best, threshold)])

    def _features(self, words: Sequence[str]) -> csr_array:
        """Which of the targets' substrings each word has."""
        marked = Sequences.of(list(map(_marked, words)))
        offsets = offsets_of(marked.lengths * (marked.lengths + 1) // 2)
        nodes = np.empty(offsets[-1], np.int32)
        _find_substrings(self._trie, marked, self.ngram, nodes, offsets)
        found = np.ones(offsets[-1], bool), nodes[: offsets[-1]], offsets
        table = csr_array(found, (len(words), self._trie.size))
        table.sum_duplicates()
        return table


def _marked(word: str) -> str:
    """The paper has one mark for both ends, which matters where single characters count."""
    return START + word + START


def _substrings(word: str, shortest: int) -> set[str]:
    marked = _marked(word)
    ends = range(len(marked) + 1)
    return {marked[start:end] for start in ends for end in ends[start + shortest :]}


@kernel
def _find_substrings(
    trie: Trie, words: Sequences, shortest: int, nodes: Ints, offsets: Ints
) -> None:
    found = 0
    for word in range(len(offsets) - 1):
        for start in range(words.offsets[word], words.offsets[word + 1]):
            node = ROOT
            for end in range(start, words.offsets[word + 1]):
                node = child(trie, node, words.symbols[end])
                if node == MISSING:
                    break
                if end - start + 1 >= shortest:
                    nodes[found] = node
                    found += 1
        offsets[word + 1] = found
