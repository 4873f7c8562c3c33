"""Tokens as objects, which are built only when a Python caller asks for them."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, make_dataclass
from typing import Any

import numpy as np

from histnorm.text.batch import Batch, Reading
from histnorm.text.passage import Passage

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Token:
    """A token with its annotations. One that is not declared here gets a field in a subclass."""

    text: str
    norm: str
    confidence: float
    candidates: Reading
    spans: Spans
    """Where it stands in running text. A word that a line break divides has several."""
    tag: str | None = None
    tag_confidence: float | None = None
    start: int | None = None
    end: int | None = None
    sentence: int = 0
    """The number of its sentence in the document, from 0."""
    address: str | None = None
    """Identifies it within its document."""
    lemma: str | None = None
    features: str | None = None
    """As in CoNLL-U, such as `Case=Nom|Number=Sing`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, ({each.name: getattr(self, each.name) for each in fields(self)},)


def tokens_of(
    batch: Batch,
    spans: Sequence[Spans] | None = None,
    addresses: Sequence[str] | None = None,
    after: Sequence[Token] = (),
    sentence_starts: Sequence[int] | None = None,
) -> list[Token]:
    """A batch's tokens. Their sentences are numbered on from the tokens they come `after`.

    Unlike the batch's own, the `sentence_starts` given may repeat, for sentences that are empty.
    """
    lengths = np.diff([*(sentence_starts or batch.sentence_starts), len(batch)])
    first = after[-1].sentence + 1 if after else 0
    columns: dict[str, Iterable[Any] | None] = {
        "text": batch.words,
        "norm": batch.norms,
        "confidence": batch.confidences,
        "candidates": batch.candidates,
        "spans": spans or [()] * len(batch),
        "start": spans and [each[0][0] for each in spans],
        "end": spans and [each[-1][1] for each in spans],
        "sentence": np.repeat(first + np.arange(len(lengths)), lengths).tolist(),
        "address": addresses,
        **batch.annotations,
    }
    kind = _token_class(columns)
    unset = [None] * len(batch)
    return list(map(kind, *(columns.get(each.name) or unset for each in fields(kind))))


def running_tokens(passages: Iterable[Passage]) -> list[Token]:
    """The tokens of a text whose passages have been annotated."""
    tokens: list[Token] = []
    for passage in passages:
        tokens += tokens_of(passage.batch, passage.spans(), passage.addresses(), after=tokens)
    return tokens


def _token_class(columns: Iterable[str]) -> type[Token]:
    further = tuple(name for name in columns if name not in Token.__dataclass_fields__)
    return _with_fields(further) if further else Token


@functools.cache
def _with_fields(names: tuple[str, ...]) -> type[Token]:
    added = [(name, Any, field(default=None)) for name in names]
    return make_dataclass("Token", added, bases=(Token,), frozen=True, slots=True)


def _unpickled(values: dict[str, Any]) -> Token:
    return _token_class(values)(**values)
