"""The features that rank a word's forms: its options, and what its passage shows about them.

None of them names a language, a letter or a word, so one ranker serves all languages.
"""

import numpy as np

from histnorm.normalisers.levenshtein.built_in.forms import NO_EDIT
from histnorm.normalisers.levenshtein.built_in.homographs import NO_MEMBER
from histnorm.normalisers.levenshtein.built_in.options import UNLISTED, Role, Rows, WordOptions
from histnorm.normalisers.levenshtein.built_in.pieces import Pieces
from histnorm.strings.ranking import shares
from histnorm.strings.reranker import PRIOR, Features
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats

# Added to observed and expected counts, so that a short text's ratios stay near 1.
_SMOOTHING = 0.5
# The share of old spellings is taken to be this, with the weight of so many words.
_USUAL_AGE, _USUAL_WEIGHT = 0.1, 10


class Evidence:
    """Describes the rows in `lists`, which are those of the words that are open to doubt."""

    def __init__(self, pieces: Pieces, options: WordOptions, lists: Sequences) -> None:
        every, types = options.unchanged, len(pieces.words)
        self._lists, self._owners = lists.owners, options.lists.owners[lists.symbols]
        self._rows, self._words = options.rows.take(lists.symbols), every.take(self._owners)
        self._is_change = self._rows["role"] == Role.CHANGE
        self._likely = shares(len(lists.lengths), self._lists, self._rows["prior"])
        self._is_capital = every["has_capital"]
        self._tokens = np.bincount(pieces.ids, minlength=types) * every["is_word"]
        self._inside = np.bincount(pieces.ids, ~pieces.opens, types) * every["is_word"]
        self._size = max(1, self._tokens.sum())
        # Words and forms are numbered together, and without their case.
        numbers = np.unique(np.append(every["hash"], self._rows["hash"]), return_inverse=True)[1]
        self._caseless, self._form_numbers = numbers[:types], numbers[types:]
        counts = np.bincount(self._caseless, self._tokens, len(numbers)).astype(float)
        self._word_counts = counts[self._caseless[self._owners]]
        self._form_counts = counts[self._form_numbers]

    def features(self) -> Features:
        return self._of_forms() | self._of_counts() | self._of_capitals() | self._of_habits()

    def _of_forms(self) -> Features:
        rows, words, is_change = self._rows, self._words, self._is_change
        flags = "written", "written_first", "same_letters", "same_unaccented", "same_ending"
        return {
            PRIOR: rows["prior"],
            "channel share": self._likely,
            "change": is_change,
            "other": rows["role"] == Role.OTHER,
            "edit cost": rows["edit_cost"],
            "edits": (rows["edits"] != NO_EDIT).sum(1),
            "homograph": rows["homograph"] != NO_MEMBER,
            "length": np.log(words["length"].clip(min=1)),
            "length change": rows["length"].astype(float) - words["length"],
            "word cost gain": (words["word_cost"] - rows["word_cost"]).clip(-20, 20),
            "word prior": words["prior"],
            "word stays written": words["written"],
            "word written": np.bincount(self._lists, rows["written"])[self._lists] > 0,
            "word changes": np.bincount(self._lists, is_change)[self._lists],
            **{name.replace("_", " "): rows[name] for name in flags},
            **{f"word {name}": values for name, values in _standing(words).items()},
            **{f"form {name}": is_change * values for name, values in _standing(rows).items()},
        }

    def _of_counts(self) -> Features:
        """An old spelling is commoner here than today, and its modern form rarer or missing."""
        is_change, word, form = self._is_change, self._word_counts, self._form_counts
        word_due, form_due = (
            self._size * np.exp(-side["listed_cost"]) for side in (self._words, self._rows)
        )
        guessed = is_change * self._likely * self._tokens[self._owners]
        respelt = np.bincount(self._form_numbers, guessed)[self._form_numbers] - guessed
        return {
            "passage size": np.full(len(word), np.log(self._size)),
            "word count": np.log1p(word),
            "word excess": _log_ratio(word, word_due),
            "form count": is_change * np.log1p(form),
            "form respelt": is_change * np.log1p(respelt.clip(min=0)),
            "form excess": is_change * _log_ratio(form, form_due),
            "joint excess": is_change * _log_ratio(form + word, form_due),
        }

    def _of_capitals(self) -> Features:
        """A name has its capital in the middle of sentences, and never goes without."""
        own, is_capital = self._caseless[self._owners], self._is_capital[self._owners]
        named = np.bincount(self._caseless, self._inside * self._is_capital)[own]
        lower = np.bincount(self._caseless, self._tokens * ~self._is_capital)[own]
        rate = (self._inside @ self._is_capital + 1) / (self._inside.sum() + 10)
        return {
            "capital": is_capital,
            "capital inside": is_capital * np.log1p(named),
            "capital, also lower": is_capital & (lower > 0),
            "share of capitals inside": (named + 0.1) / (named + lower + 1),
            "passage capitals": is_capital * np.log(rate),
        }

    def _of_habits(self) -> Features:
        """Which edits the passage's other words show to be alive, and how old it is.

        A witness is an unknown word that an edit turns into a known one. Where both are known, as
        `mans` and `man's` are, an edit shows by the modern forms being fewer than is due.
        """
        rows, words, types = self._rows, self._words, np.count_nonzero(self._tokens)
        is_mending = self._is_change & rows["known"]
        witnesses = self._likely * (is_mending & ~words["known"])
        edits = np.ascontiguousarray(rows["edits"].T)
        used = edits != NO_EDIT

        def by_edit(values: Floats) -> Floats:
            """For each edit of each row, the sum over the rows that have that edit."""
            sums = np.bincount(edits[used], np.broadcast_to(values, edits.shape)[used], 1)
            return np.take(sums, edits).astype(float)

        def weakest(values: Floats) -> Floats:
            return np.where(used[0], np.where(used, values, np.inf).min(0), 0)

        support = (by_edit(witnesses) - witnesses).clip(min=0)
        both = self._word_counts + self._form_counts
        rivals = (is_mending & words["known"]) / np.sqrt(both + 1)
        due = both / (1 + np.exp(rows["listed_cost"] - words["listed_cost"]))
        prior, tokens = _USUAL_AGE * _USUAL_WEIGHT, witnesses @ self._tokens[self._owners]
        return {
            "edit support": weakest(np.log1p(support)),
            "edit rate": weakest(np.log((support + 0.3) / (types + 30) * 100)),
            "edit success": weakest(np.log((support + 0.3) / by_edit(np.ones(1)).clip(min=1))),
            "edit deficit": weakest(
                _log_ratio(by_edit(rivals * due), by_edit(rivals * self._form_counts))
            ),
            "old tokens": np.full(
                len(rows), np.log((tokens + prior) / (self._size + _USUAL_WEIGHT))
            ),
            "old types": np.full(
                len(rows), np.log((witnesses.sum() + prior) / (types + _USUAL_WEIGHT))
            ),
        }


def _standing(rows: Rows) -> Features:
    """How the lexicon has some forms."""
    is_unlisted = rows["listed_cost"] >= UNLISTED
    return {
        "cost": rows["listed_cost"],
        "letters": rows["letters_cost"] / (rows["length"] + 3.0),
        "common": rows["common"],
        "only capitalised": rows["capitalised"] & ~rows["common"],
        "unlisted": is_unlisted,
        "compound": is_unlisted & (rows["word_cost"] < rows["letters_cost"] - 0.01),
    }


def _log_ratio(counts: Floats, others: Floats) -> Floats:
    return np.log((counts + _SMOOTHING) / (others + _SMOOTHING))
