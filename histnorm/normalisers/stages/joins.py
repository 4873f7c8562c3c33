"""Two words that became one, as in `zu ſammen → zusammen`."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from histnorm.support.arrays import require
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import fold, fold_token
from histnorm.text.pairs import Pairs
from histnorm.text.tokeniser import Tokeniser


class Join(NamedTuple):
    form: str
    confidence: float

    def check(self) -> None:
        require(self.form != "", 0 <= self.confidence <= 1)


JoinTable = dict[str, dict[str, Join]]
"""By the folded first word, and then by the second."""


@dataclass
class Joins:
    """Puts the joined form on the first token, and an empty one on the second."""

    table: JoinTable

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        breaks = set(batch.breaks)
        may_join = batch.where(lambda word: fold_token(word) in self.table)[:-1]
        for index in np.flatnonzero(may_join).tolist():
            first, second = batch.words[index : index + 2]
            join = self.table[fold_token(first)].get(fold_token(second))
            if join and readings[index][0].form and index + 1 not in breaks:
                for at, form in (index, copy_case(first, join.form)), (index + 1, ""):
                    apart = (Candidate(f, p * (1 - join.confidence)) for f, p in readings[at])
                    readings[at] = (Candidate(form, join.confidence), *apart)


def learn_joins(pairs: Pairs) -> JoinTable:
    """The neighbours that were joined more often than they were left apart."""
    split, joined = Tokeniser().split, Counter[tuple[str, str, str]]()
    for (old, new), count in Counter(pairs).items():
        parts = () if old.isalpha() else split(fold(old))[1::2]
        if len(parts) == 2 and all(part[0].isalpha() for part in parts) and len(split(new)) == 3:
            # A capital on a later part shows that the first one's is not just a sentence's.
            is_own = old.islower() or (old[1:] != old[1:].lower() and not old.isupper())
            joined[parts[0], parts[1], new if is_own else new.lower()] += count
    apart = Counter(pairwise(map(fold, pairs.originals))) if joined else Counter()
    joins: JoinTable = {}
    for (first, second, form), count in reversed(joined.most_common()):
        if count > apart[first, second]:
            confidence = (count + 0.5) / (count + apart[first, second] + 1)
            joins.setdefault(first, {})[second] = Join(form, confidence)
    return joins
