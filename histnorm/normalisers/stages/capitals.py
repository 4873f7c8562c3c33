"""A word that opens a sentence keeps its capital, also where training has taught lower case."""

import numpy as np

from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import capitalise


class OpeningCapitals:
    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        for index in np.flatnonzero(batch.openers & batch.capitalised).tolist():
            if readings[index][0].form[:1].islower():
                readings[index] = tuple(Candidate(capitalise(f), p) for f, p in readings[index])
