"""Word pairs from two editions of a work, which also differ in prefaces, notes and wording."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from histnorm.support.arrays import Flags, Floats, Ints
from histnorm.text.alignment.links import SIGNS, link
from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token
from histnorm.text.pairs import Pairs

# Words that are less alike are different words, unless the edition has that pair so many times,
# and for most of the old word's occurrences, as it may have `ye → the`.
_LEAST_LIKENESS, _LEAST_REPEATS = 0.55, 3
# Links in a row that show the editions to have the same passage. Fewer can be chance.
_LEAST_RUN = 3


@dataclass
class Edition:
    """A text's words without its punctuation, which editors change freely."""

    words: list[str] = field(default_factory=list)
    opens: list[bool] = field(default_factory=list)
    """Whether a word's position would explain a capital."""
    spaces: list[str] = field(default_factory=list)
    """What parts a word from the one before it, if they are one side of a pair: `in 't`."""

    @classmethod
    def of(cls, batches: Iterable[Batch]) -> Self:
        """An elision stays on its word, as in `l’ami`."""
        edition = cls()
        for batch in batches:
            after, openers = 0, batch.openers.tolist()
            for index in np.flatnonzero(batch.where(_is_word)).tolist():
                space = _space_before(batch, index)
                if space:
                    edition.words.append(batch.words[index].strip())
                    edition.opens.append(any(openers[after : index + 1]))
                    edition.spaces.append(space)
                else:
                    edition.words[-1] += batch.words[index]
                after = index + 1
        return edition

    def texts(self, starts: Ints, ends: Ints) -> list[str]:
        words, spaces = self.words, self.spaces
        return [
            words[start] + "".join(spaces[at] + words[at] for at in range(start + 1, end))
            for start, end in zip(starts.tolist(), ends.tolist())
        ]


class EditionPairs(NamedTuple):
    pairs: Pairs
    old_share: float
    new_share: float
    """The share of each edition's words that are in the pairs."""


def align_editions(old: Edition, new: Edition) -> EditionPairs:
    """The pairs have a break where a sentence begins, and wherever words were left out."""
    links = link(old.words, new.words, np.array([[0, len(old.words), 0, len(new.words)]]))
    starts, ends, new_starts, new_ends, likenesses = links
    olds, news = old.texts(starts, ends), new.texts(new_starts, new_ends)
    has_gap = np.r_[starts, len(old.words)] != np.r_[0, ends]
    has_gap |= np.r_[new_starts, len(new.words)] != np.r_[0, new_ends]
    is_good = _are_respellings(olds, news, likenesses)
    kept = np.flatnonzero(_in_sure_runs(is_good, likenesses == 1, has_gap))
    opens = np.array(old.opens, bool)[starts] | np.array(new.opens, bool)[new_starts]
    breaks = (opens | has_gap[:-1])[kept] | (np.diff(kept, prepend=0) > 1)
    pairs = Pairs(
        [olds[at] for at in kept.tolist()],
        [news[at] for at in kept.tolist()],
        (1 + np.flatnonzero(breaks[1:])).tolist(),
    )
    old_share = (ends - starts)[kept].sum() / len(old.words)
    return EditionPairs(pairs, old_share, (new_ends - new_starts)[kept].sum() / len(new.words))


def _is_word(token: str) -> bool:
    return token in SIGNS or any(map(str.isalnum, token))


def _space_before(batch: Batch, index: int) -> str:
    """A space, with any apostrophe that stands beside it. After an elided word there is none."""
    before = batch.words[index - 1] if index else ""
    if not (batch.gaps and before.endswith(("'", "’"))):
        return " "
    if _is_word(before):
        return " " if batch.gaps[index] else ""
    return f"{before} " if batch.gaps[index] else f" {before}"


def _are_respellings(olds: list[str], news: list[str], likenesses: Floats) -> Flags:
    are_alike, totals = likenesses >= _LEAST_LIKENESS, Counter[str]()
    for word, count in Counter(olds).items():
        totals[fold_token(word)] += count
    others = [(fold_token(olds[at]), fold_token(news[at])) for at in np.flatnonzero(~are_alike)]
    counts = Counter(others)
    are_alike[~are_alike] = [
        counts[pair] >= max(_LEAST_REPEATS, totals[pair[0]] / 2) for pair in others
    ]
    numbered = [at for at, new in enumerate(news) if not (new + olds[at]).isalpha()]
    are_alike[[at for at in numbered if _digits(olds[at]) != _digits(news[at])]] = False
    return are_alike


def _digits(word: str) -> str:
    """A word that has others than its partner has a footnote's mark on it."""
    return "".join(filter(str.isdigit, word))


def _in_sure_runs(is_good: Flags, is_exact: Flags, has_gap: Flags) -> Flags:
    """The good links in long enough runs. `has_gap` is true before each link, or after the last,
    where either edition has words that are in no link.

    A run ends with a link whose skeletons are equal, or with the texts. Beside a gap, any other
    word may be half of its modern form, or belong to the gap.
    """
    runs, places = (has_gap[:-1] | ~is_good).cumsum(), np.arange(len(is_good))
    at_edge = ((places == 0) & ~has_gap[0]) | ((places == len(places) - 1) & ~has_gap[-1])
    bounds = np.flatnonzero(is_good & (is_exact | at_edge))
    firsts, lasts = np.full(len(runs) + 1, len(runs)), np.full(len(runs) + 1, -1)
    np.minimum.at(firsts, runs[bounds], bounds)
    np.maximum.at(lasts, runs[bounds], bounds)
    is_long = lasts - firsts + 1 >= _LEAST_RUN
    are_sure: Flags = is_long[runs] & (firsts[runs] <= places) & (places <= lasts[runs])
    return are_sure
