"""Words that a full stop or an apostrophe shows to be shortened: `Febr.`, `'tis` and `th'`."""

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
        words, gaps = batch.words, batch.gaps
        stopped = np.flatnonzero(batch.where(".".__eq__)[1:]).tolist()
        changed = (index for index in stopped if readings[index][0].form != words[index])
        shortened = [index for index in changed if self._is_abbreviation(words[index])]
        for mark in np.flatnonzero(batch.where(_APOSTROPHES.__contains__)).tolist() if gaps else ():
            for index, gap in (mark - 1, mark), (mark + 1, mark + 1):
                if (
                    gaps
                    and 0 <= index < len(words)
                    and not gaps[gap]
                    and len(words[index]) <= _LONGEST
                ):
                    shortened.append(index)
        protect(batch, readings, shortened, self._facts)

    def _is_abbreviation(self, token: str) -> bool:
        return len(word := fold_token(token)) == 1 or word in self._listed
