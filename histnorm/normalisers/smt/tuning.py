"""Tuning the translator on words that it has not seen."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from histnorm.normalisers.smt import mert
from histnorm.normalisers.smt.decoder import Beam
from histnorm.normalisers.smt.translator import SEARCH_WEIGHTS, Translator
from histnorm.support.arrays import Floats
from histnorm.text.pairs import Pairs, Split
from histnorm.text.sampling import even_sample

_FOLDS = 5
# With fewer blocks, a held-out part is a new kind of text, and memory gets too little weight.
_BLOCKS = 60
# Words to tune on. More steadies the weights, and takes longer.
_ENOUGH_WORDS = 4000
_WIDE = Beam(12, 10.0, 0.0)
# From the quickest up. The first that loses under `_TOLERANCE` of the unseen words is the model's.
_BEAMS = [Beam(8, 4.0), Beam(8, 5.0), Beam(12, 6.0), Beam(12, 7.5)]
_TOLERANCE = 0.012
_ROUNDS = 2
# The search takes a worse score never to be a gain, and prunes by the joint model.
_LEAST_WEIGHTS = {"phrases": -np.inf, "letters": -np.inf, "joint": 0.4}


class _Task(NamedTuple):
    """A translator, and lower-case pairs of words that it has not seen."""

    translator: Translator
    pairs: Sequence[tuple[str, str]]


def folds(pairs: Pairs) -> Iterator[Split]:
    """The pairs without each fifth in turn, and that fifth. A fifth is every fifth block."""
    edges = np.unique(np.linspace(0, len(pairs), _BLOCKS + 1).astype(int)).tolist()
    corrections = list(pairs.corrections.items())
    blocks = [pairs[start:end] for start, end in pairwise(edges)]
    blocks += [
        Pairs(corrections=dict(corrections[start::_FOLDS]))
        for start in range(min(_FOLDS, len(corrections)))
    ]
    if len(blocks) < 2:
        return
    for fold in range(min(_FOLDS, len(blocks))):
        rest = (block for number, block in enumerate(blocks) if number % _FOLDS != fold)
        yield Split(sum(rest, Pairs()), sum(blocks[fold::_FOLDS], Pairs()))


def tune(translators: Iterable[tuple[Translator, Split]], start: Floats) -> tuple[Floats, Beam]:
    """Weights and a beam, from as many translators and their splits as tuning needs."""
    tasks, words = [], 0
    for translator, split in translators:
        trained, held_out = (part.with_corrections().map(str.lower) for part in split)
        seen = set(trained.originals)
        if unseen := [pair for pair in dict.fromkeys(held_out) if pair[0] not in seen]:
            tasks.append(_Task(translator, even_sample(unseen, _ENOUGH_WORDS)))
        if (words := words + len(unseen)) >= _ENOUGH_WORDS:
            break
    weights = _weights(tasks, start)
    return weights, _narrowest_beam(tasks, weights)


def _weights(tasks: Sequence[_Task], start: Floats) -> Floats:
    """Decode, fit the weights to the n best, and again; then minimise the errors."""
    least = np.full(len(start), -np.inf)
    least[: len(SEARCH_WEIGHTS)] = [_LEAST_WEIGHTS.get(name, 0.0) for name in SEARCH_WEIGHTS]
    weights = start
    for _ in range(_ROUNDS):
        lists = _lists(tasks, weights)
        if not (lists and len(lists.features)):
            return weights
        weights = mert.most_likely(lists, start, least)
    return mert.minimise_errors(lists, weights, least) if lists else weights


def _narrowest_beam(tasks: Sequence[_Task], weights: Floats) -> Beam:
    """The quickest search that is about as accurate as a wide one."""

    def right(beam: Beam) -> int:
        return sum(
            new in dict(candidates[:1])
            for translator, pairs in tasks
            for (_, new), candidates in zip(
                pairs, translator.tuned(weights, beam).candidates([old for old, _ in pairs])
            )
        )

    words = sum(len(task.pairs) for task in tasks)
    if words * _TOLERANCE < 3:  # too few to tell
        return _WIDE
    needed = right(_WIDE) - _TOLERANCE * words
    return next((beam for beam in _BEAMS if right(beam) >= needed), _WIDE)


def _lists(tasks: Sequence[_Task], weights: Floats) -> mert.Lists | None:
    columns, words = [], 0
    for untuned, pairs in tasks:
        translator = untuned.tuned(weights, _WIDE)
        found = translator.n_best([old for old, _ in pairs])
        features = np.hstack(
            [translator.search_features(found), translator.rescoring_features(found)]
        )
        is_right = [
            form == pairs[owner][1] for form, owner in zip(found.forms.strings(), found.owners)
        ]
        columns.append((words + found.owners, features, is_right))
        words += len(pairs)
    return mert.Lists.of(*map(np.concatenate, zip(*columns))) if columns else None
