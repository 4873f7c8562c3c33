"""What is known of each language. Its folder under `data/` has that, and its spelling profiles."""

import functools
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent / "data"


@dataclass(frozen=True)
class LanguageFacts:
    """The content of a `language.toml`. A list of words is one string, with spaces between them."""

    capitalises_nouns: bool = False
    function_words: str = ""
    """They tell a language that has no frequency list from its neighbours."""
    inflections: dict[str, str] = field(default_factory=dict)
    """The old inflections that `--inflections` modernises."""


@functools.cache
def facts_of(code: str | None) -> LanguageFacts:
    path = FOLDER / str(code) / "language.toml"
    return LanguageFacts(**tomllib.loads(path.read_text("utf-8")) if path.is_file() else {})
