"""A trained model's pairs count as far as a passage resembles them. Otherwise it backs off."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.combination.combiner import Combiner
from histnorm.normalisers.combination.resemblance import Kinship, Resemblance
from histnorm.normalisers.combination.rivals import RivalFinder
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.variety import Passages, Spelling, Variety
from histnorm.text.batch import Batch, Reading


class Default(NamedTuple):
    """The untrained normaliser that a model stands on."""

    readings: Callable[[Batch], list[Reading]]
    has_profile: bool
    has_word_list: bool


class Backoff:
    """Without a `default`, a passage that is unlike the training text is left alone."""

    def __init__(
        self,
        learnt: PairKnowledge,
        lang: str | None,
        default: Default | None = None,
        calibrated: bool = False,
    ) -> None:
        self._learnt, self._lang, self._code = learnt, lang, builtin_code(lang)
        self.default, self._calibrated = default, calibrated
        lexicon = learnt.lexicons.get("language")
        self._resemblance = Resemblance(
            learnt.memory, learnt.has_text, lexicon, self._code if lexicon else None
        )

    def passages(self, batch: Batch) -> Passages:
        """Also gives the batch its `default_readings`, unless the trained model decides alone."""
        batch.default_readings, resemblance = None, self._resemblance
        if not self.default:
            labels = resemblance.label(batch, resemblance.words(batch)["is_old"])
        elif self._decides_alone(batch):
            labels = np.full(len(batch), Kinship.ALIKE)
        else:
            batch.default_readings = self.default.readings(batch)
            confidences = np.array([reading[0].confidence for reading in batch.default_readings])
            labels = resemblance.label(batch, 1 - confidences)
        batch.unlike_words = int((batch.lettered & (labels != Kinship.ALIKE)).sum())
        is_foreign = labels == Kinship.FOREIGN
        varieties = {
            Variety(self._lang): labels == Kinship.ALIKE,
            Variety(self._lang, spelling=Spelling.UNLIKE): (labels != Kinship.ALIKE) & ~is_foreign,
            Variety(spelling=Spelling.MODERN): is_foreign,
        }
        return {variety: np.flatnonzero(has) for variety, has in varieties.items() if has.any()}

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        """The stage for a passage that is like the training text."""
        if batch.default_readings:
            self.combiner(batch, batch.default_readings, readings)

    @cached_property
    def combiner(self) -> Combiner:
        assert self.default and self._learnt.dictionary
        homographs = set(" ".join(facts_of(self._code).homographs).split())
        memory, resemblance = self._learnt.memory, self._resemblance
        finder = RivalFinder(memory, self._learnt.dictionary, resemblance, homographs)
        traits = {
            "has text": self._learnt.has_text,
            "has profile": self.default.has_profile,
            "has word list": self.default.has_word_list,
        }
        return Combiner(finder, resemblance, self._calibrated, traits)

    def _decides_alone(self, batch: Batch) -> bool:
        if not self.combiner.decides_alone(self._resemblance.likeness(batch)):
            return False
        labels = self._resemblance.label(batch, np.zeros(len(batch)))
        return bool((labels == Kinship.ALIKE).all())


def use_default(batch: Batch, readings: list[Reading]) -> None:
    """The stage for a passage that is unlike the training text."""
    readings[:] = batch.default_readings or readings
