"""Finding the word pairs in text that is aligned by sentence."""

import logging
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain

import numpy as np

from histnorm.support.errors import HistnormError
from histnorm.text.pairs import Pairs
from histnorm.text.tokeniser import Tokeniser

log = logging.getLogger(__name__)

# Word-aligned corpora have a few rows with spaces on both sides; sentences nearly all have.
_SENTENCE_SHARE = 0.25
# Below this likeness for each token, two sentences are not the same text, and teach nothing.
_LEAST_LIKENESS = 0.4


def by_word(
    rows: Iterable[tuple[str, str]], place: Callable[[int], str] = "pair {}".format
) -> Pairs:
    """Pairs of words, from pairs of either words or sentences. `place` names a row, from 1."""
    pairs = Pairs.of(rows)
    if sum(" " in old and " " in new for old, new in pairs) <= _SENTENCE_SHARE * len(pairs):
        return pairs
    from histnorm.text.alignment.links import link  # numba is slow to import

    old, new = _Side(pairs.originals), _Side(pairs.moderns)
    links = link(old.tokens, new.tokens, np.column_stack([*old.bounds, *new.bounds]))
    starts, ends, new_starts, new_ends, likenesses = links
    rows_of = old.bounds[1].searchsorted(starts, "right")
    shared = np.bincount(rows_of, likenesses * (ends - starts + new_ends - new_starts), len(pairs))
    is_alike = shared >= _LEAST_LIKENESS * (old.lengths + new.lengths)
    if len(unlike := np.flatnonzero(~is_alike)):
        problem = (
            f"{place(unlike[0] + 1)}: the sides differ here and in {len(unlike) - 1} more rows"
        )
        if 2 * len(unlike) > len(pairs):
            raise HistnormError(f"{problem}; have the columns slipped?")
        log.warning("%s; they are skipped", problem)
    kept = is_alike[rows_of]
    return Pairs(
        list(map(old.text, starts[kept].tolist(), ends[kept].tolist())),
        list(map(new.text, new_starts[kept].tolist(), new_ends[kept].tolist())),
        (1 + np.flatnonzero(np.diff(rows_of[kept]))).tolist(),
        pairs.files,
        pairs.corrections,
    )


class _Side:
    """The tokens of one side's sentences. `bounds` has where each starts, and where each ends."""

    def __init__(self, sentences: Sequence[str]) -> None:
        split = list(map(Tokeniser().split, sentences))
        self._pieces = list(chain.from_iterable(pieces[1:] for pieces in split))
        self.tokens = self._pieces[::2]
        edges = np.array([0, *accumulate(len(pieces) // 2 for pieces in split)])
        self.bounds, self.lengths = (edges[:-1], edges[1:]), np.diff(edges)

    def text(self, start: int, end: int) -> str:
        """Some tokens, with the gaps between them."""
        return "".join(self._pieces[2 * start : 2 * end - 1])
