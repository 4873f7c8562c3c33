"""An editor's decisions on single occurrences, carried over to others as far as they are alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import fold_token
from histnorm.text.pairs import Precedent

# A form's score is this times its probability, plus a weight for each kind of likeness times the
# form's share of the precedents that have it.
_MODEL = 0.6
_SAME_BEFORE, _SAME_AFTER = 0.7, 0.35
# Editors decide where the model is wrong, so that a precedent for a modern word such as `then`
# says little of its other occurrences. One for a word that no dictionary has says much.
_MODERN_WORD, _UNKNOWN_WORD = 0.1, 0.9
# Pseudo-count of precedents that agree with nothing.
_DOUBT = 0.25


class Precedents:
    def __init__(self, precedents: Sequence[Precedent], dictionary: Lexicon | None) -> None:
        self._counts = defaultdict[tuple[str, str, str], Counter[str]](Counter)
        for word, form, before, after in precedents:
            key, form = fold_token(word), as_in_lower_case(word, form)
            for likeness in _likenesses(key, before, after):
                self._counts[likeness][form] += 1
        words = list({word for word, _, _ in self._counts})
        weights = np.where(are_modern(words, dictionary), _MODERN_WORD, _UNKNOWN_WORD)
        self._weights = dict(zip(words, weights.tolist()))

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        words = ["", *batch.words, ""]
        for at in np.flatnonzero(batch.where(lambda w: fold_token(w) in self._weights)).tolist():
            if not all(reading[0].form for reading in readings[at : at + 2]):
                continue  # it is part of a join
            before, word, after = words[at : at + 3]
            scores, key = defaultdict[str, float](float), fold_token(word)
            for form, probability in readings[at]:
                scores[form] += _MODEL * probability
            weights, total = (self._weights[key], _SAME_BEFORE, _SAME_AFTER), _MODEL
            for likeness, weight in zip(_likenesses(key, before, after), weights):
                for form, count in (counts := self._counts.get(likeness, Counter())).items():
                    scores[copy_case(word, form)] += (
                        gain := weight * count / (counts.total() + _DOUBT)
                    )
                    total += gain
            readings[at] = _reweighed(readings[at], {form: s / total for form, s in scores.items()})


def are_modern(words: Iterable[str], dictionary: Lexicon | None) -> Flags:
    """Which words a dictionary has. Without one, any might be."""
    keys = list(map(fold_token, words))
    if not dictionary:
        return np.ones(len(keys), bool)
    listed: Flags = dictionary.look_up(Sequences.of(keys))[1] > 0
    return listed


def as_in_lower_case(word: str, form: str) -> str:
    """The form without the capitals that it has only from its word."""
    return form.lower() if copy_case(word, form.lower()) == form else form


def _likenesses(word: str, before: str, after: str) -> list[tuple[str, str, str]]:
    """The word alone, and with each neighbour. No token is a line end, so that marks a side."""
    return [(word, "\n", "\n"), (word, fold_token(before), "\n"), (word, "\n", fold_token(after))]


def _reweighed(reading: Reading, probabilities: dict[str, float]) -> Reading:
    """A cautious model may have chosen a less likely form. It stays first unless another gains."""
    old, first = dict(reading), reading[0].form
    best = max(probabilities, key=probabilities.__getitem__)
    chosen = best if probabilities[best] > old.get(best, 0) else first
    order = sorted(probabilities, key=lambda form: (form != chosen, -probabilities[form]))
    return tuple(Candidate(form, probabilities[form]) for form in order)
