"""The sentences of text that is only learnt from."""

from collections.abc import Iterator
from itertools import compress, count, pairwise

from histnorm.text.batch import Batch


def raw_sentences(batch: Batch) -> Iterator[list[str]]:
    """A line's end also ends a sentence: raw corpora often have no other sign of one."""
    gaps = batch.gaps or []
    line_ends = {gap for gap in set(gaps) if "\n" in gap or "\r" in gap}
    lines = compress(count(), map(line_ends.__contains__, gaps))
    edges = sorted({*batch.sentence_starts, *lines, len(batch)})
    return (batch.words[start:end] for start, end in pairwise(edges))
