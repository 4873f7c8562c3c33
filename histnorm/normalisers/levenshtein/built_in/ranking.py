"""The stage that gives an untrained normaliser's tokens their probabilities and their forms."""

import functools
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.normalisers.levenshtein.built_in.context import Neighbours
from histnorm.normalisers.levenshtein.built_in.decision import expected_costs
from histnorm.normalisers.levenshtein.built_in.evidence import Evidence
from histnorm.normalisers.levenshtein.built_in.homographs import ContextModel
from histnorm.normalisers.levenshtein.built_in.options import OptionFinder, Role, WordOptions
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter, Pieces
from histnorm.normalisers.levenshtein.built_in.ranker import ShippedRanker
from histnorm.normalisers.sources.readings import Cased, letter_shapes, restore_case
from histnorm.strings.ranking import shares
from histnorm.strings.reranker import Features
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats, Ints, offsets_of
from histnorm.text.batch import Batch, Candidate, Reading, candidate
from histnorm.text.folding import list_key, plain

# Forms that are less likely than this are not listed, and a word with less doubt is certain.
_LEAST_PROBABILITY = 0.005
_SETTLED = -1


class Ranking:
    """Ranks each distinct word's forms by the passage, and then each homograph's by its context."""

    def __init__(self, lang: str | None, cutter: Cutter, finder: OptionFinder) -> None:
        self.cutter, self.finder, self._lang, self._facts = cutter, finder, lang, facts_of(lang)
        model = ContextModel.of(lang)
        self._neighbours = model and Neighbours(self._facts, model)

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        pieces, options, lists, features = self.observe(batch)
        costs = ShippedRanker.load().costs(features, self._lang)
        probabilities = np.ones(len(options.rows))
        probabilities[lists.symbols] = shares(len(lists.lengths), lists.owners, costs)
        doubts = 1 - probabilities[options.starts[:-1]]
        words = np.flatnonzero(is_open := (doubts > _LEAST_PROBABILITY) | _has_guess(options))
        rows = options.lists.take(words).symbols
        ranked = self._decide(pieces.words, options, words, probabilities[rows])
        places = np.where(is_open, is_open.cumsum() - 1, _SETTLED)[pieces.ids]
        if self._neighbours:
            at, posteriors = self._neighbours(pieces, options, probabilities)
            places[at] = len(ranked) + np.arange(len(at))
            ranked += self._decide(pieces.words, options, pieces.ids[at], posteriors)
        self._assign(batch, pieces, options, ranked, places, readings)

    def observe(self, batch: Batch) -> tuple[Pieces, WordOptions, Sequences, Features]:
        """Also the rows of each word that is open to doubt, and the features of those rows."""
        pieces = self.cutter.pieces(batch)
        options = self.finder(pieces.words)
        lists = options.lists.take(np.flatnonzero(np.diff(options.starts) > 1))
        constants = {
            "capital nouns": self._facts.capitalises_nouns,
            "estimated edits": self.finder.period.is_estimated,
            "has word list": bool(self.finder.period.words),
        }
        features = Evidence(pieces, options, lists).features()
        features |= {name: np.full(len(lists.symbols), value) for name, value in constants.items()}
        return pieces, options, lists, features

    def candidates(self, words: Sequence[str]) -> list[Sequence[Candidate]]:
        """Out of context there is only the noisy channel's guess, which the stage replaces."""
        found: list[Sequence[Candidate]] = list(letter_shapes(words, self._facts))
        at = [index for index, word in enumerate(words) if word.isalpha()]
        options = self.finder(whole := [words[index] for index in at])
        guessed = np.flatnonzero(_has_guess(options))
        lists = options.lists.take(guessed)
        likely = shares(len(guessed), lists.owners, options.rows["prior"][lists.symbols])
        for word, reading in zip(guessed.tolist(), self._decide(whole, options, guessed, likely)):
            found[at[word]] = reading
        return found

    def _decide(
        self, texts: Sequence[str], options: WordOptions, words: Ints, probabilities: Floats
    ) -> list[Reading]:
        """The readings of some words, from the probabilities of their rows."""
        lists = options.lists.take(words)
        rows, owners, firsts = options.rows.take(lists.symbols), lists.owners, lists.offsets[:-1]
        unchanged = rows.take(firsts[owners]), probabilities[firsts[owners]]
        costs = expected_costs(rows, probabilities, *unchanged, self.finder.period)
        is_likely = (rows["role"] == Role.CHANGE) & (probabilities >= _LEAST_PROBABILITY)
        is_shown = is_likely | (rows["role"] == Role.UNCHANGED)
        is_chosen = costs == np.minimum.reduceat(np.where(is_shown, costs, np.inf), firsts)[owners]
        order = np.lexsort((-probabilities, ~is_chosen, owners))
        order = order[is_shown[order]]
        by_row = map(options.forms.__getitem__, words[owners[order]].tolist())
        forms = map(tuple.__getitem__, by_row, (order - firsts[owners[order]]).tolist())
        ranked = tuple(map(candidate, zip(forms, probabilities[order].tolist())))
        edges = offsets_of(np.bincount(owners[order], minlength=len(words))).tolist()
        return [
            _cased(texts[word], options.forms[word][0], ranked[start:end])
            for word, (start, end) in zip(words.tolist(), pairwise(edges))
        ]

    def _assign(
        self,
        batch: Batch,
        pieces: Pieces,
        options: WordOptions,
        ranked: list[Reading],
        places: Ints,
        readings: list[Reading],
    ) -> None:
        """`places` gives each piece of the text its position in `ranked`, or `_SETTLED`."""
        firsts, starts = places[pieces.starts[:-1]], pieces.starts
        whole = np.flatnonzero((firsts != _SETTLED) & ~pieces.is_cut)
        for token, place in zip(whole.tolist(), firsts[whole].tolist()):
            readings[token] = ranked[place]

        def settled(word: int) -> Reading:
            form = options.forms[word][0]
            return _cased(pieces.words[word], form, (Candidate(form),))

        @functools.cache
        def joined(token: str, *own: tuple[int, int]) -> Reading:
            parts = [settled(word) if place == _SETTLED else ranked[place] for word, place in own]
            return self.cutter.join(token, parts)

        is_open = np.maximum.reduceat(places, starts[:-1]) != _SETTLED
        for token in np.flatnonzero(is_open & pieces.is_cut).tolist():
            own = slice(starts[token], starts[token + 1])
            readings[token] = joined(
                batch.words[token], *zip(pieces.ids[own].tolist(), places[own].tolist())
            )


def _has_guess(options: WordOptions) -> Flags:
    """The words for which the noisy channel prefers a change."""
    has_guess: Flags = options.rows["prior"][options.starts[:-1]] > 0
    return has_guess


def _cased(word: str, unchanged: str, reading: Reading) -> Reading:
    """The forms in a piece's case. One with only new letter shapes keeps its very capitals."""
    if word == unchanged:
        return reading
    own = {unchanged: Cased(plain(word))} if unchanged == list_key(word) else {}
    apostrophe = "’" if "’" in word else "'"
    spelt = [candidate((own.get(form) or form.replace("'", apostrophe), p)) for form, p in reading]
    return restore_case(word, word, spelt)
