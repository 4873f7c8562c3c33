"""The context models, from modern text. Only hashed features and their weights are kept."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from histnorm.fitting.corpora import modern_files, pairs_in
from histnorm.languages import word_lists
from histnorm.languages.facts import facts_of
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.levenshtein.built_in import homographs
from histnorm.normalisers.levenshtein.built_in.homographs import (
    ContextModel,
    HomographSets,
    context_features,
    keys_of,
)
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints
from histnorm.text.batch import Batch
from histnorm.text.folding import list_key
from histnorm.text.passage import passages
from histnorm.text.tokeniser import Tokeniser

# A member needs so many examples, and gets at most so many.
_FEWEST, _MOST = 15, 30_000
# The examples that one word may give an ending in a batch, so that frequent words do not rule it.
_MOST_OF_A_WORD = 8
# The inverse L2 strength, and how often a feature must occur.
_C, _LEAST_COUNT = 0.2, 3
# The weights that a member keeps, times the square root of its set's examples. More is larger.
_KEPT = 20
# Where nouns have capitals, a text with fewer than this has lost them, and would mislead.
_LEAST_CAPITALS = 0.1
_PAIRS_IN_A_BATCH = 50_000


def refit(folder: Path) -> Iterator[tuple[Path, bytes]]:
    for lang in word_lists.LANGUAGES:
        if facts_of(lang).homographs and (files := modern_files(folder, lang)):
            model = fit(lang, [batch for path in files for batch in _batches(path)])
            if len(model.keys):
                yield homographs.path_of(lang), model.dumps()


def fit(lang: str, batches: list[Batch]) -> ContextModel:
    sets, rng = HomographSets(facts_of(lang).homographs), np.random.default_rng(0)
    names, examples = Sequences.of(sets.names).hashes(), _examples(lang, sets, batches)
    keys, weights = list[Ints]([np.zeros(0, int)]), list[Floats]([np.zeros(0)])
    for number in np.unique(sets.sets):
        listed = np.flatnonzero(sets.sets == number).tolist()
        members = [member for member in listed if len(examples[member]) >= _FEWEST]
        if len(members) > 1:
            rows = [rng.permutation(examples[member])[:_MOST] for member in members]
            for member, (features, own) in zip(members[1:], _regress(rows)):
                keys.append(keys_of(names[member : member + 1], features))
                weights.append(own)
    order = np.concatenate(keys).argsort()
    return ContextModel(np.concatenate(keys)[order], np.concatenate(weights)[order])


def _batches(path: Path) -> Iterator[Batch]:
    """Every other one loses its punctuation, as some editions have."""
    if path.suffix == ".txt":
        batches = [each.batch for each in passages(path.read_text("utf-8"), Tokeniser())]
    else:
        pairs, size = pairs_in(path), _PAIRS_IN_A_BATCH
        parts = (pairs[start : start + size] for start in range(0, len(pairs), size))
        batches = [Batch(part.moderns, part.breaks) for part in parts]
    for number, batch in enumerate(batches):
        if number % 2:
            words = np.flatnonzero(batch.lettered)
            breaks = np.flatnonzero(batch.openers[words]).tolist()
            batch = Batch([batch.words[at] for at in words.tolist()], breaks)
        yield batch


def _examples(lang: str, sets: HomographSets, batches: list[Batch]) -> dict[int, list[Ints]]:
    """Each member's contexts. A word stands for an ending only if it has a rival with another."""
    cutter, lexicon = Cutter(replace(facts_of(lang), enclitics=""), ()), builtin_lexicon(lang)
    examples: dict[int, list[Ints]] = defaultdict(list)
    for batch in batches:
        if facts_of(lang).capitalises_nouns and batch.capitalised.mean() < _LEAST_CAPITALS:
            continue
        pieces = cutter.pieces(batch)
        forms = list(map(list_key, pieces.words))
        spelt = [form if form in sets.names else form.replace("ß", "ss") for form in forms]
        found = [
            (word, *each) for word, form in enumerate(spelt) for each in sets.memberships(form)
        ]
        rivals = [
            (at, stem + sets.names[other][1:])
            for at, (_, member, stem) in enumerate(found)
            for other in np.flatnonzero(sets.sets == sets.sets[member]).tolist()
            if stem and other != member
        ]
        listings = lexicon.look_up(Sequences.of([rival for _, rival in rivals]))[1].tolist()
        rivalled = {at for (at, _), listing in zip(rivals, listings) if listing}
        order = pieces.ids.argsort(kind="stable")
        edges = pieces.ids[order].searchsorted(np.arange(len(forms) + 1))
        places = [
            (member, order[edges[word] : edges[word + 1]][: _MOST_OF_A_WORD if stem else None])
            for at, (word, member, stem) in enumerate(found)
            if (not stem or at in rivalled) and pieces.words[word][-1:].isalpha()
        ]
        positions = np.concatenate([np.zeros(0, int), *(own for _, own in places)])
        rows = iter(context_features(pieces, forms, positions))
        for member, own in places:
            examples[member] += [next(rows) for _ in own]
    return examples


def _regress(by_member: list[Ints]) -> Iterator[tuple[Ints, Floats]]:
    """The features and weights of each member but the first, which they are relative to."""
    rows, sizes = np.vstack(by_member), np.array(list(map(len, by_member)))
    features, columns, counts = np.unique(rows.ravel(), return_inverse=True, return_counts=True)
    cells = np.ones(rows.size), (np.arange(rows.size) // rows.shape[1], columns)
    is_used = counts >= _LEAST_COUNT
    matrix, features, counts = csr_array(cells)[:, is_used], features[is_used], counts[is_used]
    model = LogisticRegression(C=_C, max_iter=300).fit(
        matrix, np.repeat(np.arange(len(sizes)), sizes)
    )
    weights = np.column_stack([model.coef_, model.intercept_])
    weights = weights if len(sizes) == 2 else weights[1:] - weights[0]
    for own, size in zip(weights, sizes[1:]):
        own, bias = own[:-1], own[-1] - np.log(size / sizes[0])
        own[features.searchsorted(rows[0, 0])] += bias  # the first feature is in every context
        kept = np.argsort(-np.abs(own) * np.sqrt(counts))[: round(_KEPT * len(rows) ** 0.5)]
        kept = kept[np.abs(own[kept]) >= homographs.WEIGHT_STEP / 2]
        yield features[kept], own[kept]
