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
from histnorm.strings.ranking import shares
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints

# A word's context is weighed only if its other members have this probability between them.
_LEAST_DOUBT = 0.002
# The probability that a printer had one spelling for a set. It is halved in a passage of so many
# tokens, since the ranking then has counts to go by.
_UNDIVIDED, _SHORT_PASSAGE = 0.9, 100
_TINY = 1e-15


class Neighbours:
    """P(form | context) ∝ P(form) · P(context | form), among the members of a set of homographs."""

    def __init__(self, facts: LanguageFacts, model: ContextModel) -> None:
        self._names = Sequences.of(HomographSets(facts.homographs).names).hashes()
        self._model = model

    def __call__(
        self, pieces: Pieces, options: WordOptions, probabilities: Floats
    ) -> tuple[Ints, Floats]:
        """The homographs' positions in the text, and the probabilities of their rows."""
        members, owners = options.rows["homograph"], options.lists.owners
        is_member = members != NO_MEMBER
        total = np.bincount(owners, probabilities * is_member)
        priors = _priors(options, probabilities / (total[owners] + _TINY), len(pieces.ids))
        doubts = total * (1 - np.maximum.reduceat(priors * is_member, options.starts[:-1]))
        at = np.flatnonzero((doubts > _LEAST_DOUBT)[pieces.ids])
        lists = options.lists.take(pieces.ids[at])
        found, rivals = probabilities[lists.symbols], is_member[lists.symbols]
        if len(at):
            rows, tokens = lists.symbols[rivals], lists.owners[rivals]
            features = context_features(pieces, _likeliest(options, probabilities), at)
            scores = self._model.scores(self._names[members[rows]], features[tokens])
            costs = -np.log(priors[rows] + _TINY) - scores
            found[rivals] = total[owners[rows]] * shares(len(at), tokens, costs)
        return at, found


def _priors(options: WordOptions, ranked: Floats, length: int) -> Floats:
    """A short passage cannot show whether its printer told the members apart. If not, a member
    stands for another as often as modern text has that, but at most as often as for itself."""
    rows, owners = options.rows, options.lists.owners
    own = options.unchanged.take(owners)
    modern = np.exp(-np.maximum(rows["listed_cost"], own["listed_cost"]))
    modern *= rows["homograph"] != NO_MEMBER
    modern /= np.bincount(owners, modern)[owners] + _TINY
    is_doubted = (own["homograph"] != NO_MEMBER) & (modern < ranked)[options.starts[owners]]
    weight = is_doubted * _UNDIVIDED * _SHORT_PASSAGE / (_SHORT_PASSAGE + length)
    priors: Floats = (1 - weight) * ranked + weight * modern
    return priors


def _likeliest(options: WordOptions, probabilities: Floats) -> list[str]:
    firsts, is_form = options.starts[:-1], options.rows["role"] != Role.OTHER
    ranks = np.lexsort((-probabilities * is_form, options.lists.owners))[firsts] - firsts
    return list(map(tuple.__getitem__, options.forms, ranks.tolist()))
