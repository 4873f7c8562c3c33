"""The short way to write a backend that learns from pairs and needs no lexicon."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.levenshtein.profiles import any_period
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.training.learning import judge_as_trained, learn_shared
from histnorm.normalisers.variety import Variety
from histnorm.support import checks
from histnorm.text.batch import Candidate


class TrainedNormaliser(Normaliser):
    """Learns the pairs' words, case and joins into `from_pairs`. A subclass adds `spellings`."""

    setting_checks: ClassVar[Mapping[str, checks.Check]] = {"period": any_period}

    def __init__(
        self, lang: str | None = None, *, period: str | None = None, **shared: Any
    ) -> None:
        super().__init__(lang, **shared)
        self.period = period

    @abstractmethod
    def spellings(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        """Like `candidates`, but the forms are all lower case."""

    def fit(self, pairs: Iterable[tuple[str, str]]) -> Self:
        """Learn from (original, modern) pairs of words or of sentences, in the text's order."""
        learn_shared(self, pairs, with_lexicons=False)
        return self

    def adapt(self, sample: Sequence[str]) -> Variety:
        return judge_as_trained(self, sample, self.period)

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        return self.from_pairs.candidates(lambda old: self.spellings(old, variety), words, variety)

    def settings(self) -> State:
        return super().settings() | {"period": self.period}

    def state(self) -> State:
        return self.from_pairs.state()

    def restore(self, state: State) -> None:
        self.from_pairs = PairKnowledge.restore(state, has_lexicons=False)
