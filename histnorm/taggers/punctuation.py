"""What taggers learn about punctuation: abbreviations, and virgules that stand for commas."""

from collections.abc import Mapping
from typing import TypeVar

Label = TypeVar("Label")

# A text uses `/` as a virgule, and not just as a slash, if it has one for every so many commas.
_COMMAS_PER_VIRGULE = 10


def abbreviations_in(counts: Mapping[str, float]) -> list[str]:
    """The words that are counted more often with a final full stop than without it."""
    dotted = (word for word in counts if word[-1:] == "." and word[0].isalpha())
    return [word for word in dotted if counts[word] > counts.get(word[:-1], 0)]


def has_virgules(slashes: float, commas: float) -> bool:
    """Whether a text with these counts writes `/` where a modern one has a comma."""
    return slashes > 0 and slashes * _COMMAS_PER_VIRGULE >= commas


def virgule_tag(usual_tags: Mapping[str, Label]) -> Label:
    """A comma's tag, unless the training text tags `/` like a bracket, as STTS does."""
    like_bracket = "/" in usual_tags and usual_tags["/"] == usual_tags.get("(")
    return usual_tags["/" if like_bracket else ","]
