"""The simplest backend: what the word most often became in the training pairs."""

from collections.abc import Iterable, Sequence

from histnorm.normalisers.training.trained import TrainedNormaliser
from histnorm.normalisers.variety import Variety
from histnorm.text.batch import Candidate
from histnorm.text.folding import fold

# An unseen word is left alone, which is right about as often as not.
_UNSEEN_CONFIDENCE = 0.5


class LookupNormaliser(TrainedNormaliser):
    method = "lookup"

    def spellings(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        return self.from_pairs.memory.or_else(_unchanged)(words)


def _unchanged(words: Sequence[str]) -> list[list[Candidate]]:
    return [[Candidate(fold(word), _UNSEEN_CONFIDENCE)] for word in words]
