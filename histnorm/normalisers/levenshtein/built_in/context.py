"""Reweighing each homograph's forms by its neighbours."""

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.levenshtein.built_in.homographs import (
    NO_MEMBER,
    ContextModel,
    HomographSets,
    context_features,
)
from histnorm.normalisers.levenshtein.built_in.options import Role, WordOptions
from histnorm.normalisers.levenshtein.built_in.pieces import Pieces
from histnorm.normalisers.sources.ranking import shares
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints

# A word's context is weighed only if its other members have this probability between them.
_LEAST_DOUBT = 0.002


class Neighbours:
    """P(form | context) ∝ P(form) · P(context | form), among the members of a set of homographs."""

    def __init__(self, facts: LanguageFacts, model: ContextModel) -> None:
        self._names = Sequences.of(HomographSets(facts.homographs).names).hashes()
        self._model = model

    def __call__(
        self, pieces: Pieces, options: WordOptions, probabilities: Floats
    ) -> tuple[Ints, Floats]:
        """The homographs' positions in the text, and the probabilities of their rows."""
        members, owners, firsts = (
            options.rows["homograph"],
            options.lists.owners,
            options.starts[:-1],
        )
        is_member = members != NO_MEMBER
        total = np.bincount(owners, probabilities * is_member)
        doubts = total - np.maximum.reduceat(probabilities * is_member, firsts)
        at = np.flatnonzero((doubts > _LEAST_DOUBT)[pieces.ids])
        lists = options.lists.take(pieces.ids[at])
        found, rivals = probabilities[lists.symbols], is_member[lists.symbols]
        if len(at):
            best = (
                np.lexsort((-probabilities * (options.rows["role"] != Role.OTHER), owners))[firsts]
                - firsts
            )
            forms = list(map(tuple.__getitem__, options.forms, best.tolist()))
            rows, tokens = lists.symbols[rivals], lists.owners[rivals]
            features = context_features(pieces, forms, at)[tokens]
            costs = -np.log(probabilities[rows] + 1e-12)
            costs -= self._model.scores(self._names[members[rows]], features)
            found[rivals] = total[owners[rows]] * shares(len(at), tokens, costs)
        return at, found
