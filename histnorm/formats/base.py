"""What every format provides.

An input format's module has `segments(source, options)`, which yields `Segment`s. An output
format's module has `write(segment, batch, options)`, which renders a segment of any format, and
may have `HEAD` and `TAIL` to put around a document.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser


@dataclass(frozen=True)
class Options:
    """The choices that only some formats look at."""

    column: str = "upos"
    """The CoNLL-U column that tags go to."""
    skip: tuple[str, ...] = ()
    """More TEI elements to leave alone."""
    choice: bool = False
    """Write TEI's `<choice>` instead of `<w norm>`."""
    lang: str | None = None
    """The language to annotate in TEI that declares several. By default, the document's own."""


@dataclass
class Segment(ABC):
    """A part of a file that is annotated by itself. Until it is read, it is cheap to pickle."""

    format: ClassVar[str]
    file: str

    @abstractmethod
    def read(self, tokeniser: Tokeniser) -> Batch:
        """The segment's tokens."""

    @abstractmethod
    def patch(self, batch: Batch) -> str:
        """The segment in its own format, with the annotations of the batch that `read` gave."""

    @abstractmethod
    def places(self) -> Mapping[str, Sequence[object]]:
        """Where each token came from, as columns such as `line` or `page`. None is unknown."""
