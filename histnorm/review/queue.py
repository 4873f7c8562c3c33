"""The words that are most worth an editor's time, and how much of them is left."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from histnorm.normalisers.base import Normaliser
from histnorm.review.ranking import SURE, gains_of, word_groups
from histnorm.review.tally import Tally
from histnorm.support.arrays import Flags, Floats
from histnorm.text.batch import Batch


class QueueEntry(NamedTuple):
    word: str
    form: str
    places: int
    """Its occurrences that are still to be checked."""
    token: int
    """The first of those."""


class Progress(NamedTuple):
    words: int
    occurrences: int
    percent: int
    """How much of the expected gain has been had."""


class Queue:
    """It has the order of a correction sheet: occurrences × risk, and double for a change."""

    def __init__(self, batch: Batch, tally: Tally, normaliser: Normaliser | None) -> None:
        self._groups = groups = list(word_groups(tally))
        self._gains: Floats = np.zeros(0)
        doubtful: Flags = np.zeros(0, bool)
        if normaliser:
            self._gains, doubtful = gains_of(groups, normaliser)
        rows = {
            word: row for row in np.flatnonzero(doubtful).tolist() for word in groups[row].cases
        }
        words, forms = [word.strip() for word in batch.words], batch.norms
        for token in range(1, len(words)) if "" in forms else ():
            if not forms[token]:
                words[token - 1 : token + 1] = f"{words[token - 1]} {words[token]}", ""
        self._rows = np.array([rows.get(word, -1) for word in words], int)
        # Of a word such as `then`, whose form depends on its context, only the doubtful tokens.
        has_several = np.array([*(len(each.forms) > 1 for each in groups), False])
        self._rows[has_several[self._rows] & (np.array(batch.confidences) >= SURE)] = -1
        self._rows[list(batch.given)] = -1
        self._total = self._gains[self._rows[self._rows >= 0]].sum()

    def remaining(self, decided: Flags, most: int) -> tuple[list[QueueEntry], Progress]:
        tokens = np.flatnonzero((self._rows >= 0) & ~decided)
        rows, firsts, counts = np.unique(self._rows[tokens], True, False, True)
        gains = self._gains[rows] * counts
        best: Iterable[int] = np.argsort(-gains, kind="stable")[:most].tolist()
        listed = ((self._groups[rows[at]], counts.item(at), tokens.item(firsts[at])) for at in best)
        percent = int(100 - 100 * gains.sum() / self._total + 1e-6) if self._total else 100
        entries = [QueueEntry(group.text, group.suggestion, *rest) for group, *rest in listed]
        return entries, Progress(len(rows), len(tokens), percent)
