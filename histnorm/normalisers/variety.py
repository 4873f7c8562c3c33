"""What is known of a document, or of a passage, before its words are read."""

from enum import StrEnum
from typing import NamedTuple

from histnorm.support.arrays import Ints


class Spelling(StrEnum):
    OLD = "old"
    MODERN = "modern"
    """Only its letter shapes are changed."""
    UNLIKE = "unlike"
    """It is a passage unlike a model's training text, so the model backs off."""
    UNKNOWN = "unknown"
    """Its language cannot be told, so a run passes it through."""


class Variety(NamedTuple):
    """A word has one reading in each variety, out of context."""

    lang: str | None = None
    period: str | None = None
    """The spelling profile, if one is used."""
    spelling: Spelling = Spelling.OLD


Passages = dict[Variety, Ints]
"""The tokens of a batch that are in each variety."""

AS_MODERN, AS_TRAINED = "modern", "trained"
"""The setting `period` takes these too. They name no period, but decide a document's `Spelling`."""
