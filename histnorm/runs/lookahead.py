"""Filling the models' caches for many short documents at once.

A search for one page's few new words is mostly set-up. A word's readings do not depend on the
words beside it, so this changes nothing but the speed.
"""

from collections import defaultdict
from contextlib import suppress

from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.variety import Variety
from histnorm.pipelines.pipeline import Pipeline
from histnorm.support.errors import HistnormError
from histnorm.support.memo import CAPACITY
from histnorm.text.batch import Batch


class Lookahead:
    def __init__(self) -> None:
        self._met: dict[Variety | None, set[str]] = defaultdict(set)

    def for_judging(self, normaliser: Normaliser, batches: list[Batch]) -> None:
        """The documents are taken to be in the language of the first."""
        if new := self._new(batches, None):
            with suppress(HistnormError):
                normaliser.passages(new, normaliser.variety_of(batches[0]))

    def for_annotating(self, pipeline: Pipeline, batches: list[Batch], variety: Variety) -> None:
        if new := self._new(batches, variety):
            with suppress(HistnormError):
                pipeline.annotate(new, variety)

    def _new(self, batches: list[Batch], variety: Variety | None) -> Batch:
        if len(batches) < 2:
            return Batch([])
        if len(met := self._met[variety]) > CAPACITY:
            met.clear()
        new = list(set[str]().union(*(batch.types for batch in batches)) - met)
        met.update(new)
        return Batch(new, is_word_list=True)
