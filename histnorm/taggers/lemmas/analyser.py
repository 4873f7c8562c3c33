"""P(lemma | form), by one ranker that ships for all languages."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from histnorm.strings.ranking import shares
from histnorm.strings.reranker import Reranker
from histnorm.support.arrays import Flags, Floats, Ints
from histnorm.taggers.lemmas.candidates import candidates
from histnorm.taggers.lemmas.dictionary import LemmaDictionary

WEIGHTS = Path(__file__).with_name("ranker.json")
"""`python -m histnorm.fitting` refits it."""

# What a lemma gains, in nats, where the language's own data states it.
_STATED_BONUS = 9.0


class Analyses(NamedTuple):
    """A row for each lemma of each form, in the order of the forms."""

    owners: Ints
    lemmas: list[str]
    probabilities: Floats
    casings: Ints
    """The dictionary's `LetterCase`, or else the lexicon's. It is 0 for an unknown word."""


def analyse(
    dictionary: LemmaDictionary, forms: Sequence[str], capitals: Flags, openers: Flags
) -> Analyses:
    found, features = candidates(dictionary, forms, capitals, openers)
    costs = _ranker().costs(features) - _STATED_BONUS * found.stated
    probabilities = shares(len(forms), found.owners, costs)
    casings, listings = dictionary.casings[found.nodes], dictionary.listings[found.nodes]
    return Analyses(found.owners, found.lemmas, probabilities, np.where(casings, casings, listings))


@functools.cache
def _ranker() -> Reranker:
    return Reranker.from_json(json.loads(WEIGHTS.read_bytes()))
