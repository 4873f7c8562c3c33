"""Which letters alternate in a text's spelling, learnt from its minimal pairs.

`vnde` and `unde` differ in one place, and so do `ioden` and `boden`, and `dage` and `dagen`. A
spelling alternation differs from chance in being productive: many words with the one letter also
occur with the other. It differs from an inflection in that its pairs agree in their contexts.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.proxinette.contexts import Contexts
from histnorm.strings.symbols import END, START, Sequences
from histnorm.support.arrays import Floats, Ints

GAP = 0
"""The number of the missing letter in an insertion or a deletion."""
_START, _END = 1, 2

# Letters whose alternations are learnt. The tables grow with the cube of this.
_LETTERS = 60

# The log odds that an edit only respells a word, from a logistic regression on other languages.
_BIAS, _AGREEMENT, _PRODUCTIVITY = -1.8, 5.5, 0.58
# Affixes make an edit at either end of a word less likely to be mere spelling.
_AT_START, _AT_END = -1.1, -1.5
# What an edit is taken to be like before it is seen, and how much evidence that counts for.
_USUAL_AGREEMENT, _PRIOR_VOTES = 0.4, 6
_USUAL_PRODUCTIVITY, _PRIOR_CHANCES = 0.01, 30


class Alternations(NamedTuple):
    """To write `y` for `x` between `l` and `r` costs `costs[0, l, x, y] + costs[1, r, x, y]`.

    That is the negative log probability that the word stays the same word. Letters are numbered
    by their place in `alphabet`, and the last place in `costs` stands for all other letters.
    """

    alphabet: Ints
    costs: Floats

    @classmethod
    def learn(cls, words: Sequence[str], rows: Ints, contexts: Contexts) -> Self:
        """`rows` are the words' rows in `contexts`."""
        letters = [letter for letter, _ in Counter("".join(words)).most_common(_LETTERS)]
        alphabet = np.array([-1, *map(ord, [START, END, *letters])])
        size = len(alphabet) + 1
        slots = _Slots.of(_encode(words, alphabet), size)
        one, other = slots.minimal_pairs()
        votes = np.tanh(contexts.likeness(rows[slots.words[one]], rows[slots.words[other]]) / 4)

        edits = slots.beside[:, one], slots.letters[one], slots.letters[other]

        def tally(weights: Floats | None = None) -> Floats:
            table = _count(edits, size, weights)
            return table + table.swapaxes(2, 3)

        # An edit has as many chances as the rarer of its two letters has slots.
        letter_slots = _count((slots.beside, slots.letters), size)
        chances = np.minimum(letter_slots[..., :, None], letter_slots[..., None, :])
        productivity = _share(tally(), chances, _USUAL_PRODUCTIVITY, _PRIOR_CHANCES)
        agreement = _share(tally(votes.clip(0)), tally(abs(votes)), _USUAL_AGREEMENT, _PRIOR_VOTES)
        odds = _BIAS + _AGREEMENT * agreement + _PRODUCTIVITY * np.log(productivity)
        odds[0, _START] += 2 * _AT_START
        odds[1, _END] += 2 * _AT_END
        return cls(alphabet, (np.logaddexp(0, -odds) / 2).astype(np.float32))

    def encode(self, words: Sequence[str]) -> Sequences:
        return _encode(words, self.alphabet)


def _count(letters: tuple[Ints, ...], size: int, weights: Floats | None = None) -> Floats:
    """A table for each side, with an axis for each of the `letters`."""
    shape = (size,) * len(letters)
    sides = [
        np.bincount(cells, weights, size ** len(letters))
        for cells in np.ravel_multi_index(letters, shape)
    ]
    return np.array(sides, float).reshape(2, *shape)


def _share(part: Floats, whole: Floats, usual: float, weight: float) -> Floats:
    """`part / whole` for an edit beside each letter, smoothed towards the edit's share anywhere."""
    anywhere = (part.sum(axis=1) + weight * usual) / (whole.sum(axis=1) + weight)
    share: Floats = (part + weight * anywhere[:, None]) / (whole + weight)
    return share


def _encode(words: Sequence[str], alphabet: Ints) -> Sequences:
    """The words between their marks. Letters outside the alphabet get distinct, higher numbers."""
    points, offsets = Sequences.marked(words)
    numbers = np.arange(max(points.max(initial=0), alphabet.max()) + 1, dtype=np.int32)
    numbers += len(alphabet)
    numbers[alphabet[1:]] = np.arange(1, len(alphabet))
    return Sequences(numbers[points], offsets)


class _Slots(NamedTuple):
    """Every letter of every word, and every gap between two, sorted by the rest of the word."""

    frames: Ints
    """A hash of what stands before and after."""
    words: Ints
    letters: Ints
    beside: Ints
    """The letters before, and the letters after."""

    @classmethod
    def of(cls, words: Sequences, size: int) -> Self:
        symbols, owners = words.symbols, words.owners
        places = np.arange(len(symbols))
        starts, ends = words.offsets[owners], words.offsets[owners + 1]
        heads = _hashes(symbols, places - starts, 0)
        tails = _hashes(symbols, ends - 1 - places, 1)
        gaps = places[places + 1 < ends]
        fillers = places[(places + 2 < ends)]
        fillers = fillers[symbols[fillers + 1] < size - 1]
        left, right = np.append(gaps, fillers), np.append(gaps + 1, fillers + 2)
        letters = np.append(np.full(len(gaps), GAP), symbols[fillers + 1])
        frames = heads[left + 1] - heads[starts[left]] + tails[ends[left]] - tails[right]
        order = np.argsort(frames)
        left, right = left[order], right[order]
        beside = np.stack([symbols[left], symbols[right]]).clip(max=size - 1)
        return cls(frames[order], owners[left], letters[order], beside)

    def minimal_pairs(self) -> Ints:
        """Two rows of slots, which have the same frame."""
        pairs, first = [], np.arange(len(self.frames))
        for distance in count(1):
            first = first[first + distance < len(self.frames)]
            first = first[self.frames[first] == self.frames[first + distance]]
            pairs.append(np.stack([first, first + distance]))
            if not len(first):
                break
        return np.hstack(pairs)


def _hashes(symbols: Ints, places: Ints, seed: int) -> Ints:
    """Running sums of a random number for each letter in each place, so any stretch has a hash."""
    random = np.random.default_rng(seed).bit_generator.random_raw
    by_letter, by_place = random(symbols.max(initial=0) + 1), random(places.max(initial=0) + 1)
    return np.append(np.uint64(0), np.cumsum(by_letter[symbols] * by_place[places]))
