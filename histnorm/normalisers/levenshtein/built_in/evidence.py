"""The features that rank a word's forms: its options, and what its passage shows about them.

None of them names a language, a letter or a word, so one ranker serves all languages.
"""

import numpy as np

from histnorm.normalisers.levenshtein.built_in.options import NO_EDIT, UNLISTED, Options, Role, Rows
from histnorm.normalisers.levenshtein.built_in.pieces import Pieces
from histnorm.normalisers.sources.ranking import shares
from histnorm.normalisers.sources.reranker import PRIOR, Features
from histnorm.support.arrays import Flags, Floats, Ints

# Added to observed and expected counts, so that a short text's ratios stay near 1.
_SMOOTHING = 0.5
# The share of old spellings is taken to be this, with the weight of so many words.
_USUAL_AGE, _USUAL_WEIGHT = 0.1, 10


class Evidence:
    """The counts of a passage. `inside` marks the pieces whose capital no position explains."""

    def __init__(self, pieces: Pieces, options: Options, inside: Flags) -> None:
        self._options, self._words, self._owners = options, options.unchanged, options.owners
        words, types = self._words, len(pieces.words)
        self._is_capital = np.strings.isupper(np.array(pieces.words, "U1"))
        self._tokens = np.bincount(pieces.ids, minlength=types) * words["is_word"]
        self._inside = np.bincount(pieces.ids, inside, types) * words["is_word"]
        self._hashes, self._caseless = np.unique(words["hash"], return_inverse=True)
        self._size = max(1, self._tokens.sum())

    def features(self, at: Ints) -> Features:
        """For some of the options' rows."""
        rows, owners = self._options.rows[at], self._owners[at]
        words = self._words[owners]
        return (
            _of_forms(rows, words)
            | self._of_frequencies(rows, words)
            | self._of_capitals(owners)
            | self._of_habits(at)
        )

    def _of_frequencies(self, rows: Rows, words: Rows) -> Features:
        """An old spelling is commoner here than today, and its modern form rarer or missing."""
        counts = np.bincount(self._caseless, self._tokens)

        def count(hashes: Ints) -> Floats:
            at = self._hashes.searchsorted(hashes).clip(max=len(counts) - 1)
            return np.where(self._hashes[at] == hashes, counts[at], 0) + _SMOOTHING

        def expected(listed_costs: Floats) -> Floats:
            return self._size * np.exp(-listed_costs) + _SMOOTHING

        is_change = rows["role"] == Role.CHANGE
        word, form = count(words["hash"]), count(rows["hash"])
        due = expected(rows["listed_cost"])
        return {
            "passage size": np.full(len(rows), np.log(self._size)),
            "word count": np.log(word),
            "word excess": np.log(word / expected(words["listed_cost"])),
            "form count": is_change * np.log(form / _SMOOTHING),
            "form excess": is_change * np.log(form / due),
            "joint excess": is_change * np.log((form + word) / due),
        }

    def _of_capitals(self, owners: Ints) -> Features:
        """A name has its capital in the middle of sentences, and never goes without."""
        caseless, is_capital = self._caseless, self._is_capital
        named = np.bincount(caseless, self._inside * is_capital)[caseless[owners]]
        lower = np.bincount(caseless, self._tokens * ~is_capital)[caseless[owners]]
        rate = (self._inside @ is_capital + 1) / (self._inside.sum() + 10)
        return {
            "capital": is_capital[owners],
            "capital inside": is_capital[owners] * np.log1p(named),
            "capital, also lower": is_capital[owners] & (lower > 0),
            "share of capitals inside": (named + 0.1) / (named + lower + 1),
            "passage capitals": is_capital[owners] * np.log(rate),
        }

    def _of_habits(self, at: Ints) -> Features:
        """Which edits the passage's other words show to be alive, and how old it is.

        A witness is a word that no dictionary has, and that an edit turns into one that it has.
        """
        rows, owners, words = self._options.rows, self._owners, self._words
        is_known = rows["common"] | rows["capitalised"] | rows["written"] > 0
        is_change = rows["role"] == Role.CHANGE
        likely = shares(len(words), owners, rows["prior"])
        witnesses = likely * (is_change & is_known & ~is_known[self._options.starts[owners]])
        edits, used = rows["edits"], rows["edits"] != NO_EDIT
        sources = np.nonzero(used)[0]
        support = np.bincount(edits[used], witnesses[sources], 1)[edits[at]] - witnesses[at, None]
        offers = np.bincount(edits[used], minlength=1)[edits[at]] - 1
        has_edits = used[at, 0]

        def weakest(values: Floats) -> Floats:
            least = np.min(values, axis=1, where=used[at], initial=np.inf)
            return np.where(has_edits, least, 0)

        support, offers = support.clip(min=0), offers.clip(min=0)
        prior = _USUAL_AGE * _USUAL_WEIGHT
        types = np.count_nonzero(self._tokens)
        by_token = (witnesses @ self._tokens[owners] + prior) / (self._size + _USUAL_WEIGHT)
        by_type = (witnesses.sum() + prior) / (types + _USUAL_WEIGHT)
        return {
            "channel share": likely[at],
            "edit support": weakest(np.log1p(support)),
            "edit rate": weakest(np.log((support + 0.3) / (types + 30) * 100)),
            "edit success": weakest(np.log((support + 0.3) / (offers + 1))),
            "old tokens": np.full(len(at), np.log(by_token)),
            "old types": np.full(len(at), np.log(by_type)),
            "word written": np.bincount(owners, rows["written"])[owners[at]] > 0,
            "word changes": np.bincount(owners, is_change)[owners[at]],
        }


def _of_forms(rows: Rows, words: Rows) -> Features:
    is_change = rows["role"] == Role.CHANGE
    flags = "written", "written_first", "same_letters", "same_unaccented", "same_ending"
    features = {
        PRIOR: rows["prior"],
        "change": is_change,
        "other": rows["role"] == Role.OTHER,
        "edit cost": rows["edit_cost"],
        "edits": (rows["edits"] != NO_EDIT).sum(1),
        "length": np.log(words["length"].clip(min=1)),
        "length change": rows["length"].astype(float) - words["length"],
        "letters gain": (words["letters_cost"] - rows["letters_cost"]).clip(-20, 20),
        "word prior": words["prior"],
        "word stays written": words["written"],
        **{name.replace("_", " "): rows[name] for name in flags},
    }
    for name, side, applies in ("word", words, True), ("form", rows, is_change):
        is_unlisted = side["listed_cost"] >= UNLISTED
        described = {
            "cost": side["listed_cost"],
            "letters": side["letters_cost"] / (side["length"] + 3.0),
            "common": side["common"],
            "only capitalised": side["capitalised"] > side["common"],
            "unlisted": is_unlisted,
            "compound": is_unlisted & (side["word_cost"] < side["letters_cost"] - 0.01),
        }
        features |= {f"{name} {key}": applies * values for key, values in described.items()}
    return features
