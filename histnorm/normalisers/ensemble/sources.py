"""The ensemble's candidate sources, each under the name that its features begin with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from histnorm.models import registry
from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser, is_trainable
from histnorm.normalisers.ensemble.variants import Variants
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.smt.decoder import Beam
from histnorm.normalisers.smt.translator import Translator
from histnorm.normalisers.sources.memory import Memory
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.variety import Variety
from histnorm.strings.ranking import flatten
from histnorm.support.arrays import Floats, Ints, require
from histnorm.support.records import rebuild
from histnorm.text.batch import Batch
from histnorm.text.folding import fold
from histnorm.text.pairs import Pairs

BUILT_IN = "lookup", "smt", "lev"
"""The methods whose models are always sources. That of `lookup` is called `memory`."""

# Forms that cost this much more than the best of `smt` are dropped. More is slower.
_MARGIN = 8.0
_QUICK = Limits(states=400, added_edit_cost=7.0)
_LEAST_CONFIDENCE = 1e-6


class Proposals(NamedTuple):
    """A source's lower-case forms for some words, one row each."""

    owners: Ints
    forms: list[str]
    values: Floats
    """Costs in nats, or from `memory` counts."""


@dataclass(frozen=True)
class PluginSource:
    """Any installed normaliser, fixed to the variety of the training text."""

    normaliser: Normaliser
    variety: Variety

    @classmethod
    def train(cls, method: str, lang: str | None, pairs: Pairs) -> Self:
        normaliser, text = registry.find("normaliser", method)(lang), Batch(pairs.originals)
        if is_trainable(type(normaliser)):
            data: Any = [text.words] if normaliser.learns_from == "text" else pairs
            normaliser.fit(data)
        return cls(normaliser, Variety(*normaliser.variety_of(text)[:2]))

    def propose(self, words: Sequence[str]) -> Proposals:
        found = [
            {form.lower(): confidence for form, confidence in reversed(reading)}
            for reading in self.normaliser.read(words, self.variety)
        ]
        owners, forms, confidences = flatten(found)
        return Proposals(owners, forms, -np.log(np.fmax(confidences, _LEAST_CONFIDENCE)))

    def state(self) -> State:
        lang, period, _ = self.variety
        return {"model": registry.embed(self.normaliser), "lang": lang, "period": period}

    @classmethod
    def restore(cls, state: State) -> Self:
        return cls(registry.unpack(state["model"]), Variety(state["lang"], state["period"]))


@dataclass(frozen=True)
class Sources:
    memory: Memory
    translator: Translator
    speller: Speller
    plugins: dict[str, PluginSource]
    shrinkage: float
    """How far the ranking is shrunk towards `lev`'s: 1 for a handful of pairs, 0 for a corpus."""
    has_variants: bool = True
    """False in a model of format 1."""

    def propose(self, words: Sequence[str]) -> dict[str, Proposals]:
        lowered, count = [word.lower() for word in words], len(words)
        return {
            "unchanged": Proposals(np.arange(count), list(map(fold, words)), np.zeros(count)),
            "memory": Proposals(*flatten(list(map(self.memory.recall, words)))),
            "variants": Proposals(*flatten(self._variants.costs(words))),
            "smt": Proposals(*self.translator.forms(lowered, _MARGIN)),
            "lev": Proposals(*flatten(self.speller.costs(lowered))),
        } | {name: plugin.propose(words) for name, plugin in self.plugins.items()}

    @cached_property
    def _variants(self) -> Variants:
        return Variants(self.memory if self.has_variants else Memory({}))

    def tuned(self, weights: Floats, beam: Beam) -> Self:
        """Spelling that is regular enough for a narrow beam needs less of `lev`'s search too."""
        limits = _QUICK if beam.size < Beam().size else Limits()
        speller = Speller(self.speller.profile, self.speller.lexicons, limits)
        return replace(self, translator=self.translator.tuned(weights, beam), speller=speller)

    def state(self) -> State:
        return {
            "smt": self.translator.state(),
            "lev": self.speller.state(),
            "plugins": {name: plugin.state() for name, plugin in self.plugins.items()},
            "shrinkage": self.shrinkage,
            "has_variants": self.has_variants,
        }

    @classmethod
    def restore(cls, state: State, knowledge: PairKnowledge) -> Self:
        lexicons = list(knowledge.lexicons.values())
        require(0 <= rebuild(float, state["shrinkage"]) <= 1)
        return cls(
            knowledge.memory,
            Translator.restore(state["smt"], lexicons),
            Speller.restore(state["lev"], lexicons),
            {name: PluginSource.restore(each) for name, each in state["plugins"].items()},
            state["shrinkage"],
            rebuild(bool, state["has_variants"]),
        )
