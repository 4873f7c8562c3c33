"""A change that is not sure enough is not made."""

from dataclasses import dataclass

from histnorm.normalisers.stages import prefer
from histnorm.text.batch import Batch, Reading


@dataclass
class Threshold:
    min_confidence: float

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        for index, reading in enumerate(readings):
            if reading[0].confidence < self.min_confidence:
                readings[index] = prefer(batch.words[index], reading)
