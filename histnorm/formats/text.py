"""Plain text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.passage import Passage, cut, line_numbers, weave
from histnorm.text.tokeniser import Tokeniser


@dataclass
class TextSegment(Segment):
    format = "text"
    text: str
    line: int
    offset: int

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._passage = Passage(self.text, tokeniser, self.offset)
        return self._passage.batch

    def patch(self, batch: Batch) -> str:
        return self._passage.normalised()

    def spans(self) -> Sequence[tuple[tuple[int, int], ...]]:
        return self._passage.spans()

    def places(self) -> Mapping[str, Sequence[object]]:
        starts, ends = self._passage.edges()
        lines = line_numbers(self.text, starts - self.offset, self.line)
        return {"line": lines, "start": starts.tolist(), "end": ends.tolist()}

    def addresses(self) -> list[str]:
        return self._passage.addresses()


def segments(source: Source, options: Options) -> Iterator[Segment]:
    line, offset = 1, 0
    for text in cut(source.chunks()):
        yield TextSegment(source.name, text, line, offset)
        line, offset = line + text.count("\n"), offset + len(text)


def write(segment: Segment, batch: Batch, options: Options) -> str:
    if (own := segment.plain_text(batch)) is not None:
        return own
    if batch.gaps:
        return weave(batch.gaps, batch.norms)
    norms = batch.norms
    return "".join(" ".join(filter(None, norms[rows])) + "\n" for rows in batch.sentences())
