"""Counting the words and the trigrams of tagged text."""

from collections import Counter

import numpy as np

from histnorm.support.arrays import Flags, Ints, offsets_of
from histnorm.support.errors import HistnormError
from histnorm.taggers.hmm.lexicon import Initial, TagCounts, TagLexicon, case_of, key_of
from histnorm.taggers.hmm.transitions import BOUNDARY, Trigrams
from histnorm.text.batch import Batch
from histnorm.text.sentences import shorten
from histnorm.text.tagged import Tagged

MOST_TAGS = 3000
"""Well above the largest tagsets in use. Memory grows with the square of their number."""


def train(tagged: Tagged) -> tuple[list[str], TagLexicon, Trigrams]:
    """The tagset, which begins with the boundary's empty tag, and the counts.

    Of the sentences with multiword tokens, only those tokens and the trigrams around them count.
    """
    text = Tagged([*tagged, *(sentence for sentence, _ in tagged.contracted)])
    edges = offsets_of(np.fromiter(map(len, text), np.int64))
    batch = Batch(text.words, edges.tolist())
    counted = np.arange(len(batch)) < edges[len(tagged)]
    for start, (_, contractions) in zip(edges[len(tagged) :], tagged.contracted):
        counted[start + np.array(contractions)] = True

    tagset = {tag: index for index, tag in enumerate(["", *sorted(set(text.tags))])}
    if len(tagset) > MOST_TAGS:
        raise HistnormError(
            f"{len(tagset) - 1} different tags, and the limit is {MOST_TAGS}; "
            "is the word in the first column and its tag in the second?"
        )
    tags = np.fromiter(map(tagset.__getitem__, text.tags), np.int64, len(batch))
    lexicon, states = _count_words(batch, tags, len(tagset), counted)
    lexicon.fit_guesser()
    return list(tagset), lexicon, _count_trigrams(batch, states, counted)


def _count_words(batch: Batch, tags: Ints, n_tags: int, counted: Flags) -> tuple[TagLexicon, Ints]:
    """The lexicon, and the state of each token."""
    keys = list(map(key_of, batch.types))
    frequencies = Counter(map(keys.__getitem__, batch.type_ids[counted].tolist()))
    ids = {key: index for index, (key, _) in enumerate(frequencies.most_common())}
    words = np.array([ids[key] for key in keys])[batch.type_ids]
    cases = np.array(list(map(case_of, batch.types)))[batch.type_ids]
    cases[batch.openers] = Initial.NEITHER
    pairs, rows = np.unique(words * n_tags + tags, return_inverse=True)
    counts = np.zeros((len(pairs), len(Initial)), np.int32)
    np.add.at(counts, (rows, cases), counted)
    lexicon = TagLexicon(list(ids), TagCounts(*np.divmod(pairs, n_tags), counts), n_tags)
    return lexicon, lexicon.states[rows]


def _count_trigrams(batch: Batch, states: Ints, counted: Flags) -> Trigrams:
    breaks = np.repeat([*shorten(batch, batch.sentence_starts), len(batch)], 2)
    states, counted = np.insert(states, breaks, BOUNDARY), np.insert(counted, breaks, False)
    first, second, third = states[:-2], states[1:-1], states[2:]
    between_sentences = (second == BOUNDARY) & (third == BOUNDARY)
    wanted = (counted[:-2] | counted[1:-1] | counted[2:]) & ~between_sentences
    return Trigrams.of(first[wanted], second[wanted], third[wanted])
