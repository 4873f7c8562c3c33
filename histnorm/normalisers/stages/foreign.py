"""Passages in another language, which are not old spelling and stay as they are."""

from collections.abc import Callable, Sequence
from typing import Self

import Levenshtein
import numpy as np

from histnorm.languages.detection import CODES, LOW_GERMAN, UNKNOWN_COST, word_table
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.stages.protection import protect
from histnorm.strings.lexicon import Lexicon
from histnorm.support.arrays import Flags, Ints, packed_rows
from histnorm.support.compiled import inner, kernel
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import fold_token

# A word's evidence is the log-likelihood ratio of another language to the document's, capped at
# `_STRONGEST`, less a penalty of `_DRIFT`. A passage needs `_ENOUGH` in all: a lower sum finds
# shorter quotations, and false ones.
_STRONGEST, _DRIFT, _ENOUGH = 7, 1, 11
_EDIT_COST = 0.7
# A passage grows to a punctuation mark within `_REACH`, over words of at least `_NEUTRAL` evidence.
_NEUTRAL, _REACH = -3, 4


class ForeignPassages:
    """Compares each word in other languages with its reading in the document's own."""

    def __init__(
        self, lang: str, lexicons: Sequence[Lexicon], read: Callable[[list[str]], list[Reading]]
    ) -> None:
        self._ignored = [CODES.index(lang), CODES.index(LOW_GERMAN)]  # too like old High German
        self._lexicons, self._read = lexicons, read
        self._evidence = Memo(self._weigh)

    @classmethod
    def of(
        cls,
        lang: str | None,
        lexicons: Sequence[Lexicon],
        read: Callable[[list[str]], list[Reading]],
    ) -> Self | None:
        """None unless the language is built in, and the backend has a lexicon to compare with."""
        return cls(code, lexicons, read) if lexicons and (code := builtin_code(lang)) else None

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        rows = bytearray().join(self._evidence(batch.types))
        evidence = np.frombuffer(rows, np.int8).reshape(-1, len(CODES))
        stops = ~batch.lettered
        silent = stops | (batch.capitalised & ~batch.openers)  # names belong to no language
        foreign, runs = np.zeros(len(batch), bool), np.zeros((2, len(CODES)), np.int32)
        _mark(evidence, batch.type_ids, stops, silent, runs, foreign)
        protect(batch, readings, tokens := np.flatnonzero(foreign).tolist())
        batch.other_languages |= dict.fromkeys(tokens)

    def _weigh(self, tokens: list[str]) -> list[bytes]:
        words = [fold_token(token).strip("'’") for token in tokens]
        forms = [reading[0].form.lower().strip("'’") for reading in self._read(tokens)]
        native = np.min([lexicon.listed_costs(forms) for lexicon in self._lexicons], axis=0)
        native += _EDIT_COST * np.fromiter(map(Levenshtein.distance, words, forms), int)
        evidence = np.minimum(native, UNKNOWN_COST)[:, None] - word_table().costs(words)
        evidence[:, self._ignored] = 0
        return packed_rows(evidence.clip(-_STRONGEST, _STRONGEST).round().astype(np.int8) - _DRIFT)


@kernel
def _mark(
    evidence: Ints, types: Ints, stops: Flags, silent: Flags, runs: Ints, foreign: Flags
) -> None:
    """Kadane's recurrence for each language: sum[i] = max(0, sum[i - 1] + evidence[i])."""
    sums, starts = runs[0], runs[1]
    for token in range(len(types)):
        if silent[token]:
            continue
        row, highest = evidence[types[token]], 0
        for lang in range(len(row)):
            starts[lang] = starts[lang] if sums[lang] else token
            sums[lang] = max(0, sums[lang] + row[lang])
            highest = max(highest, sums[lang])
        for lang in range(len(row) if highest >= _ENOUGH else 0):
            if sums[lang] >= _ENOUGH and row[lang] > 0:
                first = _clause_end(evidence, types, stops, lang, starts[lang], -1)
                last = _clause_end(evidence, types, stops, lang, token, 1)
                for inside in range(first, last + 1):
                    foreign[inside] = True
                sums[lang], starts[lang] = _ENOUGH, token


@inner
def _clause_end(
    evidence: Ints, types: Ints, stops: Flags, lang: int, token: int, direction: int
) -> int:
    """The clause's last token in a direction, if all up to it may be foreign; else `token`."""
    edge = token
    while 0 <= edge + direction < len(types) and not stops[edge + direction]:
        edge += direction
        if evidence[types[edge], lang] < _NEUTRAL or abs(edge - token) > _REACH:
            return token
    return edge
