"""The one ranker that ships for all languages."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.sources.reranker import Features, Reranker
from histnorm.support.arrays import Floats

WEIGHTS = Path(__file__).with_name("ranker.json")
"""`python -m histnorm.fitting` refits it."""


class ShippedRanker(NamedTuple):
    ranker: Reranker
    languages: Sequence[str]
    """Those that it was trained on."""
    unseen_scale: float
    """The factor on its costs that calibrates it for the other languages."""

    @classmethod
    @functools.cache
    def load(cls) -> Self:
        saved = json.loads(WEIGHTS.read_bytes())
        arrays = (np.array(saved[name], np.float32) for name in Reranker._fields[1:])
        return cls(Reranker(saved["features"], *arrays), saved["languages"], saved["unseen_scale"])

    def dumps(self) -> str:
        features, *arrays = self.ranker
        rounded = (np.asarray(array, float).round(4).tolist() for array in arrays)
        saved = dict(zip(Reranker._fields, [features, *rounded]))
        saved |= {"languages": self.languages, "unseen_scale": round(self.unseen_scale, 3)}
        return json.dumps(saved).replace("], ", "],\n") + "\n"

    def costs(self, features: Features, lang: str | None) -> Floats:
        return self.ranker.costs(features) * (1 if lang in self.languages else self.unseen_scale)
