"""What the logistic regressions share: their corpora, the fit, and the file of weights."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from histnorm.evaluation.benchmark_form import benchmark_form
from histnorm.formats.pairs import read_pairs
from histnorm.support.arrays import Flags, Floats
from histnorm.text.pairs import Pairs

CORPORA = "de-anselm", "de-ridges", "es", "hu", "is", "sl-bohoric", "sv"
"""Folders in `pairs/`. Each name begins with its language."""


class Observations(NamedTuple):
    """The rows that one text gives a regression."""

    features: Mapping[str, Floats]
    labels: Flags
    weights: Floats


def training_sets(folder: Path) -> Iterator[tuple[str, Pairs]]:
    """Each corpus's language, and its training file in benchmark form."""
    for name in CORPORA:
        pairs = read_pairs(folder / "pairs" / name / "train.tsv")
        yield name.partition("-")[0], benchmark_form(pairs)


def fit_weights(observations: Iterable[Observations]) -> str:
    """The bias and each feature's weight, as JSON. Every text has the same total weight."""
    texts = [text for text in observations if len(text.labels)]
    names = list(texts[0].features)
    weights = np.hstack([text.weights / text.weights.sum() for text in texts])
    model = LogisticRegression(tol=1e-8, max_iter=1000).fit(
        np.vstack([np.column_stack([text.features[name] for name in names]) for text in texts]),
        np.hstack([text.labels for text in texts]),
        weights / weights.mean(),
    )
    fitted = np.append(model.intercept_, model.coef_).round(2).tolist()
    return json.dumps(dict(zip(["bias", *names], fitted)), indent=1) + "\n"
