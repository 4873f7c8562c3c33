"""Telling homographs apart by their neighbours: `then` from `than`, and `mans` from `man's`.

Each set of homographs has a multinomial logistic regression, fitted on modern text. Its score, less
the members' log priors, is the log-likelihood of the context up to a constant.
"""

import functools
import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from histnorm.languages.facts import FOLDER
from histnorm.normalisers.levenshtein.built_in.pieces import Pieces
from histnorm.strings.symbols import HASH_BASE, Sequences
from histnorm.support.arrays import Floats, Ints

NO_MEMBER = -1
WEIGHT_STEP = 1 / 16
"""Weights are saved as multiples of this, and keys as their differences."""

# The words from so far before a token, and after it, that count wherever they stand.
_BAG_BEFORE, _BAG_AFTER = 7, 3
_MARKS = {mark: number for number, marks in enumerate([",/", ".!?", ":;"], 2) for mark in marks}
# A text with fewer marks than this for each word has had its punctuation removed.
_LEAST_PUNCTUATION = 0.01


class HomographSets:
    """The members of all sets, numbered. A member is a word, or with `-` an ending."""

    def __init__(self, sets: Sequence[str]) -> None:
        self.names = [name for each in sets for name in each.split()]
        self.sets = np.repeat(np.arange(len(sets)), [len(each.split()) for each in sets])
        self._words = {name: at for at, name in enumerate(self.names) if name[0] != "-"}
        self._endings: dict[str, list[int]] = defaultdict(list)
        for at, name in enumerate(self.names):
            if name[0] == "-":
                self._endings[name[1:]].append(at)
        self._lengths = sorted(set(map(len, self._endings)), reverse=True)

    def memberships(self, form: str) -> list[tuple[int, str]]:
        """The members that a form is, each with the form's stem. The most specific comes first."""
        found = [(self._words[form], "")] if form in self._words else []
        for length in self._lengths:
            if length < len(form):
                found += [(at, form[:-length]) for at in self._endings.get(form[-length:], ())]
        return found

    def members(self, by_word: Sequence[Sequence[str]], starts: Ints) -> Ints:
        """Each form's member, in the first set that has several of its word's forms."""
        members = np.full(starts[-1], NO_MEMBER)
        for word in np.flatnonzero(np.diff(starts) > 1).tolist() if self.names else ():
            rivals: dict[tuple[bool, int, str], dict[int, int]] = defaultdict(dict)
            for row, form in enumerate(by_word[word], starts[word]):
                for member, stem in self.memberships(form):
                    rivals[bool(stem), int(self.sets[member]), stem][row] = member
            if found := [key for key, rows in rivals.items() if len(rows) > 1]:
                rows = rivals[min(found)]
                members[list(rows)] = list(rows.values())
        return members


class ContextModel(NamedTuple):
    keys: Ints
    """In order: the hashes of a member's name with a feature."""
    weights: Floats

    @classmethod
    @functools.cache
    def of(cls, lang: str | None) -> Self | None:
        if not (path := path_of(str(lang))).is_file():
            return None
        with np.load(path) as saved:
            return cls(saved["steps"].cumsum(dtype=np.int64), saved["weights"] * WEIGHT_STEP)

    def dumps(self) -> bytes:
        steps = np.diff(self.keys, prepend=0).astype(np.uint32)
        weights = (self.weights / WEIGHT_STEP).round().clip(-127, 127).astype(np.int8)
        np.savez_compressed(file := io.BytesIO(), steps=steps, weights=weights)
        return file.getvalue()

    def scores(self, names: Ints, features: Ints) -> Floats:
        """The log-likelihood of each row of features, given the member with that name's hash."""
        keys = keys_of(names[:, None], features)
        at = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        scores: Floats = (self.weights[at] * (self.keys[at] == keys)).sum(1)
        return scores


def path_of(lang: str) -> Path:
    return FOLDER / lang / "estimated" / "homographs.npz"


def keys_of(names: Ints, features: Ints) -> Ints:
    return _mix(names, features) >> 32 & 0xFFFFFFFF


def context_features(pieces: Pieces, forms: Sequence[str], at: Ints) -> Ints:
    """A row of hashed features for each of the positions `at`, where the pieces have these forms.

    Neighbours are words, across any punctuation, so that a text without it has the same ones.
    """
    spelt = Sequences.of([form.casefold() for form in forms])
    starts, ends = spelt.offsets[:-1], spelt.offsets[1:]
    words, twos, threes = (
        spelt.slices(np.maximum(starts, ends - length), ends).hashes() for length in (99, 2, 3)
    )
    capitals = np.strings.isupper(np.array(pieces.words, "U1")).astype(int)
    is_word = np.fromiter(
        (word[:1].isalnum() or word[-1:].isalpha() or word == "&" for word in forms), bool
    )
    places = np.flatnonzero(is_word[pieces.ids])
    text = np.pad(pieces.ids[places], _BAG_BEFORE, constant_values=-1)
    here = places.searchsorted(at) + _BAG_BEFORE

    def near(values: Ints, offset: int) -> Ints:
        return np.append(values, 0)[text[here + offset]]

    marks = np.append(np.array([_MARKS.get(word, 1) for word in pieces.words])[pieces.ids], 1)
    if np.count_nonzero(marks > 1) < _LEAST_PUNCTUATION * len(marks):
        marks[:] = 0
    before, after = near(words, -1), near(words, 1)
    columns = [
        np.zeros(len(at), int),
        *(near(values, offset) for values in (words, twos) for offset in (-2, -1, 1, 2)),
        *(near(threes, offset) for offset in (-1, 1)),
        _mix(before, after),
        _mix(before, near(words, -2)),
        _mix(after, near(words, 2)),
        _mix(near(twos, -1), after),
        _mix(before, near(twos, 1)),
        near(capitals, 1),
        _mix(near(capitals, -1), marks[at - 1]),
        _mix(_mix(near(capitals, -1), marks[at - 1]), after),
        _mix(marks[at - 1], after),
        marks[at - 1],
        marks[at + 1],
        pieces.opens[at].astype(int),
    ]
    kinds = list(range(len(columns)))
    for kind, offsets in enumerate([range(-_BAG_BEFORE, -1), range(2, _BAG_AFTER + 1)], len(kinds)):
        columns += [near(words, offset) for offset in offsets]
        kinds += [kind] * len(offsets)
    return _mix(np.array(kinds), np.stack(columns, axis=1))


def _mix(first: Ints, second: Ints) -> Ints:
    """A hash of two numbers. The products overflow on purpose."""
    summed = (first + 1) * HASH_BASE + second
    mixed: Ints = (summed ^ summed >> 29) * HASH_BASE
    return mixed
