"""How well words were given their lemmas and their morphological features."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from histnorm.evaluation.words import equal, percent
from histnorm.support import checks
from histnorm.support.errors import HistnormError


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


def evaluate_lemmas(gold: Iterable[str], predicted: Iterable[str | None]) -> LemmaScores:
    """Score one predicted lemma for each gold one."""
    gold, predicted = _columns(gold, predicted)
    caseless = equal([each.lower() for each in gold], [each.lower() for each in predicted])
    return LemmaScores(len(gold), percent(equal(gold, predicted)), percent(caseless))


def evaluate_features(gold: Iterable[str], predicted: Iterable[str | None]) -> FeatureScores:
    """Score each token's features, which are written as in CoNLL-U."""
    gold, predicted = _columns(gold, predicted)
    pairs = list(zip(map(_values, gold), map(_values, predicted)))
    return FeatureScores(
        len(pairs),
        percent(np.array([wanted == given for wanted, given in pairs], bool)),
        percent(np.array([value in wanted for wanted, given in pairs for value in given], bool)),
        percent(np.array([value in given for wanted, given in pairs for value in wanted], bool)),
    )


def _columns(gold: Iterable[str], predicted: Iterable[str | None]) -> tuple[list[str], list[str]]:
    """A token that was given nothing counts as having an empty value."""
    wanted = checks.strings("gold", gold)
    given = [each or "" for each in checks.items("predicted", predicted, "strings")]
    if len(wanted) != len(given):
        raise HistnormError(f"{len(wanted)} gold values, and {len(given)} predicted ones")
    return wanted, given


def _values(features: str) -> set[str]:
    return set(features.split("|")) - {"", "_"}
