"""A* search for the modern words that an old word may be, by edit cost plus word cost.

A state is a position in the old word and a place in the lexicon. A place is a node of the trie
or, counted down from -1, a state of the character model that spells unlisted words. At the end
of a dictionary word the search may go back to the root, for the next part of a compound.
"""

from typing import Any, NamedTuple

import numpy as np

from histnorm.normalisers.levenshtein.edits import COPY, EditTable, Lattice, fit_edits
from histnorm.strings.lexicon import UNLISTED_COST, Lexicon
from histnorm.strings.ngrams import advance, opening
from histnorm.strings.symbols import END_SYMBOL, Sequences
from histnorm.strings.trie import MISSING, ROOT, child
from histnorm.support.arrays import Floats, Ints, require
from histnorm.support.compiled import inner, kernel

# A compound costs this on top of its parts. Lower invents compounds; higher misses them.
_COMPOUND_COST = 1.0
# Function words are frequent, but not as parts: no part costs less than this.
_LEAST_PART_COST = 8.0
_SHORTEST_PART = 3
# Edits of a higher cost than this can make some compound of almost any word.
_COMPOUND_EDITS = 10.0
# The guess at what each further letter of an unlisted word costs. Higher is quicker and sloppier.
_COST_PER_LETTER = 2.2
# A form, or the edits that make it, may be this many times as long as the marked word.
_GROWTH = 3
_NO_PARENT, _NO_EDIT = -1, -2
_HIGHEST_COST = 1e9
# Arcs within this of a state's priority are followed at once. Less tries fewer, and queues more.
_EAGERNESS = 1.5
# In the heap a state is one integer: its priority times `_RESOLUTION`, and then its number.
_RESOLUTION, _STATE_BITS = 1 << 14, 18

_STATE = np.dtype(
    [(name, int) for name in ("position", "place", "length", "parent", "edit", "arc")]
    + [(name, float) for name in ("edit_cost", "word_cost", "priority")],
)


class Limits(NamedTuple):
    width: int = 4
    """Forms to find for a word."""
    margin: float = 3.5
    """How much more than the best they may cost."""
    states: int = 800
    """The most states for a word, which bounds the time."""
    edit_cost: float = 21.0
    """The most that one word's edits may cost."""
    prior: float = 1.0
    """The weight of word costs against edit costs."""
    heuristic_weight: float = 1.8
    """Added to a state's priority for each letter it has yet to read. At 0 the search is exact."""
    compounds: bool = True
    unlisted: bool = True
    added_edit_cost: float = 21.0
    """Like `edit_cost`, for the lexicons after the first."""

    def check(self) -> None:
        require(1 <= self.width <= 100, 1 <= self.states <= 100_000)
        require(min(self.margin, self.edit_cost, self.prior, self.heuristic_weight) >= 0)


class Matches(NamedTuple):
    """The forms that were found, word by word."""

    owners: Ints
    edit_costs: Floats
    word_costs: Floats
    forms: Sequences
    paths: Sequences
    """The edits that lead to each form."""


class _Agenda(NamedTuple):
    states: Any
    heap: Ints
    sizes: Ints
    """How many states there are, and how many of them are in the heap."""
    closed: Ints


class _Step(NamedTuple):
    position: int
    place: int
    length: int
    """Letters written since the word, or its last part, began."""
    edit_cost: float
    word_cost: float


def search(
    words: Sequences, edits: EditTable, lexicon: Lexicon, bounds: Floats, limits: Limits
) -> Matches:
    """Search for marked words. `bounds` are the costs of forms that the caller already has."""
    rows, room = len(bounds) * limits.width, len(words.symbols) * limits.width * _GROWTH
    forms, paths = (Sequences(np.empty(room, np.int32), np.zeros(rows + 1, int)) for _ in range(2))
    found = Matches(np.empty(rows, int), np.empty(rows), np.empty(rows), forms, paths)
    capacity = 2 * limits.states + 2  # the openings, and each state may be finished at the limit
    closed = np.zeros(2 << capacity.bit_length(), int)
    agenda = _Agenda(np.empty(capacity, _STATE), np.empty(capacity, int), np.zeros(2, int), closed)
    lattice = Lattice.empty(edits, words.lengths.max(initial=0))
    count = _search(words, edits, lexicon, bounds, limits, lattice, agenda, found)
    forms, paths = (Sequences(symbols, offsets[: count + 1]) for symbols, offsets in (forms, paths))
    return Matches(
        found.owners[:count], found[1][:count], found[2][:count], forms.backwards(), paths
    )


@kernel
def _search(
    words: Sequences,
    edits: EditTable,
    lexicon: Lexicon,
    bounds: Floats,
    limits: Limits,
    lattice: Lattice,
    agenda: _Agenda,
    found: Matches,
) -> int:
    count = 0
    for owner in range(len(bounds)):
        word = words.symbols[words.offsets[owner] : words.offsets[owner + 1]]
        end = len(word) - 1
        first = count
        bound = min(bounds[owner], _HIGHEST_COST) + limits.margin
        cutoff = np.inf
        fit_edits(word, edits, lattice)
        agenda.sizes[0] = agenda.sizes[1] = 0
        for unlisted in range(1 + limits.unlisted):
            place = -1 - opening(lexicon.characters) if unlisted else ROOT
            step = _Step(1, place, 0, 0.0, UNLISTED_COST * unlisted)
            _push(
                agenda, step, _priority(step, lexicon, lattice, limits, end), _NO_PARENT, _NO_EDIT
            )
        while agenda.sizes[1] and count - first < limits.width:
            at = _pop(agenda)
            state = agenda.states[at]
            if state.priority > cutoff:
                break
            if state.priority - _inflation(state, limits, end) > bound:
                continue
            if state.position > end:
                cutoff = min(cutoff, state.priority + limits.margin)
                found.owners[count] = owner
                count += _record(word, edits, agenda, at, found, first, count)
                continue
            if state.arc < 0 and _close(agenda, state, owner):
                continue
            bound = _expand(word, edits, lexicon, limits, lattice, agenda, at, bound)
    return count


@inner
def _expand(
    word: Ints,
    edits: EditTable,
    lexicon: Lexicon,
    limits: Limits,
    lattice: Lattice,
    agenda: _Agenda,
    at: int,
    bound: float,
) -> float:
    """Follow a state's best arcs, queue it again for the rest, and return the new bound.

    Arc -1 is the end of the word or of a part. Most high-cost edits are never looked up at all.
    """
    state, end = agenda.states[at], len(word) - 1
    here = _Step(state.position, state.place, state.length, state.edit_cost, state.word_cost)
    base = _priority(here, lexicon, lattice, limits, end) - lattice.least_rest[here.position]
    least = base - _inflation(here, limits, end)
    for arc in range(state.arc, lattice.counts[here.position]):
        if arc < 0:
            edit, step = _NO_EDIT, _end_part(here, lexicon, limits, end)
        else:
            edit = lattice.edits[here.position, arc]
            estimate = lattice.estimates[here.position, arc]
            if here.edit_cost + estimate > limits.edit_cost or agenda.sizes[0] >= limits.states:
                break
            if here.place >= 0 and least + estimate > bound:  # the later arcs cost even more
                break
            if base + estimate > state.priority + _EAGERNESS:
                state.arc, state.priority = arc, base + estimate
                _queue(agenda, at)
                break
            stop = lattice.stops[here.position, arc]
            cost = here.edit_cost + estimate - lattice.least_rest[stop]
            step = _Step(stop, here.place, here.length, cost, here.word_cost)
            step = _write(step, edits, edit, word[here.position], lexicon)
        priority = _priority(step, lexicon, lattice, limits, end)
        if priority - _inflation(step, limits, end) <= bound and agenda.sizes[0] < len(agenda.heap):
            _push(agenda, step, priority, at, edit)
            if step.position > end:
                bound = min(bound, priority + limits.margin)
    return bound


@inner
def _priority(step: _Step, lexicon: Lexicon, lattice: Lattice, limits: Limits, end: int) -> float:
    """The cost so far, and the least (for an unlisted word, a fair guess) that is yet to come."""
    edit_cost, word_cost = step.edit_cost, step.word_cost
    if step.position <= end:
        edit_cost += lattice.least_rest[step.position]
        if step.place >= 0:
            word_cost += lexicon.best_below[step.place]
        else:
            word_cost += _COST_PER_LETTER * (end - step.position)
    return edit_cost + limits.prior * word_cost + _inflation(step, limits, end)


@inner
def _inflation(step: Any, limits: Limits, end: int) -> float:
    """What weighted A* adds to the estimate. It orders the states, but rules none out."""
    return limits.heuristic_weight * max(0, end - step.position) if step.place >= 0 else 0.0


@inner
def _write(step: _Step, edits: EditTable, edit: int, old_letter: int, lexicon: Lexicon) -> _Step:
    place, cost = step.place, step.word_cost
    for index in range(_length(edits, edit)):
        letter = _letter(edits, edit, index, old_letter)
        if place < 0:
            state, more = advance(lexicon.characters, -1 - place, letter)
            place, cost = -1 - state, cost + more
        else:
            place = child(lexicon.trie, place, letter)
            if place == MISSING:
                cost = np.inf
                break
    return _Step(step.position, place, step.length + _length(edits, edit), step.edit_cost, cost)


@inner
def _end_part(step: _Step, lexicon: Lexicon, limits: Limits, end: int) -> _Step:
    """Finish the word if all of it is read, or else finish one part of a compound."""
    position, place, length, edit_cost, word_cost = step
    is_last, cost = position == end, np.inf
    if place < 0:
        if is_last and length:
            cost = advance(lexicon.characters, -1 - place, END_SYMBOL)[1]
    elif is_last and not word_cost:
        cost = lexicon.costs[place]
    elif limits.compounds and lexicon.listings[place] and edit_cost < _COMPOUND_EDITS:
        is_prefix = length == 2 and not word_cost and lexicon.costs[place] < _LEAST_PART_COST
        if length >= _SHORTEST_PART or is_prefix:
            cost = max(lexicon.costs[place], _LEAST_PART_COST) + _COMPOUND_COST * (not is_last)
    return _Step(position + is_last, ROOT, 0, edit_cost, word_cost + cost)


@inner
def _length(edits: EditTable, edit: int) -> int:
    """How many letters an edit writes."""
    if edit < 0:
        return int(edit == COPY)
    return int(edits.news.offsets[edit + 1] - edits.news.offsets[edit])


@inner
def _letter(edits: EditTable, edit: int, index: int, old_letter: int) -> int:
    return old_letter if edit == COPY else edits.news.symbols[edits.news.offsets[edit] + index]


@inner
def _close(agenda: _Agenda, state: Any, owner: int) -> bool:
    """Mark a state's position and place as done, and tell whether they already were."""
    key = (owner + 1) << 40 | state.position << 33 | (state.word_cost > 0) << 32
    key |= state.place & 0xFFFFFFFF
    mask = len(agenda.closed) - 1
    slot = (key * 0x9E3779B1 >> 20) & mask
    while agenda.closed[slot] >> 40 == owner + 1 and agenda.closed[slot] != key:
        slot = (slot + 1) & mask
    was_closed: bool = agenda.closed[slot] == key
    agenda.closed[slot] = key
    return was_closed


@inner
def _push(agenda: _Agenda, step: _Step, priority: float, parent: int, edit: int) -> None:
    state = agenda.states[agenda.sizes[0]]
    state.position, state.place, state.length, state.edit_cost, state.word_cost = step
    state.priority, state.parent, state.edit, state.arc = priority, parent, edit, -1
    _queue(agenda, agenda.sizes[0])
    agenda.sizes[0] += 1


@inner
def _queue(agenda: _Agenda, at: int) -> None:
    states, heap, sizes, _ = agenda
    slot, entry = sizes[1], int(states[at].priority * _RESOLUTION) << _STATE_BITS | at
    sizes[1] += 1
    while slot and heap[(slot - 1) >> 1] > entry:
        heap[slot] = heap[(slot - 1) >> 1]
        slot = (slot - 1) >> 1
    heap[slot] = entry


@inner
def _pop(agenda: _Agenda) -> int:
    _, heap, sizes, _ = agenda
    sizes[1] -= 1
    best, last, slot = heap[0], heap[sizes[1]], 0
    while 2 * slot + 1 < sizes[1]:
        below = 2 * slot + 1
        below += heap[below + 1] < heap[below]
        if heap[below] >= last:
            break
        heap[slot], slot = heap[below], below
    heap[slot] = last
    return int(best & (1 << _STATE_BITS) - 1)


@inner
def _record(
    word: Ints, edits: EditTable, agenda: _Agenda, at: int, found: Matches, first: int, row: int
) -> bool:
    """Write a finished state's form (backwards) and edits to a row. Tell if the form is new."""
    states, forms, paths = agenda.states, found.forms, found.paths
    found.edit_costs[row], found.word_costs[row] = states[at].edit_cost, states[at].word_cost
    start, step = forms.offsets[row], paths.offsets[row]
    stop, room = start, _GROWTH * len(word)
    while states[at].parent >= 0:
        edit, at = states[at].edit, states[at].parent
        if stop + _length(edits, edit) - start > room or step - paths.offsets[row] == room:
            return False
        for index in range(_length(edits, edit) - 1, -1, -1):
            forms.symbols[stop] = _letter(edits, edit, index, word[states[at].position])
            stop += 1
        if edit >= 0:
            paths.symbols[step] = edit
            step += 1
    forms.offsets[row + 1], paths.offsets[row + 1] = stop, step
    for earlier in range(first, row):
        differences = forms.offsets[earlier + 1] - forms.offsets[earlier] != stop - start
        for letter in range(0 if differences else stop - start):
            differences |= (
                forms.symbols[forms.offsets[earlier] + letter] != forms.symbols[start + letter]
            )
        if not differences:
            return False
    return True
