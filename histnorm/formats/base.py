"""What every format provides.

An input format's module has `segments(source, options)`, which yields `Segment`s. An output
format's module has `write(segment, batch, options)`, which renders a segment of any format, and
may have `HEAD` and `TAIL` to put around an output file, and `frame(segment)`, which gives what to
put around the document that begins with that segment. Its table `ANNOTATIONS` says where each of
a batch's annotations goes; one that is not in the table is not written.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, ClassVar, NamedTuple

from histnorm.formats.decisions import Decision
from histnorm.formats.selectors import Selector
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser


@dataclass(frozen=True)
class Options:
    """The choices that only some formats look at."""

    column: str = "upos"
    """The CoNLL-U column that tags go to."""
    skip: tuple[Selector, ...] = ()
    """More TEI elements to leave alone."""
    choice: bool = False
    """Write TEI's `<choice>` instead of `<w norm>`."""
    lang: str | None = None
    """The language to annotate in TEI that declares several. By default, the document's own."""
    renewed: tuple[str, ...] = ()
    """What the run makes anew, such as `norm` and `tag`. Earlier runs' guesses give way to it."""
    has_decisions: bool = False
    """Whether the run applies an editor's decisions."""

    def skips(self, name: str, attributes: dict[str, str]) -> bool:
        return any(selector.matches(name, attributes) for selector in self.skip)


@dataclass
class Segment(ABC):
    """A part of a file that is annotated by itself. Until it is read, it holds only its text."""

    format: ClassVar[str]
    file: str
    decisions: list[tuple[int, Decision]] = field(default_factory=list, kw_only=True)
    """An editor's decisions on single occurrences, each after its token."""

    @abstractmethod
    def read(self, tokeniser: Tokeniser) -> Batch:
        """The segment's tokens."""

    @abstractmethod
    def patch(self, batch: Batch) -> str | bytes:
        """The segment in its own format, with the annotations of the batch that `read` gave.

        Text is written as UTF-8.
        """

    @abstractmethod
    def places(self) -> Mapping[str, Sequence[object]]:
        """Where each token came from, as columns such as `line` or `page`. None is unknown."""

    @abstractmethod
    def addresses(self) -> list[str]:
        """For each token, a name that is unique in the file and depends only on its position."""

    def spans(self) -> Sequence[tuple[tuple[int, int], ...]] | None:
        """Where each token stands in the file's text, if the file is running text."""
        return None

    def fixed(self, batch: Batch) -> Collection[int]:
        """The tokens whose form this format cannot take from a decision."""
        return ()

    def metadata(self) -> dict[str, str]:
        """The document's `title`, `author` and `date`, as far as its first segment has them."""
        return {}

    def plain_text(self, batch: Batch) -> str | None:
        """The segment in modern spelling, if its format says how that is laid out."""
        return None


class Destination(NamedTuple):
    """Where an output format puts an annotation, and how it writes a value."""

    name: str
    """A column, a key or an attribute."""
    render: Callable[[Any], str] = str
    """The default is for values that are text already."""
    missing: str | None = None
    """What is written for a token without a value."""


def placed(batch: Batch, table: Mapping[str, Destination]) -> dict[str, list[str | None]]:
    """The batch's annotations as text, by the name of their destination, in the table's order.

    Values with the same destination are joined by a space.
    """
    columns: dict[str, list[str | None]] = {}
    for annotation, (name, render, missing) in table.items():
        if (values := batch.annotations.get(annotation)) is not None:
            if render is str and all(values):
                texts = values
            else:
                rendered = {value: render(value) for value in set(values) - {None}}
                texts = list(map(rendered.get, values, repeat(missing)))
            if name in columns:
                texts = [" ".join(filter(None, both)) or None for both in zip(columns[name], texts)]
            columns[name] = texts
    return columns
