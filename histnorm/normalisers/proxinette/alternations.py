"""Which letters alternate in a text's spelling, learnt from its minimal pairs.

`vnde` and `unde` differ in one place, and so do `ioden` and `boden`, and `dage` and `dagen`. A
spelling alternation differs from chance in being productive: many words with the one letter also
occur with the other. It differs from an inflection in that its pairs agree in their contexts.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from histnorm.normalisers.proxinette.contexts import NeighbourCounts
from histnorm.strings.symbols import END, START, Sequences
from histnorm.support.arrays import LARGEST, Floats, Ints, require, within

GAP = 0
"""The number of the missing letter in an insertion or a deletion."""
_START, _END = 1, 2

# Letters whose alternations are learnt. The tables grow with the cube of this.
_LETTERS = 60

WEIGHTS = Path(__file__).with_name("alternation_weights.json")
"""A logistic regression on `EditEvidence.features`, which `python -m histnorm.fitting` refits."""

# The prior mean of each rate, and its prior strength.
_PRIOR_AGREEMENT, _PRIOR_VOTES = 0.4, 6
_PRIOR_PRODUCTIVITY, _PRIOR_CHANCES = 0.01, 30


class Alternations(NamedTuple):
    """To write `y` for `x` between `l` and `r` costs `costs[0, l, x, y] + costs[1, r, x, y]`.

    That is the negative log probability that the word stays the same word. Letters are numbered
    by their place in `alphabet`, and the last place in `costs` stands for all other letters.
    """

    alphabet: Ints
    costs: Floats

    def check(self) -> None:
        alphabet, costs = self
        require(alphabet.ndim == 1, alphabet[:3].tolist() == [-1, ord(START), ord(END)])
        require(within(alphabet[1:], 0, sys.maxunicode), within(costs, 0, LARGEST))
        require(costs.shape == (2, *[len(alphabet) + 1] * 3))

    @classmethod
    def learn(cls, evidence: "EditEvidence") -> Self:
        """Each side costs −log σ(bias + Σ weight · feature) / 2."""
        weights = json.loads(WEIGHTS.read_bytes())
        terms = (weights[name] * table for name, table in evidence.features.items())
        odds = sum(terms, weights["bias"])
        return cls(evidence.alphabet, (np.logaddexp(0, -odds) / 2).astype(np.float32))

    def encode(self, words: Sequence[str]) -> Sequences:
        return _encode(words, self.alphabet)


class EditEvidence(NamedTuple):
    """What a text's minimal pairs show of each edit."""

    alphabet: Ints
    features: dict[str, Floats]
    """Tables of the shape of `Alternations.costs`, by name."""
    pairs: Ints
    """Two rows, with the words of each minimal pair."""
    edits: tuple[Ints, ...]
    """Each pair's `l` and `r` in two rows, its `x`, and its `y`."""

    @classmethod
    def of(cls, words: Sequence[str], rows: Ints, contexts: NeighbourCounts) -> Self:
        """`rows` are the words' rows in `contexts`."""
        letters = [letter for letter, _ in Counter("".join(words)).most_common(_LETTERS)]
        alphabet = np.array([-1, *map(ord, [START, END, *letters])])
        size = len(alphabet) + 1
        sites = _EditSites.of(_encode(words, alphabet), size)
        one, other = sites.minimal_pairs()
        pairs = sites.words[np.stack([one, other])]
        votes = np.tanh(contexts.log_bayes_factor(*rows[pairs]) / 4)

        edits = sites.beside[:, one], sites.letters[one], sites.letters[other]

        def tally(weights: Floats | None = None) -> Floats:
            table = _count(edits, size, weights)
            return table + table.swapaxes(2, 3)

        # An edit has as many chances as the rarer of its two letters has sites.
        letter_sites = _count((sites.beside, sites.letters), size)
        chances = np.minimum(letter_sites[..., :, None], letter_sites[..., None, :])
        productivity = _share(tally(), chances, _PRIOR_PRODUCTIVITY, _PRIOR_CHANCES)
        agreement = _share(tally(votes.clip(0)), tally(abs(votes)), _PRIOR_AGREEMENT, _PRIOR_VOTES)
        # An edit at either end may be an affix. Only one side sees it, so there it counts twice.
        at_start, at_end = np.zeros((2, *agreement.shape))
        at_start[0, _START] = at_end[1, _END] = 2
        features = {
            "agreement": agreement,
            "log_productivity": np.log(productivity),
            "at_start": at_start,
            "at_end": at_end,
        }
        return cls(alphabet, features, pairs, edits)


def _count(letters: tuple[Ints, ...], size: int, weights: Floats | None = None) -> Floats:
    """A table for each side, with an axis for each of the `letters`."""
    shape = (size,) * len(letters)
    sides = [
        np.bincount(cells, weights, size ** len(letters))
        for cells in np.ravel_multi_index(letters, shape)
    ]
    return np.array(sides, float).reshape(2, *shape)


def _share(part: Floats, whole: Floats, prior: float, weight: float) -> Floats:
    """`part / whole` for an edit beside each letter, smoothed towards the edit's share anywhere."""
    anywhere = (part.sum(axis=1) + weight * prior) / (whole.sum(axis=1) + weight)
    share: Floats = (part + weight * anywhere[:, None]) / (whole + weight)
    return share


def _encode(words: Sequence[str], alphabet: Ints) -> Sequences:
    """The words between their marks. Letters outside the alphabet get distinct, higher numbers."""
    points, offsets = Sequences.marked(words)
    numbers = np.arange(max(points.max(initial=0), alphabet.max()) + 1, dtype=np.int32)
    numbers += len(alphabet)
    numbers[alphabet[1:]] = np.arange(1, len(alphabet))
    return Sequences(numbers[points], offsets)


class _EditSites(NamedTuple):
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
        """Two rows of sites, which have the same frame."""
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
