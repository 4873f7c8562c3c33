"""Finding the edits in pairs of words, and costing them by their counts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log

import numpy as np

from histnorm.normalisers.levenshtein.edits import Edit
from histnorm.strings.aligner import DELETED, align
from histnorm.strings.symbols import END, START
from histnorm.text.folding import plain
from histnorm.text.pairs import Pairs

Weights = Mapping[tuple[str, str], float]
"""Lower-case (old, modern) pairs, and how much each counts."""

Key = tuple[str, str, str, str]
"""An edit's old and new letters, and its left and right context."""

# Letters on either side of an edit. More learns whole morphemes, from lower counts.
_LONGEST_SIDE = 3
# A pair counts as its frequency to this power: at 0 rare words rule, and at 1 frequent ones.
_TOKEN_POWER = 0.6
# The pseudo-count that smooths an edit's rate in a context towards its general rate.
_CONTEXT_PRIOR = 3.0
# Letters that are never modern would make their edits free. This is the least they may cost.
_LEAST_COST = -4.0
# An insertion can repeat without reading a letter, so it must always cost something.
_LEAST_INSERTION_COST = 0.3
# `ſ` is a letter of its own if it becomes `s` this much more often than `s` stays.
_LONG_S_GAP = 0.25


def weigh(pairs: Pairs, power: float = _TOKEN_POWER) -> Weights:
    lowered = pairs.map(lambda word: word.lower().replace("’", "'"))
    return {pair: count**power for pair, count in Counter(lowered).items()}


def changes(pairs: Sequence[tuple[str, str]]) -> Iterator[list[Key]]:
    """For each pair, the stretches in which it differs. A long stretch goes letter by letter."""
    alignment = align([old for old, _ in pairs], [new for _, new in pairs])
    links, new_starts = alignment.links.tolist(), alignment.new.offsets.tolist()
    for (old, new), start, shift in zip(pairs, alignment.old.offsets.tolist(), new_starts):
        old, new, found = START + old + END, START + new + END, []
        steps = [
            (i, j - shift) for i, j in enumerate(links[start : start + len(old)]) if j != DELETED
        ]
        first = 0
        for last, (i, j) in enumerate(steps[1:], 1):
            if plain(old[i]) != new[j]:
                continue
            i0, j0 = steps[first]
            if max(i - i0, j - j0) <= _LONGEST_SIDE + 1:
                spans = [(i0 + 1, i, j0 + 1, j)]
            else:
                between = zip(steps[first:last], steps[first + 1 : last + 1])
                spans = [(a + 1, b, c + 1, d) for (a, c), (b, d) in between]
                spans += [(a, a + 1, c, c + 1) for a, c in steps[first + 1 : last]]
            spans.append((i, i + 1, j, j + 1))
            found += [
                (old[a:b], new[c:d], old[a - 1], old[b])
                for a, b, c, d in spans
                if old[a:b] != new[c:d] and max(b - a, d - c) <= _LONGEST_SIDE
            ]
            first = last
        yield found


def count_edits(weights: Weights, limit: int, least_words: int = 1) -> list[Edit]:
    """The `limit` most informative edits, at -log P(old | new) + log P(old | old)."""
    weights = _fold_long_s(weights)
    counts: dict[Key, float] = defaultdict(float)
    edited: dict[str, float] = defaultdict(float)
    words = Counter[Key]()
    for found, weight in zip(changes(list(weights)), weights.values()):
        for old, new, left, right in found:
            for context in ("", ""), (left, ""), ("", right):
                counts[old, new, *context] += weight
                words[old, new, *context] += 1
            for letter in new:
                edited[letter] += weight
    olds, news = (_substrings(weights, side) for side in (0, 1))

    def copying(old: str) -> float:
        return sum(
            log((news[letter] - edited[letter] + 0.5) / (news[letter] + 5)) for letter in old
        )

    scored = []
    for (old, new, left, right), count in counts.items():
        general = counts[old, new, "", ""]
        cost, gain = copying(old) - log(general / (news[new] + 5)), general
        if left or right:
            rate, seen = general / olds[old], olds[left + old + right]
            lift = (count + _CONTEXT_PRIOR * rate) / (seen + _CONTEXT_PRIOR) / rate
            cost, gain = cost - log(lift), 0.5 * (count * log(lift) - (count - seen * rate)) - 0.5
        if gain > 0 and words[old, new, left, right] >= least_words:
            scored.append(
                (gain, Edit(old, new, max(cost, copying(old), least_cost(old)), left, right))
            )
    return [edit for _, edit in sorted(scored, reverse=True)[:limit]]


def least_cost(old: str) -> float:
    return _LEAST_COST if old else _LEAST_INSERTION_COST


def _substrings(weights: Weights, side: int) -> dict[str, float]:
    """How often each short string occurs on one side. The empty one is between any two symbols."""
    counts: dict[str, float] = defaultdict(float)
    for pair, weight in weights.items():
        word = START + pair[side] + END
        counts[""] += weight * (len(word) - 1)
        for size in range(1, _LONGEST_SIDE + 2 - side):
            for start in range(len(word) - size + 1):
                counts[word[start : start + size]] += weight
    return counts


def _fold_long_s(weights: Weights) -> Weights:
    """Keep `ſ` apart from `s` only if they stand for different sounds, as in old Slovene."""
    shares = [
        np.mean(
            ["s" in new for old, new in weights if letter in old and other not in old] or [True]
        )
        for letter, other in ("ſs", "sſ")
    ]
    if shares[0] - shares[1] > _LONG_S_GAP:
        return weights
    folded: dict[tuple[str, str], float] = defaultdict(float)
    for (old, new), weight in weights.items():
        folded[plain(old), new] += weight
    return folded
