"""Raw text to learn from or to search, in any input format."""

from collections.abc import Iterator

from histnorm import formats
from histnorm.formats.base import Options
from histnorm.formats.detection import input_format
from histnorm.support.files import PathLike, Source
from histnorm.text.batch import Batch
from histnorm.text.raw import raw_sentences
from histnorm.text.tokeniser import Tokeniser


def read_batches(
    path: PathLike, encoding: str = "utf-8", tokeniser: Tokeniser | None = None
) -> Iterator[Batch]:
    """The tokens of a file, segment by segment."""
    source, tokeniser = Source(path, encoding), tokeniser or Tokeniser()
    for segment in formats.module(input_format(source)).segments(source, Options()):
        yield segment.read(tokeniser)


def read_sentences(path: PathLike, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The tokenised sentences of a file, without any annotation that it has."""
    for batch in read_batches(path, encoding):
        yield from raw_sentences(batch)
