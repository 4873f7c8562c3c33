"""The default network: a vector for each distinct word, and then an LSTM over the words."""

from collections.abc import Callable, Sequence
from itertools import chain
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, embedding_bag

from histnorm.toolkit import END, START, Batch, State, key_of, numbering
from histnorm_neural.chunks import ChunkSide
from histnorm_neural.dictionary import ALIKE, LikelyTags
from histnorm_neural.layers import Bidirectional, Network, Spans, clip
from histnorm_neural.spelling import letters, skeleton

# Sizes: larger is a little more accurate, and slower in proportion.
_LETTER, _WINDOW, _FILTERS = 32, 5, 192
_BUCKETS, _FEATURE = 1 << 15, 64
_WORD, _CONTEXT, _LAYERS = 192, 128, 2
# In training, the shares of units and of a word's features that are hidden.
_DROPOUT, _FEATURE_DROPOUT = 0.3, 0.25

_TYPES_AT_A_TIME = 512
_GAP = "\0"


class WordNetwork(Network):
    """A word is its letters, its affixes and what the dictionary says of it."""

    def __init__(self, alphabet: str, n_tags: int, dictionary: LikelyTags) -> None:
        super().__init__(alphabet)
        self.dictionary, self.n_tags = dictionary, n_tags
        self.characters = nn.Embedding(len(alphabet) + 1, _LETTER, padding_idx=0)
        self.filters = nn.Linear(_WINDOW * _LETTER, _FILTERS)
        self.features = nn.Embedding(_BUCKETS, _FEATURE)
        self.classes = nn.Embedding(4 * (n_tags + 1) + 4, _WORD)
        nn.init.normal_(self.features.weight, std=0.02)
        nn.init.normal_(self.classes.weight, std=0.1)
        self.word = nn.Linear(_FILTERS + _FEATURE, _WORD)
        self.level = nn.LayerNorm(_WORD)
        self.layers = nn.ModuleList(
            Bidirectional(nn.LSTM, 2 * _CONTEXT if depth else _WORD, _CONTEXT)
            for depth in range(_LAYERS)
        )
        self.shortcut = nn.Linear(_WORD, 2 * _CONTEXT)
        self.output = nn.Linear(2 * _CONTEXT, n_tags)

    def forward(self, chunks: Sequence[ChunkSide]) -> Tensor:
        ids = numbering()
        tokens = self.indices(list(map(ids.__getitem__, chain.from_iterable(chunks))))
        return self.in_context(embedding(tokens, self.embed(list(ids))), list(map(len, chunks)))

    def reader(self, batch: Batch) -> Callable[[Spans], Tensor]:
        starts = range(0, len(batch.types), _TYPES_AT_A_TIME)
        vectors = torch.cat([self.embed(batch.types[at : at + _TYPES_AT_A_TIME]) for at in starts])

        def read(spans: Spans) -> Tensor:
            tokens = self.indices(np.concatenate([batch.type_ids[a:b] for a, b in spans]))
            return self.in_context(vectors[tokens], [end - start for start, end in spans])

        return read

    def embed(self, words: ChunkSide) -> Tensor:
        keys = [key_of(clip(word)) for word in words]
        skeletons = list(map(skeleton, keys))
        features = self._sum_rows(self.features, list(map(_features, keys, skeletons)))
        classes = self._sum_rows(self.classes, list(map(self._classes, words, keys, skeletons)))
        read = torch.cat([self._read(keys), features], 1)
        vectors: Tensor = self.level(self.word(read) + classes)
        return vectors

    def in_context(self, vectors: Tensor, lengths: Sequence[int]) -> Tensor:
        grid, states = self.grid(lengths), self._dropout(vectors)
        total = self.shortcut(states)
        for layer in self.layers:
            states = self._dropout(layer(states, grid))
            total = total + states
        scores: Tensor = self.output(total)
        return scores

    def blueprint(self) -> State:
        return {"alphabet": self.alphabet, "n_tags": self.n_tags, "dictionary": self.dictionary}

    def _read(self, keys: ChunkSide) -> Tensor:
        """A convolution over the word's letters, with max pooling."""
        text = self.spell([marked(key) for key in keys])
        counts = text.lengths - _WINDOW + 1
        firsts = counts.cumsum() - counts
        starts = np.arange(counts.sum()) + np.repeat(text.offsets[:-1] - firsts, counts)
        windows = self.indices(text.symbols[starts[:, None] + np.arange(_WINDOW)])
        answers = self.filters(self.characters(windows).flatten(1))
        rows = self.indices(np.arange(len(starts)))
        return embedding_bag(rows, answers, self.indices(firsts), mode="max").relu()

    def _classes(self, word: str, key: str, outline: str) -> list[int]:
        """Rows for the dictionary's two tags of the word and of its skeleton, and for its case."""
        size, rows = self.n_tags + 1, list[int]()
        for entry in self.dictionary.get(key), self.dictionary.get(ALIKE + outline):
            rows += (self.n_tags, self.n_tags) if entry is None else divmod(entry, self.n_tags)
        case = word[:1].isupper() + 2 * word[1:].isupper()
        return [place * size + row for place, row in enumerate([*rows, case])]

    def _sum_rows(self, table: nn.Embedding, rows: list[list[int]]) -> Tensor:
        """The sum of each word's rows of a table."""
        ids = self.indices(rows)
        kept = dropout(torch.ones(ids.shape, device=ids.device), _FEATURE_DROPOUT, self.training)
        return torch.sum(table(ids) * kept[..., None], 1)

    def _dropout(self, states: Tensor) -> Tensor:
        return dropout(states, _DROPOUT, self.training)


def marked(key: str) -> str:
    """The letters that the network reads, with room for a window around each."""
    return f"{_GAP}{START}{letters(key) or _GAP}{END}{_GAP}"


def _features(key: str, outline: str) -> list[int]:
    parts = (key, outline, key[-2:], key[-3:], key[-4:], key[:3], outline[-3:], outline[:5])
    return [
        crc32(part.encode(errors="replace"), kind) % _BUCKETS for kind, part in enumerate(parts)
    ]
