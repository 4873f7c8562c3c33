"""Cutting sentences into chunks, and batching those by length."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random

Chunk = Sequence[tuple[str, str]]
"""Words with their tags, or old words with their modern forms."""
ChunkSide = Sequence[str]
"""The first or the second members of a chunk's pairs."""

# One block in this many is held out. More gives a surer validation error and less to learn from.
_HELD_OUT_EVERY = 30
_BLOCK = 20
_MOST_HELD_OUT = 500


def cut(sentences: Iterable[Chunk], words: int) -> list[Chunk]:
    """Each sentence in as many equal parts as brings them nearest to this many words."""
    chunks = []
    for sentence in filter(None, sentences):
        parts = max(1, round(len(sentence) / words))
        edges = (len(sentence) * part // parts for part in range(parts + 1))
        chunks += [sentence[start:end] for start, end in pairwise(edges)]
    return chunks


def hold_out(chunks: list[Chunk]) -> tuple[list[Chunk], list[Chunk]]:
    """Chunks for training and for validation. If there are too few, they serve as both."""
    stride = _BLOCK * max(_HELD_OUT_EVERY, len(chunks) // _MOST_HELD_OUT)
    training = [each for at, each in enumerate(chunks) if at % stride < stride - _BLOCK]
    validation = [each for at, each in enumerate(chunks) if at % stride >= stride - _BLOCK]
    return training, validation or training[:_MOST_HELD_OUT]


def batches(chunks: Sequence[Chunk], size: int, seed: int) -> Iterator[list[Chunk]]:
    """Endless batches of chunks of similar length. With no chunks, they are empty."""
    rng = Random(seed)
    while True:
        ordered = sorted(rng.sample(chunks, len(chunks)), key=len)
        epoch = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        yield from rng.sample(epoch, len(epoch)) or [[]]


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


def side(chunks: Iterable[Chunk], which: int) -> list[ChunkSide]:
    """The first or the second member of every pair."""
    return [[pair[which] for pair in chunk] for chunk in chunks]
