"""A monotone beam decoder that reads one old letter at a time.

A hypothesis is a sequence of units. It keeps the cost of its best division into phrases, so
the divisions of one output never compete for the beam.
"""

from typing import Any, NamedTuple

import numpy as np

from histnorm.normalisers.smt.phrase_table import LONGEST_PHRASE, last_phrase
from histnorm.normalisers.smt.units import UNKNOWN, Units
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.ngrams import NgramModel, advance, opening
from histnorm.strings.symbols import END_SYMBOL, START_SYMBOL, Sequences
from histnorm.strings.trie import MISSING, ROOT, child, first_at_least
from histnorm.support.arrays import Floats, Ints, require
from histnorm.support.compiled import inner, kernel

UNLISTED_WORD_COST = 21.0
"""The word model's cost for any word that the lexicon lacks."""

_HYPOTHESIS = np.dtype(
    [(name, int) for name in ("joint", "target", "word", "output", "unit", "parent")]
    + [(name, float) for name in ("cost", "phrase_cost", "word_cost")]
)


class Beam(NamedTuple):
    size: int = 12
    threshold: float = 6.0
    """Hypotheses that cost this much more than the best at their position are dropped."""
    guess: float = 0.3
    """What the other models are taken to add for each nat of the joint model's cost. A unit is
    not tried if that puts it out of the beam."""

    def check(self) -> None:
        require(1 <= self.size <= 1000, self.threshold >= 0, self.guess >= 0)


class Decoder(NamedTuple):
    """The models that guide the search, and their weights."""

    units: Units
    joint: NgramModel
    target: NgramModel
    lexicon: Lexicon
    phrase_lengths: Ints
    phrase_costs: Floats
    joint_weight: float
    target_weight: float
    word_weight: float
    letter_weight: float

    def decode(self, words: Sequences, beam: Beam) -> tuple[Ints, Sequences, Floats]:
        """For the n best of each marked word: its number, the units, and their cost."""
        choices = np.stack(
            [self.units.olds.searchsorted(words.symbols, side) for side in ("left", "right")], 1
        )
        stacks = np.zeros((words.lengths.max(initial=1), beam.size + 1), _HYPOTHESIS)
        scratch = _Scratch(
            stacks,
            np.zeros(len(stacks), int),
            np.zeros(LONGEST_PHRASE + 1),
            np.zeros(len(self.units.olds) + 1, int),
        )
        units = np.empty(len(words.symbols) * beam.size, np.int32)
        costs = np.full((len(words.offsets) - 1, beam.size), np.inf)
        _decode(self, words, choices, beam, scratch, units, costs)
        owners = np.nonzero(np.isfinite(costs))[0]
        offsets = np.append(0, words.lengths[owners].cumsum())
        return owners, Sequences(units[: offsets[-1]], offsets), costs[np.isfinite(costs)]


class _Scratch(NamedTuple):
    stacks: Any
    """The hypotheses after each letter, the best first, and a place for a new one."""
    sizes: Ints
    history: Floats
    """The phrase costs of the hypothesis being extended and of its ancestors, ending at [-2]."""
    tried: Ints
    """For each unit, the extension that last tried it. The last entry counts the extensions."""


@kernel
def _decode(
    decoder: Decoder,
    words: Sequences,
    choices: Ints,
    beam: Beam,
    scratch: _Scratch,
    units: Ints,
    costs: Floats,
) -> None:
    stacks, sizes, history, _ = scratch
    start = stacks[0, 0]
    start.joint = opening(decoder.joint)
    start.target = opening(decoder.target)
    start.unit = START_SYMBOL
    start.cost = start.phrase_cost = decoder.phrase_costs[start.joint]
    sizes[0], written = 1, 0
    for index in range(len(costs)):
        first, length = words.offsets[index], words.offsets[index + 1] - words.offsets[index]
        for position in range(1, length):
            sizes[position] = 0
            for parent in range(sizes[position - 1]):
                slot = parent
                for back in range(1, min(LONGEST_PHRASE, position + 1) + 1):
                    history[-1 - back] = (
                        stacks[position - back, slot].phrase_cost if back <= position else 0.0
                    )
                    slot = stacks[position - back, slot].parent
                at = first + position
                _extend(decoder, beam, scratch, position, parent, words.symbols[at], choices[at])
        for rank in range(sizes[length - 1]):
            costs[index, rank], slot = stacks[length - 1, rank].cost, rank
            for position in range(length - 1, -1, -1):
                units[written + position] = stacks[position, slot].unit
                slot = stacks[position, slot].parent
            written += length


@inner
def _extend(
    decoder: Decoder,
    beam: Beam,
    scratch: _Scratch,
    position: int,
    parent: int,
    letter: int,
    choice: Ints,
) -> None:
    """Try the letter's units, first those seen after the longest history, up to the limit."""
    stack, joint, tried = scratch.stacks[position], decoder.joint, scratch.tried
    old = scratch.stacks[position - 1, parent]
    tried[-1] += 1
    state, backoff, limit = old.joint, 0.0, _limit(stack, scratch.sizes[position], beam)
    weight = decoder.joint_weight + beam.guess
    while old.cost + weight * backoff < limit:
        node, last = first_at_least(joint.trie, state, choice[0]), joint.trie.first_child[state + 1]
        is_unknown = state == ROOT and choice[0] == choice[1]
        while is_unknown or (node < last and joint.trie.labels[node] < choice[1]):
            unit, found = (UNKNOWN, ROOT) if is_unknown else (joint.trie.labels[node], node)
            surprise = backoff + joint.costs[found]
            if old.cost + weight * surprise < limit and tried[unit] != tried[-1]:
                new = stack[beam.size]
                new.joint, new.unit, new.parent = found, unit, parent
                new.phrase_cost = last_phrase(
                    joint,
                    decoder.phrase_lengths,
                    decoder.phrase_costs,
                    found,
                    scratch.history,
                    LONGEST_PHRASE,
                )[1]
                new.cost = (
                    old.cost + decoder.joint_weight * surprise + new.phrase_cost - old.phrase_cost
                )
                if new.cost < limit:
                    _write(decoder, old, new, letter)
                if new.cost < limit:
                    scratch.sizes[position] = _insert(stack, scratch.sizes[position], beam)
                    limit = _limit(stack, scratch.sizes[position], beam)
            tried[unit], node, is_unknown = tried[-1], node + 1, False
        if state == ROOT:
            break
        state, backoff = joint.suffixes[state], backoff + joint.backoffs[state]


@inner
def _write(decoder: Decoder, old: Any, new: Any, letter: int) -> None:
    """Score the letters of the new hypothesis's unit with the character and word models."""
    news, lexicon = decoder.units.news, decoder.lexicon
    new.target = old.target
    new.word = old.word
    new.output = old.output
    new.word_cost = old.word_cost
    first = news.offsets[new.unit]
    for index in range(first, first + 1 if new.unit == UNKNOWN else news.offsets[new.unit + 1]):
        symbol = letter if new.unit == UNKNOWN else news.symbols[index]
        new.target, cost = advance(decoder.target, new.target, symbol)
        new.cost += decoder.target_weight * cost + decoder.letter_weight
        new.output = new.output * 1_000_003 + symbol
        if new.word != MISSING and symbol == END_SYMBOL:
            new.word_cost = min(lexicon.costs[new.word], UNLISTED_WORD_COST)
        elif new.word != MISSING:
            new.word = child(lexicon.trie, new.word, symbol)
            new.word_cost = (
                UNLISTED_WORD_COST
                if new.word == MISSING
                else min(lexicon.best_below[new.word], UNLISTED_WORD_COST)
            )
    new.cost += decoder.word_weight * (new.word_cost - old.word_cost)


@inner
def _limit(stack: Any, size: int, beam: Beam) -> float:
    """What a hypothesis must cost less than to enter the stack."""
    limit = stack[0].cost + beam.threshold if size else np.inf
    return float(min(limit, stack[size - 1].cost) if size == beam.size else limit)


@inner
def _insert(stack: Any, size: int, beam: Beam) -> int:
    """Sort the new hypothesis in, in place of a worse one with its output. Returns the size."""
    new, slot = stack[beam.size], min(size, beam.size - 1)
    for other in range(size):
        if stack[other].output == new.output:
            if stack[other].cost <= new.cost:
                return size
            slot = other
    size = max(size, slot + 1)
    while slot and stack[slot - 1].cost > new.cost:
        stack[slot] = stack[slot - 1]
        slot -= 1
    stack[slot] = new
    while stack[size - 1].cost > stack[0].cost + beam.threshold:
        size -= 1
    return size
