"""A sign that training has turned into a word stays where it is part of one: `&c.` and `R&D`."""

import numpy as np

from histnorm.normalisers.stages import prefer
from histnorm.text.batch import Batch, Reading
from histnorm.text.guards import is_guarded


def attached_signs(batch: Batch, readings: list[Reading]) -> None:
    words, gaps = batch.words, batch.gaps
    if not gaps:
        return
    for index in np.flatnonzero(~batch.lettered[:-1] & batch.lettered[1:]).tolist():
        if (
            not gaps[index + 1]
            and readings[index][0].form[-1:].isalpha()
            and is_guarded(words[index])
        ):
            readings[index] = prefer(words[index], readings[index], 1.0)
