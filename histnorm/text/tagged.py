"""Training data for taggers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from histnorm.support import checks
from histnorm.support.errors import HistnormError

Sentence = Sequence[tuple[str, str]]
"""Words with their tags."""

UPOS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"}
    | {"PUNCT", "SCONJ", "SYM", "VERB", "X", "CONJ"}
)


class Morphology(NamedTuple):
    """A word of a treebank. What it lacks is empty."""

    word: str
    tag: str
    lemma: str
    features: str
    """As in CoNLL-U, such as `Case=Nom|Number=Sing`."""


class Contracted(NamedTuple):
    """A sentence as it is written, with `im` and not `in dem`."""

    sentence: Sentence
    contractions: Sequence[int]
    """Where the multiword tokens are. Each has the tag of its first word."""


@dataclass
class Tagged:
    """Tagged sentences. Iterating gives the `sentences`."""

    sentences: list[Sentence] = field(default_factory=list)
    contracted: list[Contracted] = field(default_factory=list)
    """A second version of each sentence that has multiword tokens."""
    column: str | None = None
    """The CoNLL-U column that the tags were read from."""
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that they were read from, by its name."""
    analysed: list[list[Morphology]] = field(default_factory=list)
    """The sentences of those files that have lemmas or features, with them."""

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Tagged":
        if isinstance(sentences, cls):
            return sentences
        name, expected = "tagged text", "sentences of (word, tag) pairs"
        rows: list[Sentence] = [
            checks.pairs(name, each, expected) for each in checks.items(name, sentences, expected)
        ]
        for pair in (pair for sentence in rows for pair in sentence if not all(pair)):
            raise checks.refusal(name, expected, pair)
        return cls(list(filter(None, rows)))

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __getitem__(self, rows: slice) -> "Tagged":
        analysed = self.analysed[rows] if len(self.analysed) == len(self) else []
        return Tagged(self.sentences[rows], column=self.column, analysed=analysed)

    def __add__(self, other: "Tagged") -> "Tagged":
        if self.column and other.column and self.column != other.column:
            raise HistnormError("some files have UPOS tags and some only XPOS; give --column")
        return Tagged(
            self.sentences + other.sentences,
            self.contracted + other.contracted,
            self.column or other.column,
            self.files | other.files,
            self.analysed + other.analysed,
        )

    @property
    def words(self) -> list[str]:
        return [word for sentence in self for word, _ in sentence]

    @property
    def tags(self) -> list[str]:
        return [tag for sentence in self for _, tag in sentence]
