"""What the logistic regressions share: the fit, and the file of weights."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from histnorm.support.arrays import Flags, Floats


class Observations(NamedTuple):
    """The rows that one text gives a regression."""

    features: Mapping[str, Floats]
    labels: Flags
    weights: Floats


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
