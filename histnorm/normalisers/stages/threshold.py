"""A change that is not sure enough is not made. Today's letter shapes are always sure."""

from dataclasses import dataclass

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.stages import prefer
from histnorm.normalisers.stages.protection import reshaped
from histnorm.text.batch import Batch, Reading


@dataclass
class Threshold:
    min_confidence: float
    facts: LanguageFacts | None = None

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        for index, reading in enumerate(readings):
            if reading[0].confidence < self.min_confidence:
                readings[index] = prefer(reshaped(batch.words[index], self.facts), reading)
