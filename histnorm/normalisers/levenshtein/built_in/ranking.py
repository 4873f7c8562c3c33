"""The stage that gives an untrained normaliser's tokens their probabilities and their forms."""

import functools
import json
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from pathlib import Path

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.normalisers.levenshtein.built_in.evidence import Evidence
from histnorm.normalisers.levenshtein.built_in.homographs import (
    NO_MEMBER,
    ContextModel,
    HomographSets,
    context_features,
)
from histnorm.normalisers.levenshtein.built_in.options import OptionFinder, Options, Role
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter, Pieces, key_of
from histnorm.normalisers.sources.ranking import shares
from histnorm.normalisers.sources.readings import Cased, letter_shapes, restore_case
from histnorm.normalisers.sources.reranker import Features, Reranker
from histnorm.strings.symbols import Sequences, offsets_of
from histnorm.support.arrays import Floats, Ints
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose, plain

WEIGHTS = Path(__file__).with_name("ranker.json")
"""`python -m histnorm.fitting` refits it."""

# Forms that are less likely than this are not listed.
_LEAST_PROBABILITY = 0.005
# The weight of the context's log-likelihood. It is under 1, since old texts are not like modern ones.
CONTEXT_WEIGHT = 0.9
# Rounds of estimating how often the passage has each member, and the tokens that the prior counts as.
EM_ROUNDS, RATE_WEIGHT = 4, 20


@functools.cache
def shipped_ranker() -> tuple[Reranker, float]:
    """The ranker, and the factor that calibrates its costs."""
    saved = json.loads(WEIGHTS.read_bytes())
    arrays = (np.array(saved[name], np.float32) for name in Reranker._fields[1:])
    return Reranker(saved["features"], *arrays), saved["scale"]


class Ranking:
    """Ranks each distinct word's forms by the passage, and then each homograph's by its neighbours."""

    def __init__(self, lang: str | None, cutter: Cutter, finder: OptionFinder) -> None:
        self._lang, self.cutter, self.finder = lang, cutter, finder
        self._facts = facts_of(lang)
        self._homographs = Sequences.of(HomographSets(self._facts.homographs).names).hashes()

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        pieces, options, lists, features = self.observe(batch)
        probabilities = np.ones(len(options.rows))
        ranker, scale = shipped_ranker()
        costs = scale * ranker.costs(features)
        probabilities[lists.symbols] = shares(len(lists.lengths), lists.owners, costs)
        open_words = options.lists.owners[lists.symbols[lists.offsets[:-1]]]
        ranked = self._readings(pieces, options, open_words, lists, probabilities[lists.symbols])
        chosen = np.full(len(pieces.words), -1)
        chosen[open_words] = np.arange(len(ranked))
        chosen = chosen[pieces.ids]
        if model := ContextModel.of(self._lang):
            at, rows, in_context = self._in_context(batch, pieces, options, probabilities, model)
            chosen[at] = len(ranked) + np.arange(len(at))
            ranked += self._readings(pieces, options, pieces.ids[at], rows, in_context)
        self._assign(batch, pieces, options, ranked, chosen, readings)

    def observe(self, batch: Batch) -> tuple[Pieces, Options, Sequences, Features]:
        """Also the rows of each word that is open to doubt, and the features of those rows."""
        pieces = self.cutter.pieces(batch)
        options = self.finder(pieces.words)
        inside = np.zeros(len(pieces.ids), bool)
        inside[pieces.starts[:-1]] = ~batch.openers
        lists = options.lists.take(np.flatnonzero(np.diff(options.starts) > 1))
        features = Evidence(pieces, options, lists, inside).features()
        constants = {
            "capital nouns": self._facts.capitalises_nouns,
            "estimated edits": self.finder.period.is_estimated,
            "has word list": bool(self.finder.period.words),
        }
        features |= {name: np.full(len(lists.symbols), value) for name, value in constants.items()}
        return pieces, options, lists, features

    def candidates(self, words: Sequence[str]) -> list[list[Candidate]]:
        """Out of context, a word that has no alternative is settled. The others are a first guess."""
        found = letter_shapes(words, self._facts)
        whole = [at for at, word in enumerate(words) if word.isalpha()]
        options = self.finder([words[at] for at in whole])
        guesses = np.flatnonzero(
            (options.rows["prior"] == 0) & (options.rows["role"] == Role.CHANGE)
        )
        owners = options.lists.owners[guesses]
        for owner, rank in zip(owners.tolist(), (guesses - options.starts[owners]).tolist()):
            found[whole[owner]] = [
                Candidate(options.forms[owner][rank], 0.5),
                Candidate(found[whole[owner]][0].form, 0.5),
            ]
        return found

    def _in_context(
        self, batch: Batch, pieces: Pieces, options: Options, priors: Floats, model: ContextModel
    ) -> tuple[Ints, Sequences, Floats]:
        """The homographs' positions, their rows, and P(form | context) ∝ P(form) · P(context | form).

        The members of a set share among themselves the probability that they had together.
        """
        members, owners = options.rows["homograph"], options.lists.owners
        is_member = members != NO_MEMBER
        total = np.bincount(owners, priors * is_member)
        likeliest = np.maximum.reduceat(priors * is_member, options.starts[:-1])
        at = np.flatnonzero((total - likeliest > _LEAST_PROBABILITY / 5)[pieces.ids])
        lists = options.lists.take(pieces.ids[at])
        is_form = options.rows["role"] != Role.OTHER
        best = np.lexsort((-priors * is_form, owners))[options.starts[:-1]] - options.starts[:-1]
        forms = list(map(tuple.__getitem__, options.forms, best.tolist()))
        features = context_features(pieces, forms, at, pieces.starts[:-1][batch.openers])
        rivals = is_member[lists.symbols]
        rows, tokens = lists.symbols[rivals], lists.owners[rivals]
        scores = model.scores(self._homographs[members[rows]], features[tokens])
        found, given = priors[lists.symbols], priors[rows] / total[owners[rows]] + 1e-12
        rates, counts = given, np.bincount(rows)[rows]
        for _ in range(EM_ROUNDS):
            posteriors = shares(len(at), tokens, -np.log(rates) - CONTEXT_WEIGHT * scores)
            rates = (np.bincount(rows, posteriors)[rows] - posteriors + RATE_WEIGHT * given) / (
                counts - 1 + RATE_WEIGHT
            )
        found[rivals] = posteriors * total[owners[rows]]
        return at, lists, found

    def _readings(
        self, pieces: Pieces, options: Options, words: Ints, lists: Sequences, probabilities: Floats
    ) -> list[Reading]:
        """A change comes first if its expected cost is less than that of leaving the word alone:

        (1 − P(change)) · (1 + caution) < 1 − P(unchanged)
        """
        owners, roles = lists.owners, options.rows["role"][lists.symbols]
        is_change = roles == Role.CHANGE
        risks = (1 - probabilities) * (1 + self.finder.period.caution * is_change)
        is_shown = (roles == Role.UNCHANGED) | is_change & (probabilities >= _LEAST_PROBABILITY)
        is_chosen = (
            risks
            == np.minimum.reduceat(np.where(is_shown, risks, np.inf), lists.offsets[:-1])[owners]
        )
        order = np.lexsort((-probabilities, ~is_chosen, owners))
        order = order[is_shown[order]]
        ranks = (order - lists.offsets[owners[order]]).tolist()
        confidences = probabilities[order].tolist()
        edges = offsets_of(np.bincount(owners[order], minlength=len(words))).tolist()
        return [
            _cased(
                pieces.words[word], options.forms[word], ranks[start:end], confidences[start:end]
            )
            for word, (start, end) in zip(words.tolist(), pairwise(edges))
        ]

    def _assign(
        self,
        batch: Batch,
        pieces: Pieces,
        options: Options,
        ranked: list[Reading],
        chosen: Ints,
        readings: list[Reading],
    ) -> None:
        """`chosen` gives each piece of the text its place in `ranked`, or -1 if it has no doubt."""
        firsts, sizes = pieces.starts[:-1], np.diff(pieces.starts)
        _, examples = np.unique(batch.type_ids, return_index=True)
        whole = map(pieces.words.__getitem__, pieces.ids[firsts[examples]].tolist())
        is_plain = np.fromiter(map(str.__eq__, batch.types, whole), bool)[batch.type_ids]
        is_open = (np.maximum.reduceat(chosen, firsts) >= 0) | (sizes > 1)
        plain_tokens = np.flatnonzero(is_open & is_plain)
        for token, place in zip(plain_tokens.tolist(), chosen[firsts[plain_tokens]].tolist()):
            readings[token] = ranked[place]
        made: dict[tuple[object, ...], Reading] = {}
        for token in np.flatnonzero(is_open & ~is_plain).tolist():
            text, own = batch.words[token], slice(firsts[token], firsts[token] + sizes[token])
            places = chosen[own].tolist()
            if (key := (text, *places)) not in made:
                parts = [
                    ranked[place]
                    if place >= 0
                    else _cased(pieces.words[word], options.forms[word], [0], [1.0])
                    for word, place in zip(pieces.ids[own].tolist(), places)
                ]
                made[key] = _joined(text, self.cutter.cut(text)[1::2], parts)
            readings[token] = made[key]


def _cased(word: str, forms: Sequence[str], ranks: list[int], confidences: list[float]) -> Reading:
    """A piece's reading. Where only its letter shapes change, it keeps its very capitals."""
    if word == forms[0]:
        return tuple(map(Candidate, map(forms.__getitem__, ranks), confidences))
    spelt = [form.replace("'", "’") for form in forms] if "’" in word else list(forms)
    if forms[0] == key_of(word):
        spelt[0] = Cased(plain(word))
    return restore_case(
        word, word, list(map(Candidate, map(spelt.__getitem__, ranks), confidences))
    )


def _joined(token: str, separators: Sequence[str], parts: Sequence[Reading]) -> Reading:
    """A token's reading: its pieces' chosen forms, and then each alternative for one of them."""
    chosen = [reading[0] for reading in parts]
    others = (
        [*chosen[:at], other, *chosen[at + 1 :]]
        for at, reading in enumerate(parts)
        for other in reading[1:]
    )
    after = [*map(plain, separators), ""]
    candidates = [
        Candidate(
            Cased("".join(form + mark for (form, _), mark in zip(each, after))),
            prod(confidence for _, confidence in each),
        )
        for each in (chosen, *others)
    ]
    candidates[1:] = sorted(candidates[1:], key=lambda each: -each.confidence)
    return restore_case(token, compose(token.strip()), candidates)
