"""Counting what became of each word, in memory that grows only with the vocabulary."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.variety import Variety
from histnorm.support.arrays import numbering
from histnorm.text.batch import Batch
from histnorm.text.passage import weave

MARGIN = 36
"""Characters of context on each side of a word."""


class Occurrences(NamedTuple):
    """The tokens of one word that got one form."""

    tokens: int
    confidence: float
    """Summed over the tokens."""
    passage: str
    """The first token, with a `MARGIN` of the original text on each side."""
    variety: Variety

    def plus(self, later: "Occurrences") -> "Occurrences":
        return Occurrences(
            self.tokens + later.tokens, self.confidence + later.confidence, *self[2:]
        )


@dataclass
class Tally:
    """Occurrences by word and form. Two tokens that were joined are one word with a space in it."""

    occurrences: dict[tuple[str, str], Occurrences] = field(default_factory=dict)

    @classmethod
    def of(cls, batch: Batch, variety: Variety) -> Self:
        if not batch.readings:
            return cls()
        words, forms = list(batch.words), batch.norms
        gaps = batch.gaps or ["", *[" "] * len(batch)]
        text = " " * MARGIN + weave(gaps, words) + " " * MARGIN
        lengths = np.fromiter(map(len, words), int)
        ends = MARGIN + np.cumsum(lengths + np.fromiter(map(len, gaps), int)[:-1])
        starts = ends - lengths
        for at in reversed(range(1, len(batch)) if "" in forms else ()):
            if not forms[at]:
                words[at - 1] += " " + words[at]
                ends[at - 1] = ends[at]
        numbers = numbering()
        ids = np.fromiter(map(numbers.__getitem__, zip(words, forms)), int, len(batch))
        _, firsts, tokens = np.unique(ids, return_index=True, return_counts=True)
        passages = map(slice, (starts[firsts] - MARGIN).tolist(), (ends[firsts] + MARGIN).tolist())
        rows = zip(numbers, tokens.tolist(), np.bincount(ids, batch.confidences).tolist(), passages)
        return cls({key: Occurrences(n, p, text[at], variety) for key, n, p, at in rows if key[1]})

    def add(self, later: "Tally") -> None:
        known = self.occurrences
        for key, new in later.occurrences.items():
            old = known.get(key)
            known[key] = old.plus(new) if old else new
