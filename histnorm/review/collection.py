"""The documents under review as one long batch, so that a token is known by its number."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from histnorm.formats import html
from histnorm.formats.base import Segment
from histnorm.normalisers.variety import Variety
from histnorm.review.anchors import Anchors
from histnorm.review.tally import Tally
from histnorm.support.arrays import Ints
from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token

# Tokens on one page of the browser. A longer collection has several volumes.
VOLUME = 300_000


class Stretch(NamedTuple):
    """An annotated segment, and the number of its first token."""

    first: int
    batch: Batch
    places: Mapping[str, Sequence[object]]
    document: "Reviewed"


class Reviewed:
    """A document, whose tokens are those from `first` up to `end`."""

    def __init__(self, path: str, name: str, first: int) -> None:
        self.path, self.name, self.first = path, name, first
        self.words: list[str] = []
        self.variety = Variety()

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self.words)


class Collection:
    def __init__(self) -> None:
        self.documents, self.stretches = list[Reviewed](), list[Stretch]()
        self.batch, self.tally = Batch([], [], [""], []), Tally()
        self.fixed: set[int] = set()
        """The tokens whose form their file cannot take."""

    def add(self, path: str, name: str, parts: Iterable[tuple[Segment, Batch, Variety]]) -> None:
        document, whole = Reviewed(path, name, len(self.batch)), self.batch
        assert whole.gaps and whole.readings is not None
        for segment, batch, document.variety in parts:
            first = len(whole)
            self.stretches.append(Stretch(first, batch, html.margin(segment), document))
            self.fixed.update(first + token for token in segment.fixed(batch))
            self.tally.add(Tally.of(batch, document.variety))
            document.words += batch.words
            whole.words += batch.words
            whole.readings += batch.candidates
            whole.gaps[-1:] = [" ", *(batch.gaps or [" "] * (len(batch) + 1))[1:]]
            whole.breaks += (first + token for token in [0, *batch.breaks])
            whole.given |= {first + token: form for token, form in batch.given.items()}
            for key, values in batch.annotations.items():
                whole.annotations.setdefault(key, []).extend(values)
        self.documents.append(document)

    def prepare(self) -> None:
        """Build now what the first decision would otherwise wait for."""
        _ = self._types, [each.document.anchors for each in self.volumes[0]]

    def stretch_of(self, token: int) -> Stretch:
        return self.stretches[bisect_right(self.stretches, token, key=lambda each: each.first) - 1]

    def place_of(self, token: int) -> str:
        stretch = self.stretch_of(token)
        return html.place(stretch.places, token - stretch.first)

    def tokens_of(self, words: Iterable[str]) -> Ints:
        """The occurrences of these words, in any case and any letter shapes."""
        keys = {fold_token(word.strip()) for word in words}
        is_wanted = np.zeros(len(self.batch.types), bool)
        is_wanted[[at for key in keys for at in self._types.get(key, ())]] = True
        return np.flatnonzero(is_wanted[self.batch.type_ids])

    @cached_property
    def volumes(self) -> list[list[Stretch]]:
        volumes: list[list[Stretch]] = [[]]
        for stretch in self.stretches:
            if volumes[-1] and stretch.first + len(stretch.batch) - volumes[-1][0].first > VOLUME:
                volumes.append([])
            volumes[-1].append(stretch)
        return volumes

    @cached_property
    def _types(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, word in enumerate(self.batch.types):
            found[fold_token(word.strip())].append(at)
        return found
