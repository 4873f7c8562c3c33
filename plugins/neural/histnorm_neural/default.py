"""The default recipe: respelt treebank sentences, and old text with its modern side's tags."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from histnorm import HMMTagger
from histnorm.toolkit import Batch, Tagged, has_virgules, key_of, virgule_tag
from histnorm_neural.chunks import Chunk, ChunkSide, side
from histnorm_neural.dictionary import build_dictionary
from histnorm_neural.network import WordNetwork, marked
from histnorm_neural.respelling import Respeller
from histnorm_neural.training import Recipe, TrainingCorpora

_SMOOTHING = 0.05
# The HMM's part in the tags of the modern side. It errs in other places than the network.
_HMM_SHARE = 0.4
# The share of chunks whose commas become virgules, if the pairs have those.
_VIRGULE_SHARE = 0.4


class DefaultRecipe(Recipe):
    chunk_words, tagged_batch, paired_batch = 40, 32, 16
    pos_weight, steps = 0.6, 3000
    learning_rate, weight_decay, largest_gradient = 4e-3, 0.05, 1.0

    def __init__(self, data: TrainingCorpora) -> None:
        keys = map(key_of, {*data.tagged.words, *data.pairs.originals, *data.pairs.moderns})
        alphabet = "".join(sorted({*"".join(map(marked, keys))}))
        dictionary = build_dictionary(data.lang, data.tagged, data.tagset)
        super().__init__(data, WordNetwork(alphabet, len(data.tagset), dictionary))
        self._respeller = Respeller(data.pairs)
        self._hmm = HMMTagger().fit(Tagged(self.tagged)) if data.pairs else None
        self._virgule = _virgule(data)

    def tagging_error(self, tagged: Sequence[Chunk], rng: Random) -> Tensor:
        tagged = [self._punctuate(chunk, rng) for chunk in tagged]
        scores = self.network([self._respeller.age(words, rng) for words in side(tagged, 0)])
        return cross_entropy(scores, self.answers(tagged), label_smoothing=_SMOOTHING)

    def spelling_error(self, paired: Sequence[Chunk], rng: Random) -> Tensor:
        """How far the tags of the old side are from those that the modern side is given."""
        target = self._soft_targets(side(paired, 1))
        scores = self.network([self._respeller.vary(words, rng) for words in side(paired, 0)])
        return cross_entropy(scores, target)

    def validation_error(
        self, tagged: Sequence[Chunk], paired: Sequence[Chunk], pos_weight: float
    ) -> float:
        """The share of wrong tags in the held-out sentences, as they are and respelt."""
        rng, modern = Random(0), side(tagged, 0)
        scores = self.network(modern + [self._respeller.age(words, rng) for words in modern])
        return float((scores.argmax(1) != self.answers(tagged).repeat(2)).float().mean())

    @torch.no_grad()
    def _soft_targets(self, modern: list[ChunkSide]) -> Tensor:
        assert self._hmm
        own: Tensor = self.network.eval()(modern).softmax(1)
        self.network.train()
        batch = Batch.of(modern)
        self._hmm.annotate(batch, confidences=True)
        tags = self.network.indices([self.tag_ids[tag] for tag in batch.tags or ()])
        weight = _HMM_SHARE * own.new_tensor(batch.tag_confidences)[:, None]
        return weight * one_hot(tags, len(self.tag_ids)) + (1 - weight) * own

    def _punctuate(self, chunk: Chunk, rng: Random) -> Chunk:
        if self._virgule and rng.random() < _VIRGULE_SHARE:
            return [self._virgule if pair[0] == "," else pair for pair in chunk]
        return chunk


def _virgule(data: TrainingCorpora) -> tuple[str, str] | None:
    """The word and tag that replace a comma if the old text has `/`."""
    marks = Counter(data.pairs.originals)
    counts = Counter(chain.from_iterable(data.tagged))
    usual = {word: tag for (word, tag), _ in reversed(counts.most_common())}
    if not has_virgules(marks["/"], marks[","]) or "," not in usual:
        return None
    return "/", virgule_tag(usual)
