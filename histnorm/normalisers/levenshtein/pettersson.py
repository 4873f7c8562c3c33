"""Pettersson's weights and threshold (Pettersson, Megyesi and Nivre 2013)."""

from collections import Counter
from itertools import product
from statistics import fmean, pstdev

import Levenshtein

from histnorm.normalisers.levenshtein.counting import changes
from histnorm.normalisers.levenshtein.edits import Edit, Profile
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.text.folding import fold
from histnorm.text.pairs import Pairs

# An edit that is seen less often gets no weight of its own.
_LEAST_COUNT = 50
# Deleting or inserting one or two letters, and substituting 1:1, 2:1 or 1:2.
_SHAPES = {(1, 0), (2, 0), (0, 1), (0, 2), (1, 1), (2, 1), (1, 2)}
# The weight of word costs. It is so low that frequency only breaks ties.
_PRIOR = 1e-4
# The threshold lies this many standard deviations above the mean distance, as in the paper.
_DEVIATIONS = 1.96
# The search is exact, so it needs far more states than the default.
_LIMITS = Limits(
    width=1,
    margin=0.0,
    states=30_000,
    prior=_PRIOR,
    heuristic_weight=0.0,
    compounds=False,
    unlisted=False,
)


def learn(pairs: Pairs, tuning: Pairs) -> tuple[Profile, Limits]:
    """An edit of s weighs unchanged(s) / (unchanged(s) + count(edit)); any other single one, 1."""
    counts = Counter(pairs.map(fold))
    seen, unchanged = Counter[tuple[str, str]](), Counter[str]()
    for ((word, _), count), found in zip(counts.items(), changes(list(counts))):
        for size in range(3):
            for start in range(len(word) - size + 1):
                unchanged[word[start : start + size]] += count
        for old, new, _, _ in found:
            seen[old, new] += count
            unchanged[old] -= count
    olds, news = ({"", *"".join(side)} for side in zip(*counts))
    weights = {(old, new): 1.0 for old, new in product(olds, news) if old != new}
    for (old, new), count in seen.items():
        if count >= _LEAST_COUNT and (len(old), len(new)) in _SHAPES:
            weights[old, new] = unchanged[old] / (unchanged[old] + count)
    distances = [Levenshtein.distance(old, new) for old, new in tuning.map(fold) if old != new]
    threshold = fmean(distances) + _DEVIATIONS * pstdev(distances) if distances else 0.0
    limits = _LIMITS._replace(edit_cost=threshold)
    return Profile([Edit(*edit, weight) for edit, weight in sorted(weights.items())]), limits
