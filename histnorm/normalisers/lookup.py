"""The simplest backend: what the word most often became in the training pairs."""

from collections.abc import Sequence

from histnorm.normalisers.base import Variety
from histnorm.normalisers.trained import TrainedNormaliser
from histnorm.text.batch import Candidate
from histnorm.text.folding import fold

# An unseen word is left alone, which is right about as often as not.
_UNSEEN_CONFIDENCE = 0.5


class LookupNormaliser(TrainedNormaliser):
    method = "lookup"

    def spellings(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        return self.recall_or(_unchanged, words)


def _unchanged(words: list[str]) -> list[list[Candidate]]:
    return [[Candidate(fold(word), _UNSEEN_CONFIDENCE)] for word in words]
