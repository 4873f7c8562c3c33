"""Running text that is spread over the pieces of some markup, and is respelt where it stands."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from histnorm.support.arrays import Flags, Ints
from histnorm.text.passage import Passage, boundaries, distribute
from histnorm.text.tokeniser import Tokeniser


class Replacement(NamedTuple):
    """A stretch of what one piece shows, and its new text."""

    start: int
    end: int
    text: str


class SpreadText:
    """Each piece has `shown` a part of the text, and only those that are `editable` can change.

    A word with a letter in any other piece is left alone.
    """

    def __init__(self, shown: list[str], editable: Flags, tokeniser: Tokeniser) -> None:
        self.shown, self._editable, self.edges = shown, editable, boundaries(shown)
        self.passage = Passage("".join(shown), tokeniser)
        self.batch = self.passage.batch
        self.starts, ends = self.passage.edges()
        for piece in np.flatnonzero(~editable & (np.diff(self.edges) > 0)).tolist():
            if not shown[piece].isspace():
                first = ends.searchsorted(self.edges[piece], "right")
                for index in range(first, self.starts.searchsorted(self.edges[piece + 1])):
                    self.batch.given[index] = self.batch.words[index]
        self.fixed = set(self.batch.given)

    def pieces_at(self, positions: Ints) -> Ints:
        return self.edges.searchsorted(positions, "right") - 1

    def replacements(self) -> dict[int, list[Replacement]]:
        """By piece, what the batch's forms change. A word in several pieces is shared out."""
        found = defaultdict(list)
        for start, end, form in self.passage.replacements():
            first, last = self.pieces_at(np.array([start, end - 1])).tolist()
            pieces = [piece for piece in range(first, last + 1) if self.shown[piece]]
            offsets = self.edges[pieces].tolist()
            spans = [
                (a - at, b - at)
                for at, (a, b) in zip(offsets, pairwise([start, *offsets[1:], end]))
            ]
            parts = [self.shown[piece][a:b] for piece, (a, b) in zip(pieces, spans)]
            for piece, span, old, new in zip(pieces, spans, parts, distribute(form, parts)):
                if old != new and self._editable[piece]:
                    found[piece].append(Replacement(*span, new))
        return found


def replaced(text: str, replacements: list[Replacement], write: Callable[[str, str], str]) -> str:
    """A text with what `write` makes of the old and the new in each of these stretches."""
    done, parts = 0, list[str]()
    for start, end, new in replacements:
        parts += text[done:start], write(text[start:end], new)
        done = end
    return "".join([*parts, text[done:]])
