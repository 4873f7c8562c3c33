"""The network and the loss of Hardmeier (2016)."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from histnorm.toolkit import State
from histnorm_neural.chunks import Chunk, ChunkSide, side
from histnorm_neural.layers import Bidirectional, Network, clip
from histnorm_neural.training import Recipe, TrainingCorpora

# The layer sizes of the paper's Table 1, with the hidden layer of its best German system.
_EMBEDDING, _FIRST, _SECOND, _HIDDEN = 50, 100, 51, 100


class CharacterNetwork(Network):
    """Reads a whole chunk character by character, just as it is written."""

    def __init__(self, alphabet: str, n_tags: int) -> None:
        super().__init__(alphabet)
        self.characters = nn.Embedding(len(alphabet) + 1, _EMBEDDING, padding_idx=0)
        self.first = Bidirectional(nn.GRU, _EMBEDDING, _FIRST)
        self.between = nn.Linear(2 * _FIRST, _FIRST)
        self.second = Bidirectional(nn.GRU, _FIRST, _SECOND)
        self.combination = nn.Linear(2 * _SECOND, _SECOND)
        self.hidden = nn.Linear(_SECOND, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, n_tags)

    def represent(self, chunks: Sequence[ChunkSide]) -> Tensor:
        """Layers 1 to 5: each word from the states that the two directions reach just after it."""
        chunks = [list(map(clip, words)) for words in chunks]
        text = self.spell([f" {' '.join(words)} " for words in chunks])
        grid = self.grid(text.lengths)
        states = self.first(self.characters(self.indices(text.symbols)), grid)
        ahead, behind = self.second(self.between(states), grid).chunk(2, 1)
        spans = np.array([len(word) + 1 for words in chunks for word in words])
        ends = spans.cumsum() + np.repeat(np.arange(len(chunks)), list(map(len, chunks)))
        edges = embedding(self.indices(ends), ahead), embedding(self.indices(ends - spans), behind)
        combined: Tensor = self.combination(torch.cat(edges, 1))
        return combined

    def forward(self, chunks: Sequence[ChunkSide]) -> Tensor:
        scores: Tensor = self.output(self.hidden(self.represent(chunks)).tanh())
        return scores

    def blueprint(self) -> State:
        return {"alphabet": self.alphabet, "n_tags": self.output.out_features}


class PaperRecipe(Recipe):
    """E_POS is the cross-entropy of the tags, and E_norm the squared error between spellings."""

    network: CharacterNetwork
    chunk_words, tagged_batch, paired_batch = 25, 30, 30
    pos_weight, steps = 0.8, 2500
    learning_rate, weight_decay, largest_gradient = 1e-2, 0.0, 10.0

    def __init__(self, data: TrainingCorpora) -> None:
        words = [*data.tagged.words, *data.pairs.originals, *data.pairs.moderns]
        alphabet = "".join(sorted({*" ".join(words), " "}))
        super().__init__(data, CharacterNetwork(alphabet, len(data.tagset)))

    def tagging_error(self, tagged: Sequence[Chunk], rng: Random) -> Tensor:
        return cross_entropy(self.network(side(tagged, 0)), self.answers(tagged))

    def spelling_error(self, paired: Sequence[Chunk], rng: Random) -> Tensor:
        old, modern = self.network.represent(side(paired, 0) + side(paired, 1)).chunk(2)
        return (old - modern).square().mean()

    def validation_error(
        self, tagged: Sequence[Chunk], paired: Sequence[Chunk], pos_weight: float
    ) -> float:
        return self.loss(tagged, paired, pos_weight, Random(0)).item()
