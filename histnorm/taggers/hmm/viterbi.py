"""Beam search for the best states of each sentence, and the probability of each tag."""

from typing import NamedTuple, Self

import numpy as np

from histnorm.support.arrays import Floats, Ints
from histnorm.support.compiled import inner, kernel
from histnorm.taggers.hmm.transitions import BOUNDARY, Transitions

# A path is dropped once the best is this many times as likely. Wider is slower, and no better.
BEAM = 1000.0


class Emissions(NamedTuple):
    """Option `i` may be any state in `states[offsets[i]:offsets[i + 1]]`, by these weights."""

    offsets: Ints
    states: Ints
    weights: Floats


class _Trellis(NamedTuple):
    """A cell is a pair of states in a row. Column `i` is the cells `columns[i]:columns[i + 1]`.

    A column's cells are grouped by their second state. `sources` is the group that leads to a cell.
    """

    columns: Ints
    states: Ints
    contexts: Ints
    sources: Ints
    source_ends: Ints
    best_sources: Ints
    weights: Floats
    scores: Floats
    forward: Floats
    backward: Floats

    @classmethod
    def sized(cls, tokens: int, states: int) -> Self:
        cells = (tokens + 2) * states**2
        return cls(
            np.empty(tokens + 3, np.int64), *np.empty((5, cells), np.int32), *np.empty((4, cells))
        )


def decode(
    model: Transitions, emissions: Emissions, options: Ints, edges: Ints, confidences: bool
) -> tuple[Ints, Floats]:
    """The tags of the best paths, and on request their probabilities over all paths in the beam.

    Token `i` has the emissions `options[i]`, and the sentences lie between the `edges`.
    """
    closed = Emissions(
        np.append(emissions.offsets, len(emissions.states) + 1),
        np.append(emissions.states, BOUNDARY).astype(np.int32),
        np.append(emissions.weights, 1.0),
    )
    trellis = _Trellis.sized(int(np.diff(edges).max()), int(np.diff(closed.offsets).max()))
    tags = np.empty(len(options), np.int32)
    probabilities = np.empty(len(options) if confidences else 0)
    _decode(model, closed, options.astype(np.int64), edges, trellis, BEAM, tags, probabilities)
    return tags, probabilities


@kernel
def _decode(
    model: Transitions,
    emissions: Emissions,
    options: Ints,
    edges: Ints,
    trellis: _Trellis,
    beam: float,
    tags: Ints,
    probabilities: Floats,
) -> None:
    """Column 0 is before the sentence, and the last option is the boundary after it."""
    trellis.columns[0], trellis.columns[1] = 0, 1
    trellis.states[0], trellis.contexts[0] = BOUNDARY, model.contexts[BOUNDARY, BOUNDARY]
    trellis.scores[0] = trellis.forward[0] = 1.0
    for sentence in range(len(edges) - 1):
        start, length = edges[sentence], edges[sentence + 1] - edges[sentence]
        for index in range(length + 1):
            option = options[start + index] if index < length else len(emissions.offsets) - 2
            _extend(model, emissions, option, trellis, index + 1, beam)
        cell = trellis.columns[length + 1]
        for other in range(cell, trellis.columns[length + 2]):
            if trellis.scores[other] > trellis.scores[cell]:
                cell = other
        for index in range(length - 1, -1, -1):
            cell = trellis.best_sources[cell]
            tags[start + index] = model.tags[trellis.states[cell]]
        if len(probabilities):
            _sum_forward(model, trellis, length + 1)
            _sum_backward(model, trellis, length + 1)
            for index in range(length):
                probabilities[start + index] = _posterior(
                    model, trellis, index + 1, tags[start + index]
                )


@inner
def _extend(
    model: Transitions,
    emissions: Emissions,
    option: int,
    trellis: _Trellis,
    column: int,
    beam: float,
) -> None:
    """score(b, c) = emission(c) · link(b, c) · max over a of score(a, b) · P(tag of c | a, b)."""
    first, end = trellis.columns[column - 1], trellis.columns[column]
    cell, top = end, 0.0
    for entry in range(emissions.offsets[option], emissions.offsets[option + 1]):
        state = emissions.states[entry]
        tag, source = model.tags[state], first
        while source < end:
            group, previous = source, trellis.states[source]
            best, best_source = 0.0, source
            while source < end and trellis.states[source] == previous:
                score = trellis.scores[source] * model.trigrams[trellis.contexts[source], tag]
                if score > best:
                    best, best_source = score, source
                source += 1
            weight = emissions.weights[entry] * model.links[previous, state]
            if best * weight * beam >= top:
                top = max(top, best * weight)
                trellis.states[cell], trellis.contexts[cell] = state, model.contexts[previous, tag]
                trellis.sources[cell], trellis.source_ends[cell] = group, source
                trellis.best_sources[cell] = best_source
                trellis.weights[cell], trellis.scores[cell] = weight, best * weight
                cell += 1
    trellis.columns[column + 1] = _prune(trellis, end, cell, top, beam)


@inner
def _prune(trellis: _Trellis, first: int, end: int, top: float, beam: float) -> int:
    """Keep the cells within the beam, scale the best to 1, and return their new end."""
    kept = first
    for cell in range(first, end):
        if trellis.scores[cell] * beam >= top:
            trellis.scores[kept] = trellis.scores[cell] / top
            trellis.states[kept] = trellis.states[cell]
            trellis.contexts[kept] = trellis.contexts[cell]
            trellis.sources[kept] = trellis.sources[cell]
            trellis.source_ends[kept] = trellis.source_ends[cell]
            trellis.best_sources[kept] = trellis.best_sources[cell]
            trellis.weights[kept] = trellis.weights[cell] / top
            kept += 1
    return kept


@inner
def _step(model: Transitions, trellis: _Trellis, source: int, cell: int) -> float:
    tag = model.tags[trellis.states[cell]]
    return float(model.trigrams[trellis.contexts[source], tag] * trellis.weights[cell])


@inner
def _sum_forward(model: Transitions, trellis: _Trellis, last: int) -> None:
    """forward(cell) = Σ over its sources of forward(source) · step(source, cell)."""
    for cell in range(1, trellis.columns[last + 1]):
        total = 0.0
        for source in range(trellis.sources[cell], trellis.source_ends[cell]):
            total += trellis.forward[source] * _step(model, trellis, source, cell)
        trellis.forward[cell] = total
        trellis.backward[cell] = cell >= trellis.columns[last]


@inner
def _sum_backward(model: Transitions, trellis: _Trellis, last: int) -> None:
    """backward(source) = Σ over the cells it leads to of step(source, cell) · backward(cell)."""
    for cell in range(trellis.columns[last + 1] - 1, trellis.columns[2] - 1, -1):
        for source in range(trellis.sources[cell], trellis.source_ends[cell]):
            trellis.backward[source] += _step(model, trellis, source, cell) * trellis.backward[cell]


@inner
def _posterior(model: Transitions, trellis: _Trellis, column: int, tag: int) -> float:
    """P(tag) = Σ forward · backward over the column's cells with that tag, over that of all."""
    part = total = 0.0
    for cell in range(trellis.columns[column], trellis.columns[column + 1]):
        mass = trellis.forward[cell] * trellis.backward[cell]
        total += mass
        part += mass if model.tags[trellis.states[cell]] == tag else 0.0
    return part / total
