"""Plain text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from histnorm.files import Source
from histnorm.formats.base import Options, Segment
from histnorm.text.passage import Passage, cut, weave
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.tokens import Batch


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

    def places(self) -> Mapping[str, Sequence[object]]:
        spans = self._passage.spans()
        starts, ends = [span[0][0] for span in spans], [span[-1][1] for span in spans]
        newlines = np.flatnonzero(np.frombuffer(self.text.encode("utf-32-le"), np.int32) == 10)
        lines = self.line + np.searchsorted(self.offset + newlines, starts)
        return {"line": lines.tolist(), "start": starts, "end": ends}


def segments(source: Source, options: Options) -> Iterator[Segment]:
    line, offset = 1, 0
    for text in cut(source.chunks()):
        yield TextSegment(source.name, text, line, offset)
        line, offset = line + text.count("\n"), offset + len(text)


def write(segment: Segment, batch: Batch, options: Options) -> str:
    if batch.gaps:
        return weave(batch.gaps, batch.norms)
    norms = batch.norms
    return "".join(" ".join(filter(None, norms[rows])) + "\n" for rows in batch.sentences())
