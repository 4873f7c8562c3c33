"""Training pairs as backends see them."""

from collections.abc import Iterable
from functools import cache

from histnorm.strings.symbols import END
from histnorm.support.errors import HistnormError
from histnorm.text.alignment.sentences import by_word
from histnorm.text.folding import compose, one_line
from histnorm.text.guards import LONGEST_WORD
from histnorm.text.pairs import Pairs


def word_pairs(rows: Iterable[tuple[str, str]]) -> Pairs:
    """Composed pairs of words, from pairs of words or of sentences."""
    cleaned = cache(lambda word: compose(one_line(word.strip())))
    pairs = by_word(rows).map(cleaned).where(_is_usable)
    if not (pairs or pairs.corrections or pairs.precedents):
        raise HistnormError("there are no pairs to learn from")
    return pairs


def _is_usable(old: str, new: str) -> bool:
    """Whether both sides are words, with no character that could pass for a boundary mark."""
    return 0 < len(old) <= LONGEST_WORD and 0 < len(new) <= LONGEST_WORD and min(old + new) > END
