"""The capitals that the modern side of the training pairs gives to words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.base import Cased
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import Shape, capitalise, copy_case, shape
from histnorm.text.pairs import Pairs

Classifier = Callable[[Sequence[str]], Sequence[int]]
"""Tells for lower-case forms how a dictionary has them: as common words, as names, or not."""

# A whole class of words changes its case only on this much evidence.
_LEAST_WORDS = 20
_LEAST_SHARE = 0.7
# A word's case changes only if that was about this many times as common as not.
_CAUTION = 3


class Casing(NamedTuple):
    """Where the modern case is not the original's. Keys begin with the original's `Shape`."""

    words: dict[str, str]
    """The cased form, by shape and lower-case form."""
    classes: list[str]
    """The shapes and dictionary classes whose unseen words change their first letter's case."""

    @classmethod
    def learn(cls, pairs: Pairs, classify: Classifier) -> Self:
        seen: dict[tuple[Shape, str], Counter[str]] = defaultdict(Counter)
        for (old, new, opens), count in pairs.counts().items():
            if not (opens and pairs.breaks) and shape(old) is not Shape.UPPER:
                copied = new == copy_case(old, new.lower())
                seen[shape(old), new.lower()]["" if copied else new] += count * (
                    _CAUTION if copied else 1
                )
        best = {key: forms.most_common(1)[0][0] for key, forms in seen.items()}
        labels = dict(zip(best, classify([form for _, form in best])))
        votes: dict[str, list[bool]] = defaultdict(list)
        for (case, form), cased in best.items():
            votes[f"{case}{labels[case, form]}"].append(bool(cased) and shape(cased) is not case)
        classes = [
            key for key, flips in votes.items()
            if len(flips) >= _LEAST_WORDS and np.mean(flips) >= _LEAST_SHARE
        ]  # fmt: skip
        words = {
            f"{case}{form}": cased
            for (case, form), cased in best.items()
            if cased or f"{case}{labels[case, form]}" in classes
        }
        return cls(words, classes)

    def apply(
        self, words: Sequence[str], found: list[Sequence[Candidate]], classify: Classifier
    ) -> list[Sequence[Candidate]]:
        if not (self.words or self.classes):
            return found
        forms = [form for candidates in found for form, _ in candidates] if self.classes else []
        labels = dict(zip(forms, classify(forms)))
        affected = {key[1:] for key in self.words}.union(labels)

        def cased(case: Shape, form: str) -> str:
            if (known := self.words.get(f"{case}{form}")) is not None:
                return Cased(known) if known else form
            if f"{case}{labels.get(form)}" not in self.classes:
                return form
            return capitalise(form) if case is Shape.LOWER else Cased(form)

        return [
            candidates
            if affected.isdisjoint(dict(candidates))
            else [Candidate(cased(shape(word), form), share) for form, share in candidates]
            for word, candidates in zip(words, found)
        ]

    def keep_opening_capitals(self, batch: Batch, readings: list[Reading]) -> None:
        if self.words or self.classes:
            capitals = batch.openers & batch.capitalised
            for index in np.flatnonzero(capitals).tolist():
                if readings[index][0].form[:1].islower():
                    readings[index] = tuple(Candidate(capitalise(f), p) for f, p in readings[index])
