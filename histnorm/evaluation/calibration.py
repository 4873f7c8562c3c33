"""Whether confidences mean what they say."""

import numpy as np
from numpy.typing import ArrayLike


def expected_calibration_error(confidences: ArrayLike, right: ArrayLike, bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, from 0 to 1, over bins of equal width."""
    sure = np.asarray(confidences, float)
    places = np.clip((sure * bins).astype(int), 0, bins - 1)
    gaps = np.bincount(places, sure - np.asarray(right, float))
    return float(np.abs(gaps).sum() / max(len(sure), 1))


def errors_in_least_confident(
    confidences: ArrayLike, right: ArrayLike, share: float = 0.1
) -> float | None:
    """How many of the errors, from 0 to 1, one finds by checking the least confident tokens.

    Tokens of equal confidence count as checked in a random order. None if there are no errors.
    """
    wrong = ~np.asarray(right, bool)
    if not wrong.any():
        return None
    _, levels, sizes = np.unique(np.asarray(confidences), return_inverse=True, return_counts=True)
    checked, found = (np.append(0, each.cumsum()) for each in (sizes, np.bincount(levels, wrong)))
    return float(np.interp(share * len(wrong), checked, found) / wrong.sum())
