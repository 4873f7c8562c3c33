"""Morphological features, such as `Case=Nom|Number=Sing`, for tokens that have their tags.

An averaged perceptron (Collins 2002) chooses, from left to right, among the bundles of features
that a tag had in training. A bundle's score is its own plus those of its single values, as in
MarMoT (Müller et al. 2013), so a rare bundle is learnt from common ones. Nothing is kept for
pairs of bundles, so time and memory grow only with the tokens.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from histnorm.strings.symbols import HASH_BASE, Sequences
from histnorm.support.arrays import Floats, Ints, numbering, offsets_of, require
from histnorm.support.compiled import allocating_kernel, inner
from histnorm.text.batch import Batch
from histnorm.text.folding import list_key
from histnorm.text.guards import LONGEST_WORD
from histnorm.text.tagged import Morphology

_EPOCHS = 8
# The right bundle must win by so many updates' worth. More gives a steadier model, more slowly.
_MARGIN = 20.0
# Weights for each token of the training data, within limits. Fewer collide more often.
_WEIGHTS_PER_TOKEN, _FEWEST_WEIGHTS, _MOST_WEIGHTS = 32, 1 << 18, 1 << 23

# The columns of a table with a row for each token. Endings of one to four letters come first.
_END1, _END2, _END3, _END4, _WORD, _START, _CAPITAL, _TAG, _BUNDLE, _NOTHING = range(10)
_REACH = 3
_NO_BUNDLE = -1
# A feature is two cells of that table, each given by its distance from the token and its column.
_TEMPLATES = np.array(
    [(0, column, 0, _NOTHING) for column in (_NOTHING, _END1, _END2, _END3, _END4, _WORD, _START)]
    + [(at, _WORD, 0, _NOTHING) for at in (-3, -2, -1, 1, 2)]
    + [(at, _END2, 0, _END1) for at in (-1, 1)]
    + [(at, _END3, at, _TAG) for at in (1, 2)]
    + [(at, column, 0, _WORD) for at, column in [(-1, _WORD), (1, _END2), (1, _TAG), (-1, _BUNDLE)]]
    + [(at, _BUNDLE, 0, _NOTHING) for at in (-3, -2, -1)]
    + [(-1, _BUNDLE, 0, _END2), (-1, _TAG, 1, _TAG), (-2, _TAG, -1, _TAG), (1, _TAG, 2, _TAG)]
    + [(-2, _WORD, -1, _END2), (-2, _BUNDLE, -1, _TAG), (0, _CAPITAL, -1, _TAG)]
)


class LearntFeatures(NamedTuple):
    """What a model file holds."""

    bundles: dict[str, list[str]]
    """Each tag's bundles, the commonest first."""
    weights: NDArray[np.int8]
    """A feature's hash gives the place where its weights begin, one for each unit of the tag."""

    def check(self) -> None:
        require(self.weights.dtype == np.int8, self.weights.ndim == 1, all(self.bundles.values()))
        require(len(self.weights) > Inventory.of(self.bundles).widths.max())

    @classmethod
    def learn(cls, tokens: Sequence[Morphology]) -> Self | None:
        """None if no token has features."""
        if not any(token.features for token in tokens):
            return None
        bundles = defaultdict[str, list[str]](list)
        for (tag, bundle), _ in Counter((each.tag, each.features) for each in tokens).most_common():
            bundles[tag].append(bundle)
        inventory, pairs = (
            Inventory.of(bundles),
            [(tag, each) for tag in bundles for each in bundles[tag]],
        )
        numbers = {pair: number for number, pair in enumerate(pairs)}
        gold = np.array([numbers[each.tag, each.features] for each in tokens])
        words, tags, _, _ = zip(*tokens)
        table = _table(Batch(list(words)), tags, list(bundles))
        size = np.clip(_WEIGHTS_PER_TOKEN * len(tokens), _FEWEST_WEIGHTS, _MOST_WEIGHTS)
        size += inventory.widths.max()
        weights, delayed = np.zeros(size, np.float32), np.zeros(size)
        rng = np.random.default_rng(0)
        order = np.concatenate([rng.permutation(len(tokens)) for _ in range(_EPOCHS)])
        _train(inventory, _TEMPLATES, table, gold, order, weights, delayed)
        averaged = weights - delayed / len(order)
        return cls(
            dict(bundles), (127 * averaged / max(abs(averaged).max(), 1)).round().astype(np.int8)
        )


class Inventory(NamedTuple):
    """The bundles of all tags, numbered in one series. A tag's units are its bundles and values."""

    firsts: Ints
    """The bundles of tag `t` are those from `firsts[t]` up to `firsts[t + 1]`."""
    units: Sequences
    """The units of each bundle, numbered within its tag."""
    widths: Ints
    """How many units each tag has."""

    @classmethod
    def of(cls, bundles: dict[str, list[str]]) -> Self:
        units, widths = list[list[int]](), []
        for own in bundles.values():
            numbers = numbering()
            units += ([numbers[name] for name in [f"|{each}", *each.split("|")]] for each in own)
            widths.append(len(numbers))
        flat = Sequences(np.array([*chain(*units)]), offsets_of(np.array([*map(len, units)])))
        return cls(offsets_of(np.array([*map(len, bundles.values())])), flat, np.array(widths))


class FeatureTagger:
    def __init__(self, learnt: LearntFeatures) -> None:
        self._tags, self._inventory = list(learnt.bundles), Inventory.of(learnt.bundles)
        self._weights = learnt.weights.astype(np.float32)
        names = [bundle or None for bundle in chain(*learnt.bundles.values())]
        self._names = np.array([*names, None], object)

    def annotate(self, batch: Batch) -> None:
        """Set `batch.features`. A token has none if its tag is unknown, or never had any."""
        forms = Batch(batch.norms)
        table = _table(forms, batch.tags, self._tags)
        table[_REACH:-_REACH][~forms.where(bool), _TAG] = -1
        _predict(self._inventory, _TEMPLATES, table, self._weights)
        batch.features = self._names[table[_REACH:-_REACH, _BUNDLE]].tolist()


def _table(forms: Batch, tags: Sequence[str], tagset: list[str]) -> Ints:
    """A row for each token, with `_REACH` empty ones at each end."""
    keys = Sequences.of([list_key(form[-LONGEST_WORD:]) for form in forms.types])
    starts, ends = keys.offsets[:-1], keys.offsets[1:]
    parts = [keys.slices(np.maximum(starts, ends - size), ends) for size in range(1, 5)]
    parts += keys, keys.slices(starts, np.minimum(ends, starts + 2))
    table = np.full((len(forms) + 2 * _REACH, _NOTHING + 1), -1)
    rows, numbers = table[_REACH:-_REACH], defaultdict(lambda: -1, zip(tagset, range(len(tagset))))
    rows[:, :_CAPITAL] = np.column_stack([part.hashes() for part in parts])[forms.type_ids]
    rows[:, _CAPITAL] = forms.capitalised
    rows[:, _TAG] = np.fromiter(map(numbers.__getitem__, tags), np.int64, len(forms))
    return table


@inner
def _locate(templates: Ints, table: Ints, row: int, room: int, places: Ints) -> None:
    """Where the weights of each of a token's features begin."""
    for index in range(len(templates)):
        key = (table[row, _TAG] * len(templates) + index + 1) * HASH_BASE
        for cell in 0, 2:
            key = (key ^ (key >> 29)) + table[
                row + templates[index, cell], templates[index, cell + 1]
            ]
            key *= HASH_BASE
        places[index] = ((key >> 32) & 0x7FFFFFFF) * room >> 31


@inner
def _choose(
    inventory: Inventory, tag: int, places: Ints, weights: Floats, sums: Floats, gold: int
) -> int:
    """The tag's best bundle. The `gold` one, if any, must lead by the margin."""
    width, (units, offsets) = inventory.widths[tag], inventory.units
    for unit in range(width):
        sums[unit] = 0
    for place in places:
        own = weights[place : place + width]
        for unit in range(width):
            sums[unit] += own[unit]
    best, highest = -1, -np.inf
    for bundle in range(inventory.firsts[tag], inventory.firsts[tag + 1]):
        score = -_MARGIN if bundle == gold else 0.0
        for at in range(offsets[bundle], offsets[bundle + 1]):
            score += sums[units[at]]
        if score > highest:
            best, highest = bundle, score
    return best


@allocating_kernel
def _predict(inventory: Inventory, templates: Ints, table: Ints, weights: Floats) -> None:
    places, sums = np.empty(len(templates), np.int64), np.empty(inventory.widths.max(), np.float32)
    for row in range(_REACH, len(table) - _REACH):
        tag = table[row, _TAG]
        if tag >= 0:
            table[row, _BUNDLE] = inventory.firsts[tag]
            if inventory.firsts[tag + 1] > inventory.firsts[tag] + 1:
                _locate(templates, table, row, len(weights) - len(sums), places)
                table[row, _BUNDLE] = _choose(inventory, tag, places, weights, sums, _NO_BUNDLE)


@allocating_kernel
def _train(
    inventory: Inventory,
    templates: Ints,
    table: Ints,
    gold: Ints,
    order: Ints,
    weights: Floats,
    delayed: Floats,
) -> None:
    """The mean of the weights over all steps is `weights − delayed / steps`.

    A token's neighbours have the bundles that they were last given, as they will when tagging.
    """
    places, sums = np.empty(len(templates), np.int64), np.empty(inventory.widths.max(), np.float32)
    units, offsets = inventory.units
    for step, token in enumerate(order):
        row = token + _REACH
        _locate(templates, table, row, len(weights) - len(sums), places)
        table[row, _BUNDLE] = _choose(
            inventory, table[row, _TAG], places, weights, sums, _NO_BUNDLE
        )
        rival = _choose(inventory, table[row, _TAG], places, weights, sums, gold[token])
        if rival != gold[token]:
            for bundle, change in (gold[token], 1), (rival, -1):
                for unit in units[offsets[bundle] : offsets[bundle + 1]]:
                    for place in places:
                        weights[place + unit] += change
                        delayed[place + unit] += change * step
