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


class _Lattice(NamedTuple):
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
    lattice = _Lattice.sized(int(np.diff(edges).max()), int(np.diff(closed.offsets).max()))
    tags = np.empty(len(options), np.int32)
    probabilities = np.empty(len(options) if confidences else 0)
    _decode(model, closed, options.astype(np.int64), edges, lattice, BEAM, tags, probabilities)
    return tags, probabilities


@kernel
def _decode(
    model: Transitions,
    emissions: Emissions,
    options: Ints,
    edges: Ints,
    lattice: _Lattice,
    beam: float,
    tags: Ints,
    probabilities: Floats,
) -> None:
    """Column 0 is before the sentence, and the last option is the boundary after it."""
    lattice.columns[0], lattice.columns[1] = 0, 1
    lattice.states[0], lattice.contexts[0] = BOUNDARY, model.contexts[BOUNDARY, BOUNDARY]
    lattice.scores[0] = lattice.forward[0] = 1.0
    for sentence in range(len(edges) - 1):
        start, length = edges[sentence], edges[sentence + 1] - edges[sentence]
        for index in range(length + 1):
            option = options[start + index] if index < length else len(emissions.offsets) - 2
            _extend(model, emissions, option, lattice, index + 1, beam)
        cell = lattice.columns[length + 1]
        for other in range(cell, lattice.columns[length + 2]):
            if lattice.scores[other] > lattice.scores[cell]:
                cell = other
        for index in range(length - 1, -1, -1):
            cell = lattice.best_sources[cell]
            tags[start + index] = model.tags[lattice.states[cell]]
        if len(probabilities):
            _sum_forward(model, lattice, length + 1)
            _sum_backward(model, lattice, length + 1)
            for index in range(length):
                probabilities[start + index] = _share(
                    model, lattice, index + 1, tags[start + index]
                )


@inner
def _extend(
    model: Transitions,
    emissions: Emissions,
    option: int,
    lattice: _Lattice,
    column: int,
    beam: float,
) -> None:
    """score(b, c) = emission(c) · link(b, c) · max over a of score(a, b) · P(tag of c | a, b)."""
    first, end = lattice.columns[column - 1], lattice.columns[column]
    cell, top = end, 0.0
    for entry in range(emissions.offsets[option], emissions.offsets[option + 1]):
        state = emissions.states[entry]
        tag, source = model.tags[state], first
        while source < end:
            group, previous = source, lattice.states[source]
            best, best_source = 0.0, source
            while source < end and lattice.states[source] == previous:
                score = lattice.scores[source] * model.trigrams[lattice.contexts[source], tag]
                if score > best:
                    best, best_source = score, source
                source += 1
            weight = emissions.weights[entry] * model.links[previous, state]
            if best * weight * beam >= top:
                top = max(top, best * weight)
                lattice.states[cell], lattice.contexts[cell] = state, model.contexts[previous, tag]
                lattice.sources[cell], lattice.source_ends[cell] = group, source
                lattice.best_sources[cell] = best_source
                lattice.weights[cell], lattice.scores[cell] = weight, best * weight
                cell += 1
    lattice.columns[column + 1] = _prune(lattice, end, cell, top, beam)


@inner
def _prune(lattice: _Lattice, first: int, end: int, top: float, beam: float) -> int:
    """Keep the cells within the beam, scale the best to 1, and return their new end."""
    kept = first
    for cell in range(first, end):
        if lattice.scores[cell] * beam >= top:
            lattice.scores[kept] = lattice.scores[cell] / top
            lattice.states[kept] = lattice.states[cell]
            lattice.contexts[kept] = lattice.contexts[cell]
            lattice.sources[kept] = lattice.sources[cell]
            lattice.source_ends[kept] = lattice.source_ends[cell]
            lattice.best_sources[kept] = lattice.best_sources[cell]
            lattice.weights[kept] = lattice.weights[cell] / top
            kept += 1
    return kept


@inner
def _step(model: Transitions, lattice: _Lattice, source: int, cell: int) -> float:
    tag = model.tags[lattice.states[cell]]
    return float(model.trigrams[lattice.contexts[source], tag] * lattice.weights[cell])


@inner
def _sum_forward(model: Transitions, lattice: _Lattice, last: int) -> None:
    """forward(cell) = Σ over its sources of forward(source) · step(source, cell)."""
    for cell in range(1, lattice.columns[last + 1]):
        total = 0.0
        for source in range(lattice.sources[cell], lattice.source_ends[cell]):
            total += lattice.forward[source] * _step(model, lattice, source, cell)
        lattice.forward[cell] = total
        lattice.backward[cell] = cell >= lattice.columns[last]


@inner
def _sum_backward(model: Transitions, lattice: _Lattice, last: int) -> None:
    """backward(source) = Σ over the cells it leads to of step(source, cell) · backward(cell)."""
    for cell in range(lattice.columns[last + 1] - 1, lattice.columns[2] - 1, -1):
        for source in range(lattice.sources[cell], lattice.source_ends[cell]):
            lattice.backward[source] += _step(model, lattice, source, cell) * lattice.backward[cell]


@inner
def _share(model: Transitions, lattice: _Lattice, column: int, tag: int) -> float:
    """The share of all paths that have this tag in this column."""
    part = total = 0.0
    for cell in range(lattice.columns[column], lattice.columns[column + 1]):
        mass = lattice.forward[cell] * lattice.backward[cell]
        total += mass
        part += mass if model.tags[lattice.states[cell]] == tag else 0.0
    return part / total
