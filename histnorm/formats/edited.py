"""Running text that was gathered from markup, where some words already have their form."""

from dataclasses import dataclass

import numpy as np

from histnorm.text.batch import Batch

_CLOSING, _OPENING = frozenset(".,;:!?)]"), frozenset("([")


@dataclass
class EditedBatch(Batch):
    """A batch in which the `given` forms stand, whatever readings a normaliser sets."""

    def tighten(self, source_gaps: list[str], mark: str) -> None:
        """Close the spaces inside punctuation that were only the layout, as its `mark` shows."""
        gaps = self.gaps or []
        before = np.flatnonzero(self.where(_CLOSING.__contains__))
        after = np.flatnonzero(self.where(_OPENING.__contains__)) + 1
        for index in [*before.tolist(), *after.tolist()]:
            if gaps[index] == " " and mark in source_gaps[index]:
                gaps[index] = ""
