"""Telling the scribes, printers and editors of a corpus apart by the words they write."""

from typing import NamedTuple, Self

import numpy as np

from histnorm.support.arrays import Floats, Ints, ascending, finite, require

# More hands find smaller scribes, with less text to learn each from.
_HANDS = 32
# Tokens from which a hand is judged, and that share one judgement.
_BLOCK, _STEP = 200, 10
# The commonest words, which alone tell the hands apart, and the rounds of EM.
_WORDS = 3000
_ROUNDS = 15
# Blocks of average text that are added to each hand.
_SMOOTHING = 30.0


class Hands(NamedTuple):
    """A mixture of unigram models over the commonest originals, known by their hashes."""

    keys: Ints
    scores: Floats
    """For each word, and last for any other, its log-likelihood in each hand."""

    def check(self) -> None:
        hands = max(1, self.scores.shape[1])
        require(ascending(self.keys), finite(self.scores, len(self.keys) + 1, hands))

    @classmethod
    def learn(cls, words: Ints) -> Self:
        """By hard EM over blocks of the text, starting from equal stretches of it."""
        distinct, counts = np.unique(words, return_counts=True)
        keys = np.sort(distinct[np.argsort(-counts, kind="stable")[:_WORDS]])
        blocks = np.zeros((len(words) // _BLOCK + 1, len(keys) + 1), np.float32)
        np.add.at(blocks, (np.arange(len(words)) // _BLOCK, places(keys, words)), 1)
        overall = (blocks.sum(0) + 1) / (blocks.sum() + 1)
        hands = np.arange(len(blocks)) * _HANDS // len(blocks)
        for _ in range(_ROUNDS):
            totals = np.eye(_HANDS)[hands].T @ blocks + _SMOOTHING * _BLOCK * overall
            scores = np.log(totals / totals.sum(1, keepdims=True) / overall).T
            hands = (blocks @ scores).argmax(1)
        return cls(keys, scores.astype(np.float32))

    def of(self, words: Ints, types: Ints) -> Ints:
        """For each token, the likeliest hand of the text around it."""
        if not len(types):
            return np.zeros(0, int)
        scores = self.scores[places(self.keys, words)[types]]
        sums = np.add.reduceat(scores, np.arange(0, len(types), _STEP)).cumsum(0)
        reach = _BLOCK // _STEP // 2
        sums = np.pad(np.pad(sums, ((reach, 0), (0, 0))), ((0, reach), (0, 0)), "edge")
        hands: Ints = np.repeat((sums[2 * reach :] - sums[: -2 * reach]).argmax(1), _STEP)
        return hands[: len(types)]


def places(keys: Ints, hashes: Ints) -> Ints:
    """Where each hash stands among sorted keys, or the place after the last."""
    found = keys.searchsorted(hashes)
    return np.where(np.append(keys, 0)[found] == hashes, found, len(keys))
