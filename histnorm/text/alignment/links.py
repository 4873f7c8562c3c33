"""Aligning two sequences of words by their likeness, with splits, joins and gaps."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from histnorm.support.arrays import Floats, Ints, code_points, numbering
from histnorm.support.compiled import allocating_kernel, inner
from histnorm.text.alignment.anchors import narrowed
from histnorm.text.folding import compose, consonants, list_key, skeleton
from histnorm.text.guards import LONGEST_WORD
from histnorm.text.passage import boundaries

# The numbers of old and of modern words in a link. More than three is a rewording.
_SHAPES = np.array([(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)])
# A link scores from −1 to 1, and a gap of any length costs this. Lower links more chance words.
_GAP = 1.1
# The likeness of a word to a sign that stands for one, such as `&`.
_SIGN_LIKENESS = 0.6
SIGNS = frozenset("&⁊ꝫ")
_SIGN = ord("&")

_INNER_MARKS = re.compile(r"(?<=\w)[-‐:. ]|[-‐:. ](?=\w)")
_SKIP_OLD, _SKIP_NEW = len(_SHAPES), len(_SHAPES) + 1


class Links(NamedTuple):
    """In the order of the texts, `olds[starts[i]:ends[i]]` is `news[new_starts[i]:new_ends[i]]`."""

    starts: Ints
    ends: Ints
    new_starts: Ints
    new_ends: Ints
    likenesses: Floats
    """1 − the edit distance of the skeletons over the length of the longer."""


class _Skeletons(NamedTuple):
    """Word i is `letters[offsets[types[i]]:offsets[types[i] + 1]]`."""

    letters: Ints
    offsets: Ints
    types: Ints


def link(olds: Sequence[str], news: Sequence[str], windows: Ints) -> Links:
    """Align the words in each window: a row with its start and end in `olds`, and in `news`."""
    numbers, keys = numbering(), numbering()
    types = np.fromiter(map(numbers.__getitem__, [*olds, *news]), int, len(olds) + len(news))
    spelt = list(map(_skeleton_of, numbers))
    rough = np.array([keys[consonants(word)] for word in spelt], int)[types]
    shift = np.array([0, 0, len(olds), len(olds)])
    narrow = narrowed(windows, rough[: len(olds)], rough[len(olds) :]) + shift
    spans, likenesses = np.zeros((len(olds), 4), int), np.full(len(olds), -1.0)
    words = _Skeletons(code_points("".join(spelt)), boundaries(spelt), types)
    _align(words, narrow, spans, likenesses)
    starts, ends, new_starts, new_ends = (spans[likenesses >= 0] - shift).T
    return Links(starts, ends, new_starts, new_ends, likenesses[likenesses >= 0])


def _skeleton_of(token: str) -> str:
    if token in SIGNS:
        return chr(_SIGN)
    key = list_key(compose(token[:LONGEST_WORD]))
    return skeleton(_INNER_MARKS.sub("", key))[:LONGEST_WORD] or "?"


@allocating_kernel
def _align(words: _Skeletons, windows: Ints, spans: Ints, likenesses: Floats) -> None:
    """Needleman and Wunsch's algorithm, with one cost for a gap of any length.

    open[i, j] = max(open[i − 1, j], open[i, j − 1], best[i, j] − gap)
    best[i, j] = max(open[i − 1, j], open[i, j − 1], best[i − a, j − b] + score) over shapes (a, b)

    A link is written to the row of its first old word.
    """
    scratch = np.zeros((3, 3 * LONGEST_WORD + 1), np.int32)
    for start, end, new_start, new_end in windows:
        rows, columns = end - start + 1, new_end - new_start + 1
        best, opened = np.zeros((4, columns)), np.zeros(columns)
        steps = np.zeros((rows, columns, 2), np.int8)  # the last step to `best`, and to `open`
        for i in range(rows):
            for j in range(columns):
                above, left = opened[j] if i else -np.inf, opened[j - 1] if j else -np.inf
                skipped, skip = max(above, left), _SKIP_OLD if above > left else _SKIP_NEW
                score, step = skipped if i or j else 0.0, skip
                for shape in range(len(_SHAPES)):
                    a, b = _SHAPES[shape, 0], _SHAPES[shape, 1]
                    if a <= i and b <= j and best[(i - a) % 4, j - b] + 1 >= score:
                        alike = _likeness(words, start + i - a, a, new_start + j - b, b, scratch)
                        linked = best[(i - a) % 4, j - b] + 2 * alike - 1
                        if alike >= 0 and linked >= score:
                            score, step = linked, shape
                best[i % 4, j], opened[j] = score, max(skipped, score - _GAP)
                steps[i, j, 0], steps[i, j, 1] = step, skip if skipped > score - _GAP else step
        i, j, in_gap = rows - 1, columns - 1, 0
        while i and j:
            step = steps[i, j, in_gap]
            in_gap = int(step >= _SKIP_OLD)
            a, b = (
                (_SHAPES[step, 0], _SHAPES[step, 1])
                if not in_gap
                else (_SKIP_NEW - step, step - _SKIP_OLD)
            )
            i, j = i - a, j - b
            if not in_gap:
                old, new = start + i, new_start + j
                spans[old] = old, old + a, new, new + b
                likenesses[old] = _likeness(words, old, a, new, b, scratch)


@inner
def _likeness(words: _Skeletons, old: int, a: int, new: int, b: int, scratch: Ints) -> float:
    """That of `a` words to `b` others, or −1 if they are not to be linked.

    A split or a join must be a closer fit than it is without its first or its last word.
    """
    is_single = a == b
    if is_single and words.types[old] == words.types[new]:
        return 1.0
    length, new_length = _spell(words, old, a, scratch[0]), _spell(words, new, b, scratch[1])
    longer = max(length, new_length)
    if is_single and (scratch[0, 0] == _SIGN) != (scratch[1, 0] == _SIGN):
        return _SIGN_LIKENESS
    if not is_single and 3 * abs(length - new_length) > longer:
        return -1.0
    distance = _distance(scratch, length, new_length)
    if not is_single and 2 * distance > longer:
        return -1.0
    for first in range(0 if is_single else 2):
        length = _spell(words, old + first * (a > 1), max(1, a - 1), scratch[0])
        new_length = _spell(words, new + first * (b > 1), max(1, b - 1), scratch[1])
        if _distance(scratch, length, new_length) <= distance:
            return -1.0
    return 1 - distance / longer


@inner
def _spell(words: _Skeletons, first: int, count: int, letters: Ints) -> int:
    """Write some words as one skeleton, in which no letter is doubled, and return its length."""
    length = 0
    for word in words.types[first : first + count]:
        for letter in words.letters[words.offsets[word] : words.offsets[word + 1]]:
            if not length or letter != letters[length - 1]:
                letters[length] = letter
                length += 1
    return length


@inner
def _distance(scratch: Ints, length: int, new_length: int) -> int:
    """The Levenshtein distance between the first two rows. The third holds a row of its table."""
    old, new, row = scratch[0], scratch[1], scratch[2]
    for j in range(new_length + 1):
        row[j] = j
    for i in range(length):
        diagonal, row[0] = row[0], i + 1
        for j in range(new_length):
            least = min(diagonal + (old[i] != new[j]), row[j] + 1, row[j + 1] + 1)
            diagonal, row[j + 1] = row[j + 1], least
    return int(row[new_length])
