"""Names, which keep their spelling."""

from collections import Counter

import numpy as np

from histnorm.arrays import Flags, Ints
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.text.folding import compose, fold
from histnorm.text.pairs import Pairs
from histnorm.text.tokens import Batch, Reading

# A language capitalises its nouns if this share of its running words is listed only with a capital.
_NOUN_SHARE = 0.12
# How sure a change to a capitalised word must be. Lower modernises more titles, and more names.
_SURE, _SURE_NOUN = 0.98, 0.7
# Capitalised words needed to tell how a corpus treats names.
_LEAST_WORDS = 30


class Names:
    """A capitalised word that would change is a name if...

    - the dictionary has it as a name, or
    - it would become a name, or a word that only a frequency list has, or
    - it has its capital in the middle of a sentence too, and would become an unlisted word or
      is not sure to change.

    Where nouns have capitals, a dictionary cannot tell them from names, and it may become either.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        capitalised = lexicon.costs[lexicon.listings == Listing.CAPITALISED]
        self._has_capital_nouns = np.exp(-capitalised).sum() > _NOUN_SHARE

    def find(self, batch: Batch, readings: list[Reading], tokens: Ints) -> Ints:
        """Those of the tokens that are names."""
        words = [fold(compose(batch.words[token])) for token in tokens.tolist()]
        forms = [readings[token][0].form.lower() for token in tokens.tolist()]
        is_name = self._listings(words)[1] == Listing.CAPITALISED
        is_listed, listings = self._listings(forms)
        inside = np.isin(batch.type_ids[tokens], batch.type_ids[tokens[~batch.openers[tokens]]])
        confidences = np.array([readings[token][0].confidence for token in tokens.tolist()])
        if self._has_capital_nouns:
            is_name |= is_listed & (listings == 0) | (confidences < _SURE_NOUN)
        else:
            is_name |= inside & (confidences < _SURE)
            is_name |= ~(listings & Listing.COMMON).astype(bool) & (is_listed | inside)
        names: Ints = tokens[is_name]
        return names

    def _listings(self, words: list[str]) -> tuple[Flags, Ints]:
        costs, listings = self._lexicon.look_up(Sequences.of(words))
        return np.isfinite(costs), listings


def respells_names(pairs: Pairs, lexicon: Lexicon) -> bool:
    """Whether the pairs modernise names nearly as readily as other words."""
    distinct = [(old, new) for old, new in dict.fromkeys(pairs) if new.isalpha()]
    listings = lexicon.look_up(Sequences.of([new.lower() for _, new in distinct]))[1]
    counts = Counter(
        (
            old[0].isupper() and new[0].isupper() and not listing & Listing.COMMON,
            fold(old) != new.lower(),
        )
        for (old, new), listing in zip(distinct, listings.tolist())
    )
    names, others = (counts[kind, True] + counts[kind, False] for kind in (True, False))
    return names >= _LEAST_WORDS and counts[True, True] * others > counts[False, True] * names / 2
