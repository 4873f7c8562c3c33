"""Names after a title, as in `Herr von Muth`, which must not turn into words."""

from collections.abc import Sequence

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.stages.protection import protect
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.text.batch import Batch, Reading


class Titles:
    """Such a word may still become another title, or a name where the lexicon can tell them."""

    def __init__(self, facts: LanguageFacts, lexicon: Lexicon) -> None:
        self._facts, self._lexicon = facts, lexicon
        self._titles, self._particles = set(facts.titles.split()), set(facts.particles.split())
        self._abbreviations = set(facts.abbreviations.split())

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        titled = [
            index
            for index in np.flatnonzero(batch.capitalised).tolist()
            if (form := readings[index][0].form) != batch.words[index]
            and self._follows_title(readings, index)
            and form.lower() not in self._titles
        ]
        if titled and not self._facts.capitalises_nouns:
            forms = Sequences.of([readings[index][0].form.lower() for index in titled])
            is_name = self._lexicon.look_up(forms)[1] & Listing.CAPITALISED.value > 0
            titled = np.array(titled)[~is_name].tolist()
        protect(batch, readings, titled, self._facts)

    def _follows_title(self, readings: Sequence[Reading], index: int) -> bool:
        before = [reading[0].form.lower() for reading in readings[max(0, index - 3) : index]]
        if before and before[-1] in self._particles:
            before.pop()
        if len(before) > 1 and before[-1] == "." and before[-2] in self._abbreviations:
            before.pop()
        return bool(before) and before[-1].rstrip(".") in self._titles
