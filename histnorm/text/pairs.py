"""Training data for normalisers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, compress
from os import PathLike
from typing import NamedTuple, Self

from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Batch


class Precedent(NamedTuple):
    """An editor's form for one occurrence of a word, with the tokens on each side of it."""

    word: str
    form: str
    before: str
    after: str


@dataclass
class Pairs:
    """Originals with their modern forms, in the order of the text. Iterating gives 2-tuples."""

    originals: list[str] = field(default_factory=list)
    moderns: list[str] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)
    """The pairs before which a sentence ends."""
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that they were read from, by its name."""
    corrections: dict[str, str] = field(default_factory=dict)
    """A user's forms for single words. They are not part of the text, and win a conflict."""
    unlabelled: list[str] = field(default_factory=list)
    """Words from around those that were corrected. They show only the language and the period."""
    precedents: list[Precedent] = field(default_factory=list)

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        if isinstance(pairs, cls):
            return pairs
        if isinstance(pairs, str | PathLike):
            raise HistnormError("expected pairs; for a file, give histnorm.read_pairs(path)")
        given = pairs.items() if isinstance(pairs, Mapping) else pairs
        rows = checks.pairs("the data", given, "(original, modern) pairs, as from zip(X, y)")
        return cls([old for old, _ in rows], [new for _, new in rows])

    def __len__(self) -> int:
        return len(self.originals)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return zip(self.originals, self.moderns)

    def __getitem__(self, rows: slice) -> "Pairs":
        start, stop, _ = rows.indices(len(self))
        breaks = [index - start for index in self.breaks if start < index < stop]
        return Pairs(self.originals[start:stop], self.moderns[start:stop], breaks)

    def __add__(self, other: "Pairs") -> "Pairs":
        shifted = [len(self) + index for index in [0, *other.breaks]]
        return Pairs(
            self.originals + other.originals,
            self.moderns + other.moderns,
            sorted({*self.breaks, *shifted} - {0}),
            self.files | other.files,
            self.corrections | other.corrections,
            self.unlabelled + other.unlabelled,
            self.precedents + other.precedents,
        )

    def with_corrections(self) -> "Pairs":
        """The text, and then each correction as a sentence of its own."""
        rows = Pairs(list(self.corrections), list(self.corrections.values()))
        rows.breaks = list(range(1, len(rows)))
        return replace(self + rows, corrections={}) if rows else self

    def sample(self) -> list[str]:
        """Old words to tell the period by. Where they are few, the `unlabelled` ones help."""
        originals = [*self.originals, *self.corrections]
        return originals + self.unlabelled if len(originals) < len(self.unlabelled) else originals

    def counts(self) -> Counter[tuple[str, str, bool]]:
        """How often each pair occurs, by whether its position alone would explain a capital."""
        openers = Batch(self.originals, self.breaks).openers.tolist()
        return Counter(zip(self.originals, self.moderns, openers))

    def map(self, respell: Callable[[str], str]) -> "Pairs":
        """The pairs with a function applied to both sides."""
        originals, moderns = list(map(respell, self.originals)), list(map(respell, self.moderns))
        corrections = {respell(old): respell(new) for old, new in self.corrections.items()}
        return replace(self, originals=originals, moderns=moderns, corrections=corrections)

    def where(self, test: Callable[[str, str], bool]) -> "Pairs":
        """The pairs that pass a test."""
        kept = list(map(test, self.originals, self.moderns))
        before = list(accumulate(kept, initial=0))
        return replace(
            self,
            originals=list(compress(self.originals, kept)),
            moderns=list(compress(self.moderns, kept)),
            breaks=sorted({before[index] for index in self.breaks} - {0, before[-1]}),
            corrections={old: new for old, new in self.corrections.items() if test(old, new)},
        )


class Split(NamedTuple):
    trained: Pairs
    held_out: Pairs
