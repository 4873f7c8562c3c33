"""The simplest backend: what the word most often became in the training pairs."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from histnorm.models.store import State
from histnorm.normalisers.sources.memory import by_count
from histnorm.normalisers.training.learning import judge_as_trained
from histnorm.normalisers.training.trained import TrainedNormaliser
from histnorm.normalisers.variety import AS_TRAINED, Variety
from histnorm.support import checks
from histnorm.text.batch import Candidate
from histnorm.text.folding import fold

# An unseen word is left alone, which is right about as often as not.
_UNSEEN_CONFIDENCE = 0.5


class LookupNormaliser(TrainedNormaliser):
    """`paper` is the plain baseline: a word must match exactly, and any other stays as it is."""

    method = "lookup"
    setting_checks: ClassVar = {"paper": checks.flag}

    def __init__(self, lang: str | None = None, *, paper: bool = False, **shared: Any) -> None:
        super().__init__(lang, **shared)
        self.paper = paper

    def adapt(self, sample: Sequence[str]) -> Variety:
        return judge_as_trained(self, sample, self.period or (AS_TRAINED if self.paper else None))

    def spellings(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        if self.paper:
            seen = self.from_pairs.memory.forms
            return [by_count(seen[word]) if word in seen else () for word in words]
        return self.from_pairs.memory.or_else(_unchanged)(words)

    def settings(self) -> State:
        return super().settings() | {"paper": self.paper}


def _unchanged(words: Sequence[str]) -> list[list[Candidate]]:
    return [[Candidate(fold(word), _UNSEEN_CONFIDENCE)] for word in words]
