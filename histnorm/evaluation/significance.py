"""How sure an accuracy is, and whether it differs from the best: a paired block bootstrap."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from histnorm.support.arrays import Flags, Floats, Ints

RESAMPLES = 10_000
# With fewer blocks in a text, resampling them says too little to be reported.
FEWEST_BLOCKS = 10
FEWEST_DISCORDANT = 6
"""With fewer discordant tokens, the exact test cannot reach p < 0.05."""


@dataclass(frozen=True)
class Estimate:
    """An accuracy in percent. A text that is too short gives no interval and no test."""

    accuracy: float
    best: bool
    interval: tuple[float, float] | None = None
    """The 95% interval."""
    p_value: float | None = None
    """Two-sided, against the best system, with Holm's correction."""
    discordant: int = 0
    """The tokens that only one of this system and the best got right."""


def blocks(tokens: int, breaks: Sequence[int]) -> list[int]:
    """Where blocks of about √tokens start. They end with a sentence, if one ends in reach.

    Errors come in runs, with a name or a scribe, so single tokens would give too narrow intervals.
    """
    size, starts = isqrt(tokens), [0]
    while (end := starts[-1] + size) < tokens:
        at = bisect_left(breaks, end)
        in_reach = at < len(breaks) and breaks[at] < min(end + size, tokens)
        starts.append(breaks[at] if in_reach else end)
    return starts


def estimate(texts: Sequence[tuple[Flags, Sequence[int]]], seed: int = 0) -> list[Estimate]:
    """Each system's mean accuracy over texts, each given as its hits and its sentence breaks.

    The hits have a row for each system and a column for each token.
    """
    accuracies = np.mean([100 * hits.mean(axis=1) for hits, _ in texts], axis=0)
    best, random = int(accuracies.argmax()), np.random.default_rng(seed)
    starts = [blocks(hits.shape[1], breaks) for hits, breaks in texts]
    if min(map(len, starts)) < FEWEST_BLOCKS:
        return [Estimate(accuracy, at == best) for at, accuracy in enumerate(accuracies.tolist())]
    resampled = np.mean(
        [_resample(hits, at, random) for (hits, _), at in zip(texts, starts)], axis=0
    )
    gaps = accuracies[best] - accuracies
    as_far = np.abs(resampled[:, [best]] - resampled - gaps) >= gaps - 1e-9
    others = [at for at in range(len(accuracies)) if at != best]
    together = np.hstack([hits for hits, _ in texts])
    wins, losses = (together > together[best]).sum(1), (together < together[best]).sum(1)
    # The bootstrap is too liberal on a few differences, and the exact test on errors in runs.
    tested = np.maximum((as_far.sum(axis=0) + 1) / (RESAMPLES + 1), mcnemar(wins, losses))
    p_values, discordant = dict(zip(others, holm(tested[others]))), (wins + losses).tolist()
    lows, highs = np.percentile(resampled, [2.5, 97.5], axis=0).tolist()
    return [
        Estimate(accuracy, at == best, (lows[at], highs[at]), p_values.get(at), discordant[at])
        for at, accuracy in enumerate(accuracies.tolist())
    ]


def mcnemar(wins: Ints, losses: Ints) -> Floats:
    """McNemar's exact test: how often a fair coin falls as unevenly, either way."""
    from scipy.special import bdtr

    p_values: Floats = 2 * bdtr(np.minimum(wins, losses), wins + losses, 0.5)
    return p_values.clip(max=1)


def holm(p_values: Floats) -> list[float]:
    """Correct p-values for having made several tests."""
    order = p_values.argsort()
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return list(corrected.clip(max=1).tolist())


def _resample(hits: Flags, starts: list[int], random: np.random.Generator) -> Floats:
    """The systems' accuracies in each resample. Drawing one block fewer unbiases the variance."""
    right = np.add.reduceat(hits, starts, axis=1, dtype=float)
    sizes, count = np.diff([*starts, hits.shape[1]]), len(starts)
    draws = random.multinomial(count - 1, np.full(count, 1 / count), RESAMPLES)
    accuracies: Floats = 100 * (draws @ right.T) / (draws @ sizes)[:, None]
    return accuracies
