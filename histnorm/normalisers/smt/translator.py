"""The translation model: the decoder's n best, rescored by the models that need a whole word."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from histnorm.models import store
from histnorm.normalisers.smt import phrase_table
from histnorm.normalisers.smt.decoder import UNLISTED_WORD_COST, Beam, Decoder
from histnorm.normalisers.smt.phrase_table import LONGEST_PHRASE, PhraseTable
from histnorm.normalisers.smt.units import Units, mirrored
from histnorm.normalisers.training.lexicons import lexicon_of
from histnorm.strings.kenlm_model import KenLM, tokens
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.ngrams import NgramModel, Ngrams
from histnorm.strings.ranking import least, rank
from histnorm.strings.symbols import START_SYMBOL, Sequences
from histnorm.support.arrays import Floats, Ints, require, within
from histnorm.support.errors import HistnormError
from histnorm.support.records import rebuild
from histnorm.text.batch import Candidate
from histnorm.text.folding import SHAPES, compose, plain
from histnorm.text.guards import is_guarded
from histnorm.text.pairs import Pairs

ORDER = 10
SEARCH_WEIGHTS = dict(zip(phrase_table.FEATURES, [0.05, 0.05, 0.1, 0.05, 0.0])) | {
    "joint": 0.5,
    "target": 0.15,
    "word": 0.25,
    "letters": -0.5,
}
"""The features of the search, with the weights that tuning starts from."""
RESCORING_WEIGHTS = {
    "backward": 0.3,
    "modern": 0.2,
    "trained": 0.0,
    "attested": -0.3,
    "unchanged": 0.0,
}

_USER_WEIGHT = 0.1
_BACKWARD_ORDER = 6
# A form that costs this much more than the best has under a twentieth of its probability.
_MARGIN = 3.0
# Distinct words of modern text to model. More makes a larger file for little gain.
_MODERN_WORDS = 100_000


class Tables(NamedTuple):
    """All that is estimated from the distinct pairs."""

    units: Units
    joint: NgramModel
    backward: NgramModel
    phrases: PhraseTable
    target: NgramModel

    def check(self) -> None:
        units, trie = len(self.units.olds), self.joint.trie
        require(trie.labels[1 : trie.first_child[1]].tolist() == [*range(START_SYMBOL, units)])
        require(within(trie.labels[1:], START_SYMBOL, units - 1))
        require(len(self.phrases.lengths) == trie.size)
        require(within(self.target.trie.labels[1:], 0, sys.maxunicode))

    @classmethod
    def estimate(cls, text: Pairs) -> Self:
        pairs = list(dict.fromkeys(text.map(str.lower)))
        letters = sorted({letter for _, new in pairs for letter in new})  # may always be copied
        olds, news = ([pair[side] for pair in pairs] for side in (0, 1))
        units, paths = Units.learn(olds + letters, news + letters)
        ngrams = Ngrams.of(paths, LONGEST_PHRASE)
        return cls(
            units,
            NgramModel.estimate(ngrams),
            NgramModel.of(mirrored(paths), _BACKWARD_ORDER),
            PhraseTable.estimate(ngrams, units),
            NgramModel.of(Sequences.marked(list(dict.fromkeys(news))), ORDER),
        )


def character_model(text: Iterable[str]) -> NgramModel:
    """A model of the commonest distinct words of a modern text."""
    counts = Counter(compose(word).lower() for word in text if not is_guarded(word))
    if not counts:
        raise HistnormError("the modern text has no words")
    return NgramModel.of(
        Sequences.marked([word for word, _ in counts.most_common(_MODERN_WORDS)]), ORDER
    )


def restored_kenlm(state: store.State | None) -> KenLM | None:
    if state is None:
        return None
    return KenLM(rebuild(str, state["name"]), rebuild(bytes, state["content"]))


class NBest(NamedTuple):
    """Several forms for each of some words, in the order of the words."""

    owners: Ints
    paths: Sequences
    marked_forms: Sequences
    forms: Sequences
    search_costs: Floats
    is_unchanged: Floats


class Translator:
    """`lexicons` begins with the general one, and ends with that of the pairs.

    `modern` is a character model to use instead of the general lexicon's.
    """

    def __init__(
        self,
        tables: Tables,
        lexicons: Sequence[Lexicon],
        modern: NgramModel | None = None,
        user_model: KenLM | None = None,
    ) -> None:
        self.tables, self.lexicons = tables, lexicons
        self._modern, self._user_model = modern, user_model
        start = SEARCH_WEIGHTS | RESCORING_WEIGHTS | ({"user": _USER_WEIGHT} if user_model else {})
        self.features, self.weights, self.beam = list(start), np.array([*start.values()]), Beam()

    @classmethod
    def estimate(
        cls,
        pairs: Pairs,
        lexicons: Sequence[Lexicon],
        modern: NgramModel | None,
        user_model: KenLM | None,
    ) -> Self:
        """An untuned translator that knows only these pairs. Their lexicon replaces the last."""
        return cls(Tables.estimate(pairs), [*lexicons[:-1], lexicon_of(pairs)], modern, user_model)

    @property
    def modern(self) -> NgramModel:
        return self._modern or self.lexicons[0].characters

    def tuned(self, weights: Floats, beam: Beam) -> "Translator":
        tuned = Translator(self.tables, self.lexicons, self._modern, self._user_model)
        tuned.weights, tuned.beam = weights, beam
        return tuned

    def state(self) -> store.State:
        user_model = self._user_model and self._user_model.state()
        return {
            "tables": self.tables,
            "modern": self._modern,
            "user_model": user_model,
            "weights": dict(zip(self.features, self.weights.tolist())),
            "beam": self.beam,
        }

    @classmethod
    def restore(cls, state: store.State, lexicons: Sequence[Lexicon]) -> "Translator":
        modern = None if state["modern"] is None else rebuild(NgramModel, state["modern"])
        user_model = restored_kenlm(state["user_model"])
        untuned = cls(rebuild(Tables, state["tables"]), lexicons, modern, user_model)
        named = rebuild(dict[str, float], state["weights"])
        weights = np.array([named[feature] for feature in untuned.features], float)
        return untuned.tuned(weights, rebuild(Beam, state["beam"]))

    def candidates(self, words: Sequence[str]) -> list[list[Candidate]]:
        return rank(len(words), *self.forms([word.lower() for word in words], _MARGIN))

    def forms(self, words: Sequence[str], margin: float) -> tuple[Ints, list[str], Floats]:
        """The forms within `margin` of their word's best: the word's number, the form, its cost."""
        found = self.n_best(words)
        costs = self.costs(found)
        best = least(len(words), found.owners, costs)
        rows = np.flatnonzero(costs < best[found.owners] + margin)
        return found.owners[rows], found.forms.take(rows).strings(), costs[rows]

    def n_best(self, words: Sequence[str]) -> NBest:
        """Decode lower-case words. An unseen letter shape is read as its plain letter."""
        marked = Sequences.marked(
            [word if word.isascii() else word.translate(self._shapes) for word in words]
        )
        owners, paths, costs = self._decoder.decode(marked, self.beam)
        read = marked.take(owners)
        written = self.tables.units.write(paths, read.symbols)
        forms = written.slices(written.offsets[:-1] + 1, written.offsets[1:] - 1)
        edited = np.bincount(paths.owners, self._edits[paths.symbols], len(owners))
        return NBest(owners, paths, written, forms, costs, edited == 0)

    def search_features(self, found: NBest) -> Floats:
        """The values whose weighted sum the decoder gave as `search_costs`."""
        tables = self.tables
        return np.column_stack([
            tables.phrases.segment(tables.joint, self._decoder.phrase_costs, found.paths),
            tables.joint.score(found.paths),
            tables.target.score(found.marked_forms),
            np.minimum(self.lexicons[0].look_up(found.forms)[0], UNLISTED_WORD_COST),
            found.forms.lengths + 1,
        ])  # fmt: skip

    def rescoring_features(self, found: NBest) -> Floats:
        looked_up = [lexicon.look_up(found.forms) for lexicon in self.lexicons]
        columns = [
            self.tables.backward.score(mirrored(found.paths)),
            self.modern.score(found.marked_forms),
            sum(np.isfinite(costs) for costs, _ in looked_up[1:] or looked_up),
            looked_up[0][1] > 0,
            found.is_unchanged,
        ]
        if self._user_model:
            columns.append(self._user_model.costs(map(tokens, found.forms.strings())))
        return np.column_stack(columns)

    def costs(self, found: NBest) -> Floats:
        weights = self.weights[len(SEARCH_WEIGHTS) :]
        rescored: Floats = (self.rescoring_features(found) * weights).sum(1)
        return found.search_costs + rescored

    @cached_property
    def _decoder(self) -> Decoder:
        units, joint, _, phrases, target = self.tables
        phrase_weights, others = np.split(
            self.weights[: len(SEARCH_WEIGHTS)], [len(phrase_table.FEATURES)]
        )
        costs = phrases.features @ phrase_weights.astype(np.float32)
        return Decoder(
            units, joint, target, self.lexicons[0], phrases.lengths, costs, *others.tolist()
        )

    @cached_property
    def _shapes(self) -> dict[int, str]:
        known = set(self.tables.units.olds.tolist())
        return {point: letters for point, letters in SHAPES.items() if point not in known}

    @cached_property
    def _edits(self) -> Floats:
        """Which units change their letter."""
        olds, news = self.tables.units
        return np.array(
            [
                bool(old > 1 and plain(chr(old)) != new)
                for old, new in zip(olds.tolist(), news.strings())
            ],
            float,
        )
