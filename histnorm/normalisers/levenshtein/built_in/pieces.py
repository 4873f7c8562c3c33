"""Tokens cut into the words that are normalised one by one: `d'vn` is `d'` and `vn`."""

import re
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.strings.symbols import Sequences, offsets_of
from histnorm.support.arrays import Ints, numbering
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch
from histnorm.text.folding import compose, fold
from histnorm.text.guards import is_guarded

_SEPARATOR = re.compile(r"([-‐‑⸗=:\s]+)")
_SAME_LENGTH = str.maketrans("’ſ", "'s")


class Pieces(NamedTuple):
    words: list[str]
    """The distinct pieces, composed."""
    ids: Ints
    """The text, as positions in `words`."""
    starts: Ints
    """Where each token's pieces begin in `ids`, and then where the last one's end."""

    @property
    def tokens(self) -> Ints:
        """The token that each piece of the text is in."""
        return Sequences(self.ids, self.starts).owners


class Cutter:
    """The `whole` words are those that a word list has, with their hyphens and apostrophes."""

    def __init__(self, facts: LanguageFacts, whole: Collection[str]) -> None:
        self._whole, self._unsplit = whole, re.compile(facts.unsplit)
        self._elisions, self._enclitics = set(facts.elisions.split()), facts.enclitics.split()
        self._words = Memo(lambda tokens: [tuple(self.cut(token)[::2]) for token in tokens])

    def pieces(self, batch: Batch) -> Pieces:
        by_type, numbers = self._words(batch.types), numbering()
        ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(by_type)), np.int32)
        sizes = np.fromiter(map(len, by_type), int, len(by_type))
        text = Sequences(ids, offsets_of(sizes)).take(batch.type_ids)
        return Pieces(list(numbers), *text)

    def cut(self, token: str) -> list[str]:
        """A token's words, with what separates them between them."""
        word = compose(token.strip())
        return [word] if word.isalpha() or is_guarded(word) else self._cut(word)

    def _cut(self, word: str) -> list[str]:
        key = word.translate(_SAME_LENGTH).lower()
        if key_of(word) in self._whole or self._unsplit.fullmatch(key) or len(key) != len(word):
            return [word]
        if key[: (after := key.find("'", 1, -1) + 1)] in self._elisions:
            return [word[:after], "", *self._cut(word[after:])]
        if size := next((len(each) for each in self._enclitics if key[1:].endswith(each)), 0):
            return [*self._cut(word[:-size]), "", word[-size:]]
        first, *rest = _SEPARATOR.split(word, maxsplit=1)
        return [*self._cut(first), rest[0], *self._cut(rest[1])] if rest else [word]


def key_of(word: str) -> str:
    """A composed word as the word lists have it."""
    return fold(word).replace("’", "'")
