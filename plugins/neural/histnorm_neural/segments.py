"""Cutting sentences into segments, and batching those by length."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random

Words = Sequence[str]
Segment = Sequence[tuple[str, str]]
"""Words with their tags, or old words with their modern forms."""

# One block in this many is held out. More gives a surer validation error and less to learn from.
_HELD_OUT_EVERY = 30
_BLOCK = 20
_MOST_HELD_OUT = 500


def cut(sentences: Iterable[Segment], words: int) -> list[Segment]:
    """Each sentence in as many equal parts as brings them nearest to this many words."""
    segments = []
    for sentence in filter(None, sentences):
        parts = max(1, round(len(sentence) / words))
        edges = (len(sentence) * part // parts for part in range(parts + 1))
        segments += [sentence[start:end] for start, end in pairwise(edges)]
    return segments


def hold_out(segments: list[Segment]) -> tuple[list[Segment], list[Segment]]:
    """Segments for training and for validation. Too few to spare any serve as both."""
    stride = _BLOCK * max(_HELD_OUT_EVERY, len(segments) // _MOST_HELD_OUT)
    training = [each for at, each in enumerate(segments) if at % stride < stride - _BLOCK]
    validation = [each for at, each in enumerate(segments) if at % stride >= stride - _BLOCK]
    return training, validation or training[:_MOST_HELD_OUT]


def batches(segments: Sequence[Segment], size: int, seed: int) -> Iterator[list[Segment]]:
    """Endless batches of segments of similar length. With no segments, they are empty."""
    lots = Random(seed)
    while True:
        ordered = sorted(lots.sample(segments, len(segments)), key=len)
        epoch = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        yield from lots.sample(epoch, len(epoch)) or [[]]


def groups(lengths: Sequence[int], capacity: int) -> Iterator[list[int]]:
    """The indices by length, in groups that hold at most `capacity` with their padding."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[index] > capacity:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def side(segments: Iterable[Segment], which: int) -> list[Words]:
    """The first or the second member of every pair."""
    return [[pair[which] for pair in segment] for segment in segments]
