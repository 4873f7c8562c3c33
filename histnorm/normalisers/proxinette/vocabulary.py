"""What a raw text comes down to: its words, their counts, and the counts of their bigrams."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

import numpy as np
from scipy.sparse import coo_array, csr_array

from histnorm.support.arrays import Ints, numbering
from histnorm.text.folding import fold_token

BOUNDARY = ""
"""The word that stands between sentences."""

# Tokens counted at a time, so that memory follows the vocabulary and not the length of the text.
_CHUNK = 1 << 20


def key(token: str) -> str:
    """The word of which a token is one case or letter shape."""
    return fold_token(token.strip())


@dataclass
class Vocabulary:
    """Word 0 is the `BOUNDARY`, and the others follow by falling frequency."""

    attested: dict[str, int]
    """The counts of the tokens, as they were spelt."""
    words: list[str]
    counts: Ints
    bigrams: csr_array

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]], known: Sequence[Sequence[str]] = ()) -> Self:
        """The `known` sentences are counted too, unless the text has all their words already."""
        ids = numbering(1)
        ids[BOUNDARY] = 0

        def parts() -> Iterator[Iterable[Sequence[str]]]:
            yield sentences
            if missing := set(chain.from_iterable(known)) - ids.keys():
                yield known if set(map(key, missing)).difference(map(key, ids)) else ()

        marked = ((*sentence, BOUNDARY) for part in parts() for sentence in part if sentence)
        pairs = _count_bigrams(map(ids.__getitem__, chain.from_iterable(marked))).tocoo()
        attested = np.bincount(pairs.col, pairs.data, len(ids)).astype(np.int64)

        keys = numbering()
        word_ids = np.fromiter((keys[key(token)] for token in ids), np.int32)
        counts = np.bincount(word_ids, attested).astype(np.int64)
        order = np.append(0, 1 + np.argsort(-counts[1:], kind="stable"))
        ranks = np.argsort(order)[word_ids]
        return cls(
            dict(islice(zip(ids, attested.tolist()), 1, None)),
            list(map(list(keys).__getitem__, order.tolist())),
            counts[order],
            csr_array((pairs.data, (ranks[pairs.row], ranks[pairs.col])), (len(keys), len(keys))),
        )


def _count_bigrams(numbers: Iterator[int]) -> csr_array:
    """Count each number with the one before it, and the first with 0."""
    bigrams, last = csr_array((1, 1), dtype=np.int64), 0
    while len(chunk := np.fromiter(islice(numbers, _CHUNK), np.int32)):
        size = max(bigrams.shape[0], chunk.max() + 1)
        bigrams.resize((size, size))
        pairs = np.append(last, chunk[:-1]), chunk
        bigrams += coo_array((np.ones(len(chunk), np.int64), pairs), bigrams.shape)
        last = chunk[-1]
    return bigrams
