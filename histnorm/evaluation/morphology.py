"""How well words were given their lemmas and their morphological features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from histnorm.evaluation.words import equal, percent


@dataclass(frozen=True)
class LemmaScores:
    """Percentages, but for the count. A score over no tokens is None."""

    tokens: int
    accuracy: float | None
    caseless_accuracy: float | None


@dataclass(frozen=True)
class FeatureScores:
    """Percentages, but for the count. A score over no tokens is None."""

    tokens: int
    accuracy: float | None
    """Of the tokens, those whose features are all right, in any order."""
    precision: float | None
    """Of the single values given, such as `Case=Nom`, those that are right."""
    recall: float | None


def lemma_scores(gold: Sequence[str], predicted: Sequence[str]) -> LemmaScores:
    caseless = equal([each.lower() for each in gold], [each.lower() for each in predicted])
    return LemmaScores(len(gold), percent(equal(gold, predicted)), percent(caseless))


def feature_scores(gold: Sequence[str], predicted: Sequence[str]) -> FeatureScores:
    pairs = list(zip(map(_values, gold), map(_values, predicted)))
    return FeatureScores(
        len(pairs),
        percent(np.array([wanted == given for wanted, given in pairs], bool)),
        percent(np.array([value in wanted for wanted, given in pairs for value in given], bool)),
        percent(np.array([value in given for wanted, given in pairs for value in wanted], bool)),
    )


def _values(features: str) -> set[str]:
    return set(features.split("|")) - {"", "_"}
