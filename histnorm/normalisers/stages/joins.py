"""Two words that became one, as in `zu ſammen → zusammen`."""

from collections import Counter
from itertools import pairwise

import numpy as np

from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import fold, fold_token
from histnorm.text.pairs import Pairs
from histnorm.text.tokeniser import Tokeniser

Joins = dict[str, dict[str, tuple[str, float]]]
"""The joined form and its confidence, by the folded first word and then the second."""


def learn_joins(pairs: Pairs) -> Joins:
    """The neighbours that were joined more often than they were left apart."""
    split, joined = Tokeniser().split, Counter[tuple[str, str, str]]()
    for (old, new), count in Counter(pairs).items():
        parts = () if old.isalpha() else split(fold(old))[1::2]
        if len(parts) == 2 and all(part[0].isalpha() for part in parts) and len(split(new)) == 3:
            # A capital on a later part shows that the first one's is not just a sentence's.
            is_own = old.islower() or (old[1:] != old[1:].lower() and not old.isupper())
            joined[parts[0], parts[1], new if is_own else new.lower()] += count
    apart = Counter(pairwise(map(fold, pairs.originals))) if joined else Counter()
    joins: Joins = {}
    for (first, second, form), count in reversed(joined.most_common()):
        if count > apart[first, second]:
            confidence = (count + 0.5) / (count + apart[first, second] + 1)
            joins.setdefault(first, {})[second] = form, confidence
    return joins


def apply_joins(joins: Joins, batch: Batch, readings: list[Reading]) -> None:
    """Put the joined form on the first token, and an empty one on the second."""
    breaks = set(batch.breaks)
    for index in np.flatnonzero(batch.where(lambda word: fold_token(word) in joins)[:-1]).tolist():
        first, second = batch.words[index : index + 2]
        found = joins[fold_token(first)].get(fold_token(second))
        if found and readings[index][0].form and index + 1 not in breaks:
            form, confidence = found
            for at, joined in (index, copy_case(first, form)), (index + 1, ""):
                apart = (Candidate(f, p * (1 - confidence)) for f, p in readings[at])
                readings[at] = (Candidate(joined, confidence), *apart)
