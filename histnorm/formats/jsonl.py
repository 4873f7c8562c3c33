"""One JSON object a token, with its candidates and its place. Output only."""

import json
from functools import cache

from histnorm.formats.base import Destination, Options, Segment, placed
from histnorm.text.batch import Batch, Reading

_encode = json.JSONEncoder(ensure_ascii=False).encode

ANNOTATIONS = {
    "tag": Destination("tag", _encode),
    "tag_confidence": Destination("tag_confidence", _encode),
    "lemma": Destination("lemma", _encode),
    "features": Destination("features", _encode),
}
"""The key that each annotation gets."""


def write(segment: Segment, batch: Batch, options: Options) -> str:
    columns = [list(map(cache(_opening), batch.words, batch.candidates))]
    for name, texts in placed(batch, ANNOTATIONS).items():
        columns.append(["" if text is None else f', "{name}": {text}' for text in texts])
    for name, values in segment.places().items():
        encoded = {value: _field(name, value) for value in set(values)}
        columns.append(list(map(encoded.__getitem__, values)))
    closing = _field("file", segment.file) + "}\n"
    return closing.join([*map("".join, zip(*columns)), ""])


def _opening(word: str, reading: Reading) -> str:
    """The object's first fields, which all tokens of a word share, without the closing brace."""
    candidates = [{"form": form, "confidence": round(p, 4)} for form, p in reading]
    best = {"text": word, "norm": reading[0].form, "confidence": candidates[0]["confidence"]}
    return _encode(best | {"candidates": candidates})[:-1]


def _field(name: str, value: object) -> str:
    if value is None:
        return ""
    return f', "{name}": {value if type(value) is int else _encode(value)}'
