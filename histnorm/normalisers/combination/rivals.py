"""The forms that the default and a trained model give a passage's tokens, and their features.

No feature names a language, a letter or a word, so one combiner serves all models.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from math import log, log1p
from operator import itemgetter
from typing import NamedTuple

import Levenshtein
import numpy as np

from histnorm.normalisers.combination.edits import EditCounts
from histnorm.normalisers.combination.resemblance import Resemblance, log_ratio
from histnorm.normalisers.sources.memory import Memory
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.reranker import Features
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Ints, numbering
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import fold_token, unaccented

# A form that both sides choose with this confidence stands. Less likely ones are no rivals.
_CERTAIN, _LEAST_CONFIDENCE = 0.98, 0.02
# The cost of a word that the lexicon lacks.
_UNLISTED = 22.0

_OF_READINGS = (
    "default, trained, default's choice, trained choice, unchanged, other, default's best, "
    "trained best, default keeps, trained keeps, agreed"
).split(", ")
_OF_PAIRS = (
    "taught, pair share, word seen, pair count, word count, form count, edit count, edit rate, "
    "edit distance, length, length change, new ending, same stem, only accents, has mark, "
    "word cost, word common, word name, form cost, form common, form name"
).split(", ")
_SEPARATOR = "\0"


class Rivals(NamedTuple):
    """A list of forms for each distinct pair of readings. Its last row stands for all others."""

    tokens: Ints
    """Those that are open to doubt."""
    lists: Ints
    """The number of each one's list."""
    firsts: Ints
    """Each list's first token."""
    owners: Ints
    forms: list[str]
    """They are folded."""
    features: Features


class RivalFinder:
    """The `homographs` are the words whose form only the context can tell."""

    def __init__(
        self,
        memory: Memory,
        lexicon: Lexicon,
        resemblance: Resemblance,
        homographs: Collection[str],
    ) -> None:
        self._memory, self._lexicon, self._resemblance = memory, lexicon, resemblance
        self._edits, self._homographs = EditCounts(memory.usual_forms), homographs
        self._pairs = Memo(self._describe_pairs)
        self._folded = Memo(lambda tokens: map(fold_token, tokens))

    def __call__(
        self, batch: Batch, default: Sequence[Reading], trained: Sequence[Reading]
    ) -> Rivals:
        best = [list(map(itemgetter(0), side)) for side in (default, trained)]
        chosen = [list(map(itemgetter(0), side)) for side in best]
        doubts = [1 - np.fromiter(map(itemgetter(1), side), float) for side in best]
        differs = np.fromiter(map(str.__ne__, *chosen), bool)
        tokens = np.flatnonzero(differs | (np.maximum(*doubts) > 1 - _CERTAIN))
        words, numbers = self._folded(batch.words), numbering()
        keys = ((batch.words[at], default[at], trained[at]) for at in tokens.tolist())
        lists = np.fromiter(map(numbers.__getitem__, keys), int, len(tokens))
        firsts = tokens[np.unique(lists, return_index=True)[1]]
        found = [list(self._rows(words[at], default[at], trained[at])) for at in firsts.tolist()]
        owners = np.repeat(np.arange(len(found)), list(map(len, found)))
        forms = [form for form, _ in chain(*found)]
        olds, counts = list(map(words.__getitem__, firsts[owners].tolist())), Counter(words)
        by_readings = np.array([row for _, row in chain(*found)], np.float32)
        pairs = self._pairs(list(map(_SEPARATOR.join, zip(olds, forms))))
        by_pairs = np.frombuffer(b"".join(pairs), np.float32)
        features: Features = {
            **dict(zip(_OF_READINGS, by_readings.reshape(-1, len(_OF_READINGS)).T)),
            **dict(zip(_OF_PAIRS, by_pairs.reshape(-1, len(_OF_PAIRS)).T)),
            "capital": batch.capitalised[firsts[owners]],
            "capital inside": (batch.capitalised & ~batch.openers)[firsts[owners]],
            "word count here": np.log1p(list(map(counts.__getitem__, olds))),
            "form count here": np.log1p(list(map(counts.__getitem__, forms))),
        }
        changed = np.fromiter(map(str.__ne__, self._folded(chosen[0]), words), bool)
        changed_seen = changed @ self._resemblance.words(batch)["is_seen"]
        of_passage = {
            "default's changes": log_ratio(changed.sum(), len(batch)),
            "default's changes seen": log_ratio(changed_seen, changed.sum() - changed_seen),
            "default's doubt": log_ratio(doubts[0].sum(), len(batch)),
            "trained doubt": log_ratio(doubts[1].sum(), len(batch)),
            "disagreement": log_ratio(differs.sum(), len(batch)),
        }
        features |= {name: np.full(len(forms), value) for name, value in of_passage.items()}
        return Rivals(tokens, lists, firsts, owners, forms, features)

    def _rows(self, word: str, *readings: Reading) -> Iterator[tuple[str, tuple[float, ...]]]:
        """One list's forms, each with its values for `_OF_READINGS`."""
        default, trained = (
            {fold_token(form): confidence for form, confidence in reversed(reading)}
            for reading in readings
        )
        first, second = (fold_token(reading[0].form) for reading in readings)
        likely = (f for f, p in chain(default.items(), trained.items()) if p > _LEAST_CONFIDENCE)
        forms = dict.fromkeys([first, second, word, *likely])
        shared = default[first], trained[second], first == word, second == word, first == second
        for form in forms:
            roles = form == first, form == second, form == word, False
            yield form, (default.get(form, 0), trained.get(form, 0), *roles, *shared)
        rests = (max(0, 1 - sum(side.get(f, 0) for f in forms)) for side in (default, trained))
        yield word, (*rests, False, False, False, True, *shared)

    def _describe_pairs(self, keys: list[str]) -> list[bytes]:
        """The values for `_OF_PAIRS` of each word with one of its forms."""
        words, forms = zip(*(key.split(_SEPARATOR, 1) for key in keys))
        columns = [np.array(list(map(self._describe_pair, words, forms)))]
        for side in words, forms:
            costs, listings = self._lexicon.look_up(Sequences.of(side))
            is_common, is_name = listings & Listing.COMMON.value, listings == Listing.CAPITALISED
            columns += [costs.clip(max=_UNLISTED), is_common, is_name]
        return [row.tobytes() for row in np.column_stack(columns).astype(np.float32)]

    def _describe_pair(self, word: str, form: str) -> tuple[float, ...]:
        """A word is taught if training always gave it one and the same new form."""
        counts, is_change = self._memory.folded.get(word, {}), word != form
        count, total = counts.get(form, 0), sum(counts.values())
        edit_count, edit_rate = self._edits.support(word, form)
        stem = max(1, min(len(word), len(form)) - 2)
        return (
            len(counts) == 1 and word not in counts and word not in self._homographs,
            count / max(total, 1),
            total > 0,
            *map(log1p, (count, total, self._resemblance.form_counts[form], edit_count)),
            log(edit_rate),
            min(5, Levenshtein.distance(word, form)),
            log1p(len(word)),
            max(-4, min(4, len(form) - len(word))),
            word[-1:] != form[-1:],
            is_change and word[:stem] == form[:stem],
            is_change and unaccented(word) == unaccented(form),
            not word.isalpha(),
        )
