"""Which language a text is in, however old its spelling."""

import functools
from collections.abc import Sequence
from itertools import islice
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from histnorm.languages import word_lists
from histnorm.languages.word_lists import LATIN
from histnorm.strings.segmentation import segment
from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import MISSING, Trie
from histnorm.support.arrays import Floats, Ints
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.text.folding import fold, skeleton
from histnorm.text.sampling import even_sample

LOW_GERMAN = "gml"
CODES = (*word_lists.LANGUAGES, LATIN, LOW_GERMAN)
"""The columns of `WordTable.costs`. The last two are there not to be taken for a neighbour."""

UNKNOWN_COST = 16.0

_WORDS_PER_LANGUAGE = 20_000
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
    """The commonest words of all languages. Below a word's space is one node for each language."""

    trie: Trie
    leaf_costs: NDArray[np.float16]

    def costs(self, words: Sequence[str]) -> Floats:
        """What each folded word costs in each of `CODES`."""
        nodes = self.trie.find(Sequences.of([word + " " for word in words]))
        rows = np.flatnonzero(nodes != MISSING)
        first, last = (self.trie.first_child[nodes[rows] + step] for step in (0, 1))
        leaves: Ints = np.repeat(last - (last - first).cumsum(), last - first)
        leaves += np.arange(len(leaves))
        costs = np.full((len(words), len(CODES)), UNKNOWN_COST, np.float32)
        costs[np.repeat(rows, last - first), self.trie.labels[leaves]] = self.leaf_costs[leaves]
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
        respelt = table.costs([_SKELETON + skeleton(word) for word in words]) + _RESPELLING_COST
        costs = np.minimum(table.costs(words), respelt).view(f"V{len(unknown)}").ravel().tolist()
        return [unknown if row == unknown else row for row in costs]

    return Memo(rows)


@functools.cache
def word_table() -> WordTable:
    return word_lists.cached("languages", WordTable, _build, LATIN, LOW_GERMAN)


def _build() -> WordTable:
    keys: list[str] = []
    probabilities: list[float] = []
    for column, code in enumerate(CODES):
        listed = _probabilities(code)
        words = list(listed)
        common = words[: _WORDS_PER_LANGUAGE // 4]
        skeletons = [_SKELETON + word for word in skeleton("\n".join(common)).split("\n")]
        keys += [f"{word} {chr(column)}" for word in words + skeletons]
        probabilities += map(listed.__getitem__, words + common)
    trie, leaves = Trie.build(Sequences.of(keys))
    costs = -np.log(np.bincount(leaves, probabilities, trie.size) + np.exp(-UNKNOWN_COST))
    return WordTable(trie, costs.astype(np.float16))


def _probabilities(code: str) -> dict[str, float]:
    """A language's words, the likeliest first."""
    listed = dict(islice(word_lists.frequencies(code, "small").items(), _WORDS_PER_LANGUAGE))
    if code in word_lists.LANGUAGES:
        return listed
    forms = (form for form in word_lists.lemmas(code) if 3 < len(form) < 11 and form.isascii())
    return listed | dict.fromkeys(forms, exp(-_UNCOUNTED_FORM_COST)) | listed
