"""Cutting two long texts into short windows that correspond, in about linear time.

An anchor is a phrase that both texts have. As in patience diff, the rarest phrases are matched, and
the longest chain of matches that is in order on both sides is kept.
"""

from bisect import bisect_left

import numpy as np

from histnorm.support.arrays import Ints

# The most words on the shorter side of a window. More is slower where anchors are few.
_NARROW = 60
# Words in an anchor. Fewer match by chance, and more are rare where the spellings differ much.
_PHRASE = 4
# Matches that are tried for each word. It limits the work on a text that repeats itself.
_MATCHES_PER_WORD = 1
_HASH_BASE = 0x2545F4914F6CDD1D


def narrowed(windows: Ints, olds: Ints, news: Ints) -> Ints:
    """Windows cut until all are narrow. A row has a start and an end in `olds`, and in `news`.

    Words are given as numbers. A wide window with no anchor is cut into equal parts.
    """
    widths = np.minimum(windows[:, 1] - windows[:, 0], windows[:, 3] - windows[:, 2])
    parts = [windows[widths <= _NARROW]]
    for start, end, new_start, new_end in windows[widths > _NARROW].tolist():
        sides = olds[start:end], news[new_start:new_end]
        if not len((cuts := _anchors(*sides))[0]):
            pieces = min(map(len, sides)) // _NARROW + 1
            cuts = [np.arange(1, pieces) * len(side) // pieces for side in sides]
        edges = np.r_[start, start + cuts[0], end], np.r_[new_start, new_start + cuts[1], new_end]
        inner = np.column_stack([column for at in edges for column in (at[:-1], at[1:])])
        parts.append(narrowed(inner, olds, news))
    return np.vstack(parts)


def _anchors(olds: Ints, news: Ints) -> list[Ints]:
    """The middle of each anchor, on the old side and on the new."""
    old_places, new_places = _matches(_phrases(olds), _phrases(news))
    order = np.lexsort((-new_places, old_places))
    chain = order[_longest_increasing(new_places[order].tolist())]
    return [places[chain] + _PHRASE // 2 for places in (old_places, new_places)]


def _phrases(words: Ints) -> Ints:
    """A hash of the phrase that begins at each word. The products overflow on purpose."""
    hashes = np.zeros(len(words) - _PHRASE + 1, np.int64)
    for offset in range(_PHRASE):
        hashes = hashes * _HASH_BASE + words[offset : offset + len(hashes)]
    return hashes


def _matches(olds: Ints, news: Ints) -> tuple[Ints, Ints]:
    """All pairs of places with the same phrase, for as many of the rarest as are affordable."""
    distinct, numbers = np.unique(np.append(olds, news), return_inverse=True)
    olds, news = numbers[: len(olds)], numbers[len(olds) :]
    old_counts, new_counts = (np.bincount(side, minlength=len(distinct)) for side in (olds, news))
    matches = old_counts * new_counts
    rarest, is_tried = matches.argsort(kind="stable"), np.zeros(len(distinct), bool)
    is_tried[rarest] = matches[rarest].cumsum() <= _MATCHES_PER_WORD * len(numbers)
    repeats = (new_counts * is_tried)[olds]
    firsts = (new_counts.cumsum() - new_counts)[olds] - (repeats.cumsum() - repeats)
    ranks = np.repeat(firsts, repeats) + np.arange(repeats.sum())
    return np.repeat(np.arange(len(olds)), repeats), news.argsort(kind="stable")[ranks]


def _longest_increasing(values: list[int]) -> list[int]:
    """The positions of a longest strictly increasing subsequence, by patience sorting."""
    tops, piles = list[int](), list[int]()
    for value in values:
        piles.append(pile := bisect_left(tops, value))
        tops[pile : pile + 1] = [value]
    chain: list[int] = []
    for position in reversed(range(len(values))):
        if piles[position] == len(tops) - 1 - len(chain):
            chain.append(position)
    return chain[::-1]
