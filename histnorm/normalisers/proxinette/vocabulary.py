"""What a raw text comes down to: its words, their counts, and the counts of their bigrams."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Self

import numpy as np
from scipy.sparse import coo_array, csr_array

from histnorm.arrays import Ints
from histnorm.text.folding import compose, fold

# Tokens counted at a time, so that memory follows the vocabulary and not the length of the text.
_CHUNK = 1 << 20


def key(token: str) -> str:
    """The word of which a token is one case or letter shape."""
    return fold(compose(token.strip()))


@dataclass
class Vocabulary:
    """Words are numbered by falling frequency. `attested` counts the tokens as they were spelt."""

    attested: dict[str, int]
    words: list[str]
    counts: Ints
    bigrams: csr_array

    @classmethod
    def of(cls, tokens: Iterable[str], known: Sequence[str] = ()) -> Self:
        """The `known` tokens are counted too, unless the text has all of them already."""
        ids: dict[str, int] = defaultdict(count().__next__)

        def parts() -> Iterator[Iterable[str]]:
            yield tokens
            if missing := set(known) - ids.keys():
                yield known if set(map(key, missing)).difference(map(key, ids)) else ()

        stream = map(ids.__getitem__, chain.from_iterable(parts()))
        bigrams, last = csr_array((0, 0), dtype=np.int64), np.zeros(0, np.int32)
        while len(chunk := np.fromiter(islice(stream, _CHUNK), np.int32)):
            chunk, last = np.append(last, chunk), chunk[-1:]
            bigrams.resize((len(ids), len(ids)))
            ones = np.ones(len(chunk) - 1, np.int64)
            bigrams += coo_array((ones, (chunk[:-1], chunk[1:])), bigrams.shape)
        attested = bigrams.sum(axis=1)
        attested[last] += 1

        keys: dict[str, int] = defaultdict(count().__next__)
        word_ids = np.fromiter((keys[key(token)] for token in ids), np.int32)
        counts = np.bincount(word_ids, attested).astype(np.int64)
        order = np.argsort(-counts, kind="stable")
        ranks, pairs = np.argsort(order)[word_ids], bigrams.tocoo()
        return cls(
            dict(zip(ids, attested.tolist())),
            list(map(list(keys).__getitem__, order.tolist())),
            counts[order],
            csr_array((pairs.data, (ranks[pairs.row], ranks[pairs.col])), (len(keys), len(keys))),
        )
