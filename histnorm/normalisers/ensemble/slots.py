"""A text's readings as arrays, which is how the models of context see them."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from histnorm.normalisers.ensemble.hands import Hands
from histnorm.normalisers.ensemble.pool import Pool
from histnorm.normalisers.sources.memory import Memory
from histnorm.strings.ranking import rank
from histnorm.strings.reranker import Reranker
from histnorm.strings.symbols import HASH_BASE, Sequences
from histnorm.support.arrays import Ints
from histnorm.text.batch import Candidate
from histnorm.text.folding import fold

# Candidates for context to choose from. More rescue more words, and are slower.
MOST_CANDIDATES = 4
# Lower lets context rescue more words, and makes it look at more tokens.
_LEAST_CONFIDENCE = 0.004

SLOT = np.dtype(
    [(name, np.int64) for name in ("word", "form", "ending", "last", "change", "edit")]
    + [(name, np.float32) for name in ("confidence", "log_count")]
)
"""One candidate: hashes of the word, of the form, of its last two letters and its last, of
both their endings, and of the letters in which they differ. An unused slot has no confidence."""


def shortlist(pool: Pool, reranker: Reranker) -> list[list[Candidate]]:
    """The few candidates of each word that context could still make the best."""
    ranked = rank(pool.owners[-1] + 1, pool.owners, pool.forms, reranker.costs(pool.features))
    return [
        [each for each in candidates[:MOST_CANDIDATES] if each.confidence > _LEAST_CONFIDENCE]
        for candidates in ranked
    ]


def slots_of(words: Sequence[str], readings: Sequence[Sequence[Candidate]], memory: Memory) -> Any:
    """A row of slots for each composed word."""
    sizes = np.fromiter(map(len, readings), int, len(readings))
    forms, confidences = zip(*chain.from_iterable(readings))
    old, new = Sequences.of(list(map(fold, words))), Sequences.of([form.lower() for form in forms])
    flat, owners = np.zeros(len(forms), SLOT), np.repeat(np.arange(len(words)), sizes)
    flat["word"], flat["form"] = old.hashes()[owners], new.hashes()
    flat["ending"], flat["last"] = endings(new, 2), endings(new, 1)
    flat["change"] = endings(old, 2)[owners] * 31 + flat["ending"]
    flat["edit"] = _letter_sums(new) - _letter_sums(old)[owners]
    flat["confidence"] = np.maximum(confidences, 1e-6)
    flat["log_count"] = np.log1p([sum(memory.recall(word).values()) for word in words])[owners]
    slots = np.zeros((len(words), MOST_CANDIDATES), SLOT)
    slots[np.arange(MOST_CANDIDATES) < sizes[:, None]] = flat
    return slots


def _letter_sums(words: Sequences) -> Ints:
    """A hash that ignores order, so that the difference of two tells which letters changed."""
    letters = words.symbols.astype(int) * HASH_BASE
    return np.diff(np.append(0, (letters ^ letters >> 29).cumsum())[words.offsets])


def endings(words: Sequences, letters: int) -> Ints:
    starts, ends = words.offsets[:-1], words.offsets[1:]
    return words.slices(np.maximum(starts, ends - letters), ends).hashes()


class Choices(NamedTuple):
    """The candidates of those tokens that have several, one row each."""

    slots: Any
    types: Ints
    """For each token of the text, its row of `slots`."""
    hands: Ints
    tokens: Ints
    ranks: Ints
    firsts: Ints
    lasts: Ints
    """The first and the last token of the sentence that the row's token is in."""
    sizes: Ints

    @classmethod
    def of(cls, slots: Any, types: Ints, starts: Sequence[int], hands: Hands) -> Self:
        sizes = (slots["confidence"] > 0).sum(1)[types]
        doubtful = np.flatnonzero(sizes > 1)
        lists, ranks = np.nonzero(np.arange(MOST_CANDIDATES) < sizes[doubtful, None])
        edges = np.array([*starts, len(types)])
        sentences = edges.searchsorted(doubtful, "right")[lists] - 1
        return cls(
            slots,
            types,
            hands.of(slots["word"][:, 0], types),
            doubtful[lists],
            ranks.copy(),
            edges[sentences],
            edges[sentences + 1] - 1,
            sizes[doubtful],
        )

    @property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def own_slots(self) -> Any:
        return self.slots.ravel().take(self.types[self.tokens] * MOST_CANDIDATES + self.ranks)
