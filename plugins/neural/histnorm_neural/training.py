"""The training loop, which follows a recipe."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import deepcopy
from itertools import islice, pairwise
from math import cos, inf, pi
from random import Random
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor

from histnorm import HistnormError
from histnorm.toolkit import Pairs, Tagged
from histnorm_neural.checkpoints import Checkpoint, TrainingProgress
from histnorm_neural.chunks import Chunk, batches, cut, hold_out
from histnorm_neural.layers import Network

log = logging.getLogger("histnorm.neural")

# Steps between validations, and so the most that an interruption loses.
_INTERVAL = 100
_FIRST_ESTIMATE = 10
_WARM_UP_SHARE = 0.1


class TrainingCorpora(NamedTuple):
    tagged: Tagged
    pairs: Pairs
    lang: str | None
    """A language with built-in word lists, or None."""

    @property
    def tagset(self) -> list[str]:
        return sorted(set(self.tagged.tags))


class Recipe(ABC):
    """A network with its loss, `λ·tagging_error + (1−λ)·spelling_error`, and its settings."""

    chunk_words: ClassVar[int]
    tagged_batch: ClassVar[int]
    paired_batch: ClassVar[int]
    pos_weight: ClassVar[float]
    steps: ClassVar[int]
    learning_rate: ClassVar[float]
    weight_decay: ClassVar[float]
    largest_gradient: ClassVar[float]

    def __init__(self, data: TrainingCorpora, network: Network) -> None:
        self.network = network
        self.tag_ids = {tag: index for index, tag in enumerate(data.tagset)}
        written = [each.sentence for each in data.tagged.contracted]
        self.tagged, self.held_tagged = hold_out(cut(data.tagged, self.chunk_words))
        self.tagged += cut(written, self.chunk_words)
        rows, edges = list(data.pairs), [0, *data.pairs.breaks, len(data.pairs)]
        sentences = (rows[start:end] for start, end in pairwise(edges))
        self.paired, self.held_paired = hold_out(cut(sentences, self.chunk_words))

    @abstractmethod
    def tagging_error(self, tagged: Sequence[Chunk], rng: Random) -> Tensor: ...

    @abstractmethod
    def spelling_error(self, paired: Sequence[Chunk], rng: Random) -> Tensor: ...

    @abstractmethod
    def validation_error(
        self, tagged: Sequence[Chunk], paired: Sequence[Chunk], pos_weight: float
    ) -> float: ...

    def loss(
        self, tagged: Sequence[Chunk], paired: Sequence[Chunk], pos_weight: float, rng: Random
    ) -> Tensor:
        error = self.tagging_error(tagged, rng)
        if not paired or pos_weight == 1:
            return error
        return pos_weight * error + (1 - pos_weight) * self.spelling_error(paired, rng)

    def answers(self, tagged: Sequence[Chunk]) -> Tensor:
        return self.network.indices([self.tag_ids[tag] for each in tagged for _, tag in each])


def train(
    recipe: Recipe, steps: int, pos_weight: float, seed: int, checkpoint: Checkpoint
) -> TrainingProgress:
    """Leave the network with the weights that had the lowest validation error.

    Each step's random numbers are seeded by its number, so resuming changes nothing.
    """
    network = recipe.network
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True
    )
    best = checkpoint.resume(network, optimiser)
    first, started = best.step, time.monotonic()
    schedule = zip(
        range(1, steps + 1),
        batches(recipe.tagged, recipe.tagged_batch, seed),
        batches(recipe.paired, recipe.paired_batch, seed + 1),
    )
    for step, tagged, paired in islice(schedule, first, None):
        rng = Random(f"{seed} {step}")
        torch.manual_seed(rng.getrandbits(32))
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * _one_cycle(step / (steps + 1))
        network.train()
        recipe.loss(tagged, paired, pos_weight, rng).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), recipe.largest_gradient)
        optimiser.step()
        optimiser.zero_grad()
        left = _duration((time.monotonic() - started) / (step - first) * (steps - step))
        if step % _INTERVAL == 0 or step == steps:
            network.eval()
            with torch.no_grad():
                error = recipe.validation_error(recipe.held_tagged, recipe.held_paired, pos_weight)
            if error <= best.error:
                best = TrainingProgress(step, step, error, deepcopy(network.state_dict()))
            checkpoint.save(network, optimiser, best._replace(step=step))
            log.info("step %d of %d, validation error %.4f, %s left", step, steps, error, left)
        elif step == first + _FIRST_ESTIMATE:
            log.info("step %d of %d, %s left", step, steps, left)
    if best.error == inf:
        raise HistnormError("the training diverged; try another --seed")
    log.info("keeping step %d, with validation error %.4f", best.best_step, best.error)
    network.load_state_dict(best.weights)
    return best


def _one_cycle(done: float) -> float:
    """The learning rate rises in a line, and falls along a cosine."""
    return min(done / _WARM_UP_SHARE, (1 + cos(pi * done)) / 2)


def _duration(seconds: float) -> str:
    return f"about {seconds / 60:.0f} min" if seconds >= 90 else f"{seconds:.0f} s"
