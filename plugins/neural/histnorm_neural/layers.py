"""What both networks are made of."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn.functional import embedding

from histnorm.toolkit import Batch, Sequences, State
from histnorm_neural.chunks import ChunkSide

Spans = Sequence[tuple[int, int]]

# Characters read of one word. What is longer keeps its beginning and its end.
_LONGEST_WORD = 40


class Network(nn.Module):
    """Maps chunks of words to one row of tag scores for each word."""

    def __init__(self, alphabet: str) -> None:
        super().__init__()
        self.alphabet = alphabet
        self._letters = np.zeros(ord(max(alphabet)) + 2, np.int64)
        self._letters[list(map(ord, alphabet))] = np.arange(1, len(alphabet) + 1)

    @abstractmethod
    def forward(self, chunks: Sequence[ChunkSide]) -> Tensor: ...

    @abstractmethod
    def blueprint(self) -> State:
        """The constructor's arguments."""

    def reader(self, batch: Batch) -> Callable[[Spans], Tensor]:
        """A function that scores the words of any of the batch's sentences."""
        return lambda spans: self([batch.words[start:end] for start, end in spans])

    def spell(self, strings: Sequence[str]) -> Sequences:
        """The strings as positions in the alphabet, from 1. Any other character is 0."""
        points, offsets = Sequences.of(strings)
        return Sequences(self._letters.take(points, mode="clip"), offsets)

    def indices(self, numbers: ArrayLike) -> Tensor:
        """Whole numbers on the network's device."""
        return torch.as_tensor(np.asarray(numbers, np.int64), device=next(self.parameters()).device)

    def grid(self, lengths: ArrayLike) -> "Grid":
        return Grid(*map(self.indices, _lay_out(np.asarray(lengths))))


class Grid:
    """Lays out sequences that follow one another as padded columns, forwards and backwards.

    The padding comes last in both directions, so no real position can see it.
    """

    def __init__(self, ahead: Tensor, behind: Tensor, from_ahead: Tensor, from_behind: Tensor):
        self._directions = (ahead, from_ahead), (behind, from_behind)

    def scan(self, inputs: Tensor, layer: nn.RNNBase, backwards: bool) -> Tensor:
        there, back = self._directions[backwards]
        states, _ = layer(embedding(there, inputs))  # unlike indexing, it has a repeatable gradient
        return embedding(back, states.flatten(0, 1))


class Bidirectional(nn.Module):
    """A recurrent layer in each direction. On a CPU, this is much faster than packed sequences."""

    def __init__(self, kind: type[nn.GRU | nn.LSTM], inputs: int, width: int) -> None:
        super().__init__()
        self.ahead, self.behind = kind(inputs, width), kind(inputs, width)

    def forward(self, inputs: Tensor, grid: Grid) -> Tensor:
        states = grid.scan(inputs, self.ahead, False), grid.scan(inputs, self.behind, True)
        return torch.cat(states, 1)


def clip(word: str) -> str:
    half = _LONGEST_WORD // 2
    return word if len(word) <= _LONGEST_WORD else word[:half] + word[-half:]


def _lay_out(lengths: np.ndarray) -> tuple[np.ndarray, ...]:
    starts, owners = lengths.cumsum() - lengths, np.repeat(np.arange(len(lengths)), lengths)
    times = np.minimum(np.arange(lengths.max())[:, None], lengths - 1)
    places = np.arange(len(owners)) - starts[owners]
    return (
        starts + times,
        starts + lengths - 1 - times,
        places * len(lengths) + owners,
        (lengths[owners] - 1 - places) * len(lengths) + owners,
    )
