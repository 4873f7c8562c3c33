"""Names that a trained model would respell."""

from collections import Counter
from collections.abc import Callable
from itertools import compress
from typing import Self

import numpy as np

from histnorm.normalisers.stages.protection import protect
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Ints
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import compose, fold, fold_token
from histnorm.text.pairs import Pairs

# A language capitalises its nouns if this share of its running words is listed only with a capital.
_NOUN_SHARE = 0.12
# How sure a change to a capitalised word must be. Lower modernises more titles, and more names.
_SURE, _SURE_NOUN = 0.98, 0.7
# Capitalised words needed to tell how a corpus treats names.
_LEAST_WORDS = 30


class Names:
    """A capitalised word that would change, and that training has not seen, is a name if...

    - the dictionary has it as a name, or
    - it would become a name, or a word that only a frequency list has, or
    - it has its capital in the middle of a sentence too, and would become an unlisted word or
      is not sure to change.

    Where nouns have capitals, a dictionary cannot tell them from names, and it may become either.
    """

    def __init__(self, lexicon: Lexicon, knows: Callable[[str], bool]) -> None:
        self._lexicon, self._knows = lexicon, knows
        capitalised = lexicon.costs[lexicon.listings == Listing.CAPITALISED]
        self._has_capital_nouns = np.exp(-capitalised).sum() > _NOUN_SHARE
        self._is_name = Memo(self._listed_as_names)
        self._listings = Memo(self._look_up)

    @classmethod
    def of(cls, lexicon: Lexicon | None, knows: Callable[[str], bool]) -> Self | None:
        return cls(lexicon, knows) if lexicon else None

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        changed = [
            index
            for index in np.flatnonzero(batch.capitalised).tolist()
            if readings[index][0].form != batch.words[index]
            and not self._knows(compose(batch.words[index]))
        ]
        protect(batch, readings, self._find(batch, readings, np.array(changed, int)).tolist())

    def _find(self, batch: Batch, readings: list[Reading], tokens: Ints) -> Ints:
        """Those of the tokens that are names."""
        words = [batch.words[token] for token in tokens.tolist()]
        best = [readings[token][0] for token in tokens.tolist()]
        inside = set(compress(words, (~batch.openers[tokens]).tolist()))
        facts = self._is_name(words), self._listings([form for form, _ in best])
        are_names = [
            is_name or self._suspect(*listed, confidence, word in inside)
            for word, (_, confidence), is_name, listed in zip(words, best, *facts)
        ]
        names: Ints = tokens[np.array(are_names, bool)]
        return names

    def _suspect(self, is_listed: bool, listing: int, confidence: float, inside: bool) -> bool:
        """Whether a change looks like one to a name, given how the lexicon has its result."""
        if self._has_capital_nouns:
            return (is_listed and not listing) or confidence < _SURE_NOUN
        is_common = listing & Listing.COMMON.value
        return (inside and confidence < _SURE) or (not is_common and (is_listed or inside))

    def _listed_as_names(self, words: list[str]) -> list[bool]:
        found = self._look_up([fold_token(word) for word in words])
        return [listing == Listing.CAPITALISED for _, listing in found]

    def _look_up(self, forms: list[str]) -> list[tuple[bool, int]]:
        costs, listings = self._lexicon.look_up(Sequences.of([form.lower() for form in forms]))
        return list(zip(np.isfinite(costs).tolist(), listings.tolist()))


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
