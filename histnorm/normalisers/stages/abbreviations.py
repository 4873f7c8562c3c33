"""Words that a full stop or an apostrophe shows to be shortened: `Febr.`, `'tis` and `th'`."""

from collections.abc import Iterator

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.stages.protection import protect
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import fold_token

_APOSTROPHES = frozenset("'’")
# Beside an apostrophe, a word of at most so many letters is taken for a shortened one.
_LONGEST = 4


class Abbreviations:
    """The mark is a token of its own, so the word's form would not agree with it."""

    def __init__(self, facts: LanguageFacts) -> None:
        self._facts, self._listed = facts, set(facts.abbreviations.split())

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        words = batch.words
        stopped = np.flatnonzero(batch.among(["."])[1:]).tolist()
        changed = [index for index in stopped if readings[index][0].form != words[index]]
        protect(batch, readings, (index for index in changed if len(words[index]) == 1))
        listed = (index for index in changed if fold_token(words[index]) in self._listed)
        protect(batch, readings, [*listed, *_elided(batch, readings)], self._facts)


def _elided(batch: Batch, readings: list[Reading]) -> Iterator[int]:
    """A mark before a capital opens a quotation, unless the word's form has that mark too."""
    words, gaps = batch.words, batch.gaps or []
    for mark in np.flatnonzero(batch.among(_APOSTROPHES)).tolist() if gaps else ():
        if mark and not gaps[mark] and len(words[mark - 1]) <= _LONGEST:
            yield mark - 1
        if (after := mark + 1) < len(words) and not gaps[after]:
            is_short = len(words[after]) <= _LONGEST and (
                words[after].islower() or len(words[after]) == 1
            )
            if is_short or readings[after][0].form[:1] in _APOSTROPHES:
                yield after
