"""The ranker of lemmas: one for all languages, fitted on modern treebanks."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from histnorm.fitting.corpora import treebanks
from histnorm.formats.tagged import read_tagged
from histnorm.strings.reranker import Examples, Reranker, Schedule
from histnorm.taggers.lemmas.analyser import WEIGHTS
from histnorm.taggers.lemmas.built_in import builtin_dictionary, without_boundaries
from histnorm.taggers.lemmas.candidates import candidates
from histnorm.text.folding import list_key
from histnorm.text.guards import is_guarded
from histnorm.text.tagged import Tagged

_SCHEDULE = Schedule(units=24, epochs=10, most_steps=100_000, l2_strength=30.0)
_NETWORKS, _LISTS = 4, 150_000
# Old prints use capitals freely, so a word also counts this much in its other case.
_OTHER_CASE = 0.05
# They have many words that no dictionary has and that are no names. A letter in front makes one.
_UNKNOWN, _MISSPELT = 0.3, "q"

_Word = tuple[str, bool, bool]
"""A form, whether it has a capital, and whether that opens a sentence."""


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    observed = [
        observe(lang, sum(map(read_tagged, paths), Tagged()))
        for lang, paths in treebanks(folder).items()
    ]
    yield WEIGHTS, train(observed).to_json()


def train(examples: list[Examples]) -> Reranker:
    """The mean of several networks, since each alone is erratic on rare kinds of word."""
    joined = Examples.join([each.sample(_LISTS) for each in examples])
    names, hidden, biases, output = zip(
        *(Reranker.train(joined, n, _SCHEDULE) for n in range(_NETWORKS))
    )
    return Reranker(names[0], np.hstack(hidden), np.hstack(biases), np.hstack(output) / _NETWORKS)


def observe(lang: str, treebank: Tagged) -> Examples:
    """A list for each distinct word. Frequent words count for more, but not in proportion."""
    counts = defaultdict[_Word, dict[str, float]](lambda: defaultdict(float))
    for sentence in treebank.analysed:
        for position, (word, tag, lemma, _) in enumerate(sentence):
            if not lemma or is_guarded(word):
                continue
            key, lemma = list_key(word), list_key(without_boundaries(word, lemma))
            capital = word[0].isupper()
            opener = capital and not position
            counts[key, capital, opener][lemma] += 1
            if tag != "PROPN":
                counts[key, not capital, False][lemma] += _OTHER_CASE
            if tag != "PROPN" and len(key) > 4 and key[:2] == lemma[:2]:
                counts[_MISSPELT + key, capital, opener][_MISSPELT + lemma] += _UNKNOWN
    forms, capitals, openers = zip(*counts)
    found, features = candidates(
        builtin_dictionary(lang), forms, np.array(capitals), np.array(openers)
    )
    lemmas = list(counts.values())
    gold = np.array([lemmas[at][lemma] for at, lemma in zip(found.owners, found.lemmas)], float)
    weights = np.bincount(found.owners, gold).clip(min=1) ** -0.5
    return Examples(np.bincount(found.owners), features, gold * weights[found.owners])
