"""The one ranker that ships for all languages."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from histnorm.strings.reranker import Features, Reranker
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
        return cls(Reranker.from_json(saved), saved["languages"], saved["unseen_scale"])

    def dumps(self) -> str:
        scale = round(self.unseen_scale, 3)
        return self.ranker.to_json(languages=self.languages, unseen_scale=scale)

    def costs(self, features: Features, lang: str | None) -> Floats:
        return self.ranker.costs(features) * (1 if lang in self.languages else self.unseen_scale)
