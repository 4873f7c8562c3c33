"""What is known of each language. Its folder under `data/` has that, and its spelling profiles."""

import functools
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent / "data"

Rewritings = Sequence[Sequence[str]]
"""Pairs of a regular expression and its replacement."""


@dataclass(frozen=True, eq=False)
class LanguageFacts:
    """The content of a `language.toml`. A list of words is one string, with spaces between them."""

    capitalises_nouns: bool = False
    function_words: str = ""
    """The commonest first. They stand in for a frequency list, where the language has none."""
    abbreviations: str = ""
    """They stay as they are before a full stop."""
    titles: str = ""
    """A capitalised word after one of these, or after that and a particle, is a name."""
    particles: str = ""
    elisions: str = ""
    """They are split from the front of a token, as the `enclitics` are from its end."""
    enclitics: str = ""
    unsplit: str = ""
    """A regular expression for the hyphenated words that are respelt as a whole."""
    archaic_words: str = ""
    """Words in their own right, which a modern dictionary may lack."""
    archaic_inflections: Rewritings = ()
    """Each makes an archaic form, such as `stealeth`, of the dictionary's words that it matches.
    Any further replacements give the shapes that its lemma may have."""
    clitics: str = ""
    """What may be attached to the end of a word without changing its lemma, as in `dit-il`."""
    augments: str = ""
    """What inflection may put before a stem, such as the `ge` of a participle."""
    lemmas: dict[str, str] = field(default_factory=dict)
    """Lemmas with those of their forms that the dictionary lacks or gets wrong."""
    lemmas_beside: dict[str, dict[str, str]] = field(default_factory=dict)
    """Words near which some forms have another lemma than elsewhere: `art` is `be` by `thou`."""
    abolished: Rewritings = ()
    """Letters that are replaced in every word of an old text."""
    interchangeable: str = ""
    """Groups of letters that were shapes of one letter, in names too."""
    outdated: Rewritings = ()
    """A listed form is an old spelling if one of these gives another form of its lemma."""
    homographs: Sequence[str] = ()
    """Sets of words, or of endings such as `-s`, that only the context tells apart."""
    inflections: dict[str, str] = field(default_factory=dict)
    """The old inflections that `--inflections` modernises."""

    def without_abolished(self, words: Sequence[str]) -> list[str]:
        """Lower-case words with today's letters. None becomes empty."""
        if not (self.abolished and words):
            return list(words)
        text = "\n".join(words)  # a line break is a control character, so no word has one
        for pattern, replacement in self.abolished:
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return [new or old for old, new in zip(words, text.split("\n"), strict=True)]

    def letter_key(self, word: str) -> str:
        """A lower-case word, with one shape for each group of interchangeable letters."""
        return word.replace("vv", "w").translate(self._shapes)

    @functools.cached_property
    def _shapes(self) -> dict[int, str]:
        return {ord(letter): group[0] for group in self.interchangeable.split() for letter in group}


def path_of(code: str) -> Path:
    return FOLDER / code / "language.toml"


@functools.cache
def facts_of(code: str | None) -> LanguageFacts:
    path = path_of(str(code))
    return LanguageFacts(**tomllib.loads(path.read_text("utf-8")) if path.is_file() else {})
