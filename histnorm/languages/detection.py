"""Which language a text is in, however old its spelling."""

import functools
from collections.abc import Sequence
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from histnorm.languages import word_lists
from histnorm.languages.word_lists import LATIN
from histnorm.strings.segmentation import segment
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints, packed_rows, ranges
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.text.folding import fold, linewise, skeleton
from histnorm.text.sampling import even_sample

LOW_GERMAN = "gml"
CODES = (*word_lists.LANGUAGES, LATIN, LOW_GERMAN)
"""The columns of `WordTable.costs`. The last two are there not to be taken for a neighbour."""

UNKNOWN_COST = 16.0

_WORDS_PER_LANGUAGE = 20_000
_CODE_MASK = (1 << len(CODES).bit_length()) - 1
_SKELETON, _RESPELLING_COST = "~", 1.5
# What a dictionary's word costs in a language that has no frequency list.
_UNCOUNTED_FORM_COST = 12.0

# A text is in a language if it leads the next by `_LEAD` nats in all and `_LEAD_PER_WORD` a word.
_LEAD, _LEAD_PER_WORD = 3.0, 0.15
# Modern prose costs under `_FAIR_COST` a word. A text that fits worse may be a related language,
# and needs `_SUSPICION` more lead for each nat, up to `_HIGHEST_COST`.
_FAIR_COST, _SUSPICION, _HIGHEST_COST = 9.5, 0.4, 13.0

# A passage in another language must gain `_HOME_BONUS` nats on each word of at most `_SHORT`
# letters, since old spelling can look like a neighbour's, and `_SWITCH_COST` at each of its ends.
_SHORT, _HOME_BONUS, _SWITCH_COST = 5, 1.5, 50.0


class WordTable(NamedTuple):
    """The commonest words of all languages, with an entry for each language that has a word."""

    keys: Ints
    """In order: a word's hash, whose last bits are replaced by the position in `CODES`."""
    entry_costs: NDArray[np.float16]

    def costs(self, words: Sequence[str]) -> Floats:
        """What each folded word costs in each of `CODES`."""
        keys = _keys(words)
        rows = keys.argsort()  # a search in order stays in the processor's cache
        first, end = (self.keys.searchsorted(keys[rows] + step) for step in (0, _CODE_MASK))
        entries = ranges(first, end)
        costs = np.full((len(words), len(CODES)), UNKNOWN_COST, np.float32)
        costs[rows.repeat(end - first), self.keys[entries] & _CODE_MASK] = self.entry_costs[entries]
        return costs


def detect(sample: Sequence[str], among: Sequence[str] = CODES) -> str | None:
    """The language of the words, or of most of them. None if it is unclear or has no lexicon."""
    costs = word_costs(sample)
    if (found := _clearly(costs, among)) or not sample:
        return found
    labels = segment(costs, np.arange(len(costs)), _SWITCH_COST, int(costs.sum(0).argmin()))
    return _clearly(costs[labels == np.bincount(labels).argmax()], among)


def language_of(tokens: Sequence[str]) -> str | None:
    """The language of a text of any length, by a sample of its words."""
    return detect(list(filter(str.isalpha, even_sample(tokens))))


def language_labels(types: Sequence[str], type_ids: Ints, lang: str | None) -> Ints:
    """Each token's position in `CODES`, in a text that is mostly in `lang`.

    Only short words are asked, and only long passages are found. If `lang` is None, all are 0.
    """
    if not lang:
        return np.zeros(len(type_ids), int)
    asked = [at for at, word in enumerate(types) if len(word) <= _SHORT and word.isalpha()]
    costs, rows = np.zeros((len(asked) + 1, len(CODES))), np.zeros(len(types), int)
    costs[1:], rows[asked] = word_costs([types[at] for at in asked]), 1 + np.arange(len(asked))
    costs[1:, CODES.index(lang)] -= _HOME_BONUS
    return segment(costs, rows[type_ids], _SWITCH_COST, CODES.index(lang))


def _clearly(costs: Floats, among: Sequence[str]) -> str | None:
    totals, words = dict(zip(CODES, costs.sum(0, float).tolist())), len(costs)
    best, *others = sorted(among, key=totals.__getitem__)
    cost = totals[best]
    lead = min(map(totals.__getitem__, (*others, LATIN, LOW_GERMAN))) - cost
    needed = _LEAD_PER_WORD * words + _SUSPICION * max(0, cost - _FAIR_COST * words)
    return best if lead >= max(_LEAD, needed) and cost <= _HIGHEST_COST * words else None


def choices(listed: str) -> list[str]:
    """The built-in languages of a list such as `de,fr`."""
    codes = {}
    for lang in map(str.strip, listed.split(",")):
        if (code := word_lists.builtin_code(lang)) not in word_lists.LANGUAGES:
            known = ", ".join(word_lists.LANGUAGES)
            raise HistnormError(f"cannot detect the language {lang!r}; choose from {known}")
        codes[code] = lang
    return list(codes)


def word_costs(words: Sequence[str]) -> Floats:
    """What each word costs in each of `CODES`, as it is or respelt."""
    return np.frombuffer(bytearray().join(_cost_rows()(words)), np.float32).reshape(-1, len(CODES))


@functools.cache
def _cost_rows() -> Memo[bytes]:
    """The rows of `word_costs`. Rare words share one."""
    table, unknown = word_table(), np.full(len(CODES), UNKNOWN_COST, np.float32).tobytes()

    def rows(tokens: list[str]) -> list[bytes]:
        words = [fold(token).strip("'’") for token in tokens]
        respelt = table.costs(_skeletons(words)) + _RESPELLING_COST
        costs = packed_rows(np.minimum(table.costs(words), respelt))
        return [unknown if row == unknown else row for row in costs]

    return Memo(rows)


@functools.cache
def word_table() -> WordTable:
    return word_lists.cached("languages", WordTable, _build, LATIN, LOW_GERMAN)


def _keys(words: Sequence[str]) -> Ints:
    return Sequences.of(words).hashes() & ~_CODE_MASK


def _build() -> WordTable:
    keys, probabilities = list[Ints](), list[Floats]()
    for column, code in enumerate(CODES):
        words, own = _listed(code)
        common = words[: _WORDS_PER_LANGUAGE // 4]
        keys += _keys(words) | column, _keys(_skeletons(common)) | column
        probabilities += own, own[: len(common)]
    distinct, entries = np.unique(np.concatenate(keys), return_inverse=True)
    costs = -np.log(np.bincount(entries, np.concatenate(probabilities)) + np.exp(-UNKNOWN_COST))
    return WordTable(distinct, costs.astype(np.float16))


def _listed(code: str) -> tuple[list[str], Floats]:
    """A language's words, the likeliest first, and their probabilities."""
    listed = word_lists.frequencies(code, "small", _WORDS_PER_LANGUAGE)
    known = () if code in word_lists.LANGUAGES else word_lists.lemmas(code)
    forms = [form for form in known if 3 < len(form) < 11 and form.isascii() and form not in listed]
    uncounted = np.full(len(forms), exp(-_UNCOUNTED_FORM_COST))
    return [*listed, *forms], np.append(list(listed.values()), uncounted)


def _skeletons(words: Sequence[str]) -> list[str]:
    return [_SKELETON + each for each in linewise(skeleton, words)]
