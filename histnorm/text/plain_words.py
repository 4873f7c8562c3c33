"""The tokeniser's short cut for long texts, most of whose tokens are plain words that recur.

A plain word has only letters. Before it is a space or a line end, and before that a letter or a
closing mark, so it cannot continue a divided word. After it is a space or a closing mark.
"""

import functools
from collections.abc import Callable
from itertools import chain, compress

import numpy as np

from histnorm.support.arrays import Ints, code_points, lengths_of, offsets_of, picked, ranges
from histnorm.support.compiled import inner, kernel

_OTHER, _SPACE, _LETTER, _CLOSING, _STOP = range(5)
# This character and all later ones count as `_OTHER`.
_LAST_CHARACTER = 0x2100


def split_around_plain_words(
    text: str, split: Callable[[str], list[str]], has_abbreviations: bool
) -> list[str]:
    """What `split` gives for the text, but it sees only the distinct stretches between plain words.

    A colon is a closing mark if a space follows it. So is a full stop, if it ends no abbreviation.
    """
    codes = code_points(text + "\0\0")  # the kernel looks two characters ahead
    edges = np.empty(len(text) + 2, np.int64)
    count = _find_parts(codes, _classes(has_abbreviations), edges)
    firsts, numbers = np.empty(count, np.int64), np.empty(count, np.int64)
    slots = np.full(2 << count.bit_length(), -1, np.int32)
    firsts = firsts[: _number_parts(codes, edges, slots, firsts, numbers)]
    parts = [
        text[start:end] for start, end in zip(edges[firsts].tolist(), edges[firsts + 1].tolist())
    ]
    is_stretch = firsts % 2 == 0
    stretches = list(map(split, compress(parts, is_stretch.tolist())))
    # The pieces of a stretch stand in a row after the parts, and a word is its own only piece.
    starts, offsets = np.arange(len(parts)), len(parts) + offsets_of(lengths_of(stretches))
    ends = starts + 1
    starts[is_stretch], ends[is_stretch] = offsets[:-1], offsets[1:]
    return picked([*parts, *chain.from_iterable(stretches)], ranges(starts[numbers], ends[numbers]))


@functools.cache
def _classes(has_abbreviations: bool) -> Ints:
    characters = np.arange(_LAST_CHARACTER + 1, dtype=np.int32).view("U1")
    classes = np.where(np.strings.isalpha(characters), _LETTER, _OTHER).astype(np.uint8)
    classes[code_points(" \r\n")], classes[code_points(",;!?)–—")] = _SPACE, _CLOSING
    classes[code_points(":" if has_abbreviations else ":.")] = _STOP
    return classes


@kernel
def _find_parts(codes: Ints, classes: Ints, edges: Ints) -> int:
    """Write the edges of stretches and plain words in turn, and return how many parts there are."""
    at, count, end = 0, 1, len(codes) - 2
    edges[0], is_after_space, is_closed = 0, False, False
    while at < end:
        start, kind = at, _class(codes, classes, at)
        at += 1
        if kind == _LETTER:
            while _class(codes, classes, at) == _LETTER:
                at += 1
            after = _class(codes, classes, at)
            if after == _STOP and _class(codes, classes, at + 1) != _SPACE:
                after = _OTHER
            if is_after_space and is_closed and after != _OTHER:
                edges[count], edges[count + 1] = start, at
                count += 2
        is_after_space = kind == _SPACE
        is_closed = is_closed if is_after_space else kind != _OTHER
    edges[count] = end
    return count


@kernel
def _number_parts(codes: Ints, edges: Ints, slots: Ints, firsts: Ints, numbers: Ints) -> int:
    """Give equal parts one number, and note the first part of each. `slots` is a hash table."""
    count, mask = 0, len(slots) - 1
    for part in range(len(numbers)):
        slot = 0
        for at in range(edges[part], edges[part + 1]):
            slot = (slot + codes[at]) * 0x2545F4914F6CDD1D
        slot = slot >> 40 & mask
        while slots[slot] >= 0 and not _are_equal(codes, edges, part, firsts[slots[slot]]):
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, part
            count += 1
        numbers[part] = slots[slot]
    return count


@inner
def _class(codes: Ints, classes: Ints, at: int) -> int:
    return int(classes[min(codes[at], _LAST_CHARACTER)])


@inner
def _are_equal(codes: Ints, edges: Ints, part: int, other: int) -> bool:
    """A stretch never equals a word."""
    length = edges[part + 1] - edges[part]
    differs = (part - other) % 2 or length != edges[other + 1] - edges[other]
    for at in range(0 if differs else length):
        differs |= codes[edges[part] + at] != codes[edges[other] + at]
    return not differs
