"""Tokens cut into the words that are normalised one by one: `d'vn` is `d'` and `vn`."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from math import prod
from operator import add, and_
from typing import NamedTuple
from unicodedata import is_normalized

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.sources.readings import Cased, restore_case
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Ints, offsets_of
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose, list_key, plain
from histnorm.text.guards import LONGEST_WORD, is_guarded

_SEPARATOR = re.compile(r"([-‐‑⸗=:\s]+)")
_NO_WORD = "…"  # stands in for a token that is too long to be one, and might be megabytes
_SAME_LENGTH = str.maketrans("’ſ", "'s")


class Pieces(NamedTuple):
    words: list[str]
    """The composed pieces of the distinct tokens."""
    ids: Ints
    """The text, as positions in `words`."""
    opens: Flags
    """The pieces of the text whose position would explain a capital."""
    starts: Ints
    """Where each token's pieces begin in `ids`, and then where the last one's end."""
    is_cut: Flags
    """The tokens that are not their own only piece."""


class Cutter:
    """The `whole` words are those that a word list has, with their hyphens and apostrophes."""

    def __init__(self, facts: LanguageFacts, whole: Collection[str]) -> None:
        self._whole, self._unsplit = whole, re.compile(facts.unsplit)
        self._elisions, self._enclitics = set(facts.elisions.split()), facts.enclitics.split()
        self._words = Memo(lambda tokens: [self.cut(token)[::2] for token in tokens])
        self._last: tuple[Ints, Pieces] | None = None

    def pieces(self, batch: Batch) -> Pieces:
        """The periods and the ranking mostly ask for the same batch, so the last one is kept."""
        last = self._last
        if not (last and last[0] is batch.type_ids):
            last = self._last = batch.type_ids, self._pieces(batch)
        return last[1]

    def _pieces(self, batch: Batch) -> Pieces:
        types = batch.types
        if max(map(len, types), default=0) > LONGEST_WORD:
            types = [token if len(token) <= LONGEST_WORD else _NO_WORD for token in types]
        is_simple = map(str.isalpha, types)
        if not is_normalized("NFC", " ".join(types)):
            is_simple = map(and_, is_simple, map(partial(is_normalized, "NFC"), types))
        odd = np.flatnonzero(~np.fromiter(is_simple, bool, len(types)))
        words, sizes, is_cut = list(types), np.ones(len(types), int), np.zeros(len(types), bool)
        for at, own in zip(odd.tolist(), self._words([types[at] for at in odd.tolist()])):
            if own != [types[at]]:
                words[at], sizes[at], is_cut[at] = own[0], len(own), True
                words += own[1:]
        by_type, type_starts = np.full(len(words), -1), offsets_of(sizes)
        by_type[type_starts[:-1]] = np.arange(len(types))
        by_type[by_type < 0] = np.arange(len(types), len(words))
        ids, starts = Sequences(by_type, type_starts).take(batch.type_ids)
        opens = np.ones(len(ids), bool)
        opens[starts[:-1]] = batch.openers
        return Pieces(words, ids, opens, starts, is_cut[batch.type_ids])

    def join(self, token: str, parts: Sequence[Reading]) -> Reading:
        """A token's reading: its pieces' chosen forms, then each alternative for one of them."""
        chosen, marks = [reading[0] for reading in parts], [*map(plain, self.cut(token)[1::2]), ""]

        def together(candidates: list[Candidate]) -> Candidate:
            forms, confidences = zip(*candidates)
            return Candidate(Cased("".join(map(add, forms, marks))), prod(confidences))

        others = [
            together([*chosen[:at], other, *chosen[at + 1 :]])
            for at, reading in enumerate(parts)
            for other in reading[1:]
        ]
        others.sort(key=lambda each: -each.confidence)
        return restore_case(token, compose(token.strip()), [together(chosen), *others])

    def cut(self, token: str) -> list[str]:
        """A token's words, with what separates them between them."""
        word = compose(token.strip())
        return [word] if word.isalpha() or is_guarded(word) else self._cut(word)

    def _cut(self, word: str) -> list[str]:
        key = word.translate(_SAME_LENGTH).lower()
        if list_key(word) in self._whole or self._unsplit.fullmatch(key) or len(key) != len(word):
            return [word]
        if key[: (after := key.find("'", 1, -1) + 1)] in self._elisions:
            return [word[:after], "", *self._cut(word[after:])]
        if size := next((len(each) for each in self._enclitics if key[1:].endswith(each)), 0):
            return [*self._cut(word[:-size]), "", word[-size:]]
        first, *rest = _SEPARATOR.split(word, maxsplit=1)
        return [*self._cut(first), rest[0], *self._cut(rest[1])] if rest else [word]
