"""Filling the models' caches for many short documents at once.

A search for one page's few new words is mostly set-up. A word's readings do not depend on the
words beside it, so this changes nothing but the speed.
"""

from collections import defaultdict
from contextlib import suppress
from itertools import islice

from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.variety import Variety
from histnorm.pipelines.pipeline import Pipeline
from histnorm.support.errors import HistnormError
from histnorm.support.memo import CAPACITY
from histnorm.text.batch import Batch
from histnorm.text.folding import compose
from histnorm.text.guards import is_guarded

# Words of running text for each new word, since rare words alone would not tell their language.
_RUNNING_WORDS = 3


class Lookahead:
    def __init__(self) -> None:
        self._met: dict[Variety | None, set[str]] = defaultdict(set)

    def for_judging(self, normaliser: Normaliser, batches: list[Batch]) -> None:
        if new := [compose(word) for word in self._new(batches, None) if not is_guarded(word)]:
            running = (word for batch in batches for word in filter(str.isalpha, batch.words))
            with suppress(HistnormError):
                normaliser.adapt([*new, *islice(running, _RUNNING_WORDS * len(new))])

    def for_annotating(self, pipeline: Pipeline, batches: list[Batch], variety: Variety) -> None:
        if new := self._new(batches, variety):
            with suppress(HistnormError):
                pipeline.annotate(Batch(new), variety)

    def _new(self, batches: list[Batch], variety: Variety | None) -> list[str]:
        if len(batches) < 2:
            return []
        if len(met := self._met[variety]) > CAPACITY:
            met.clear()
        new = list(set[str]().union(*(batch.types for batch in batches)) - met)
        met.update(new)
        return new
