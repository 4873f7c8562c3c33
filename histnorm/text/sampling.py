"""Looking at a part of a text in place of the whole."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Tokens from which a text's language and period are judged. More is surer, and slower.
SAMPLE_SIZE = 3000


def even_sample(items: Sequence[Item], most: int = SAMPLE_SIZE) -> Sequence[Item]:
    """At most so many of the items, at equal distances from the first one on."""
    return items[:: len(items) // most + 1]
