"""Taking a file through a pipeline, one segment at a time."""

import logging
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from histnorm import formats
from histnorm.errors import HistnormError
from histnorm.files import Source
from histnorm.formats.base import Options, Segment
from histnorm.formats.detection import input_format, output_format
from histnorm.normalisers.base import Variety
from histnorm.pipeline import Pipeline
from histnorm.text.tokens import Batch

log = logging.getLogger(__name__)


@dataclass
class Job:
    """What is to be done to each file. A format that is None follows from the input."""

    pipeline: Pipeline
    read_as: str | None = None
    write_as: str | None = None
    options: Options = field(default_factory=Options)

    def segments(self, source: Source) -> Iterator[Segment]:
        reader = formats.module(self.read_as or input_format(source))
        yield from reader.segments(source, self.options)

    def learn_from(self, segments: Iterable[Segment]) -> None:
        """Train a normaliser that learns from raw text on the input itself."""
        batches = (copy(segment).read(self.pipeline.tokeniser) for segment in segments)
        text: Any = (batch.words[rows] for batch in batches for rows in batch.sentences())
        if self.pipeline.normaliser:
            self.pipeline.normaliser.fit(text)

    def run(self, segments: Iterable[Segment]) -> Iterator[bytes]:
        """One annotated document, in pieces."""
        for segment, batch in self.annotated(segments):
            yield self.render(segment, batch).encode()

    def annotated(self, segments: Iterable[Segment]) -> Iterator[tuple[Segment, Batch]]:
        variety = None
        for segment in segments:
            batch = segment.read(self.pipeline.tokeniser)
            variety = variety or self._variety(segment.file, batch)
            self.pipeline.annotate(batch, variety)
            yield segment, batch

    def render(self, segment: Segment, batch: Batch) -> str:
        name = self.write_as or output_format(segment.format, tagged=batch.tags is not None)
        if name == segment.format:
            return segment.patch(batch)
        writer = formats.module(name)
        if not hasattr(writer, "write"):
            raise HistnormError(f"{segment.file}: only {name} input can be written as {name}")
        return str(writer.write(segment, batch, self.options))

    def _variety(self, file: str, batch: Batch) -> Variety:
        try:
            variety = self.pipeline.variety_of(batch)
        except HistnormError as error:
            raise HistnormError(f"{file}: {error}") from None
        normaliser = self.pipeline.normaliser
        if normaliser and variety.lang != normaliser.lang:
            log.info("%s: language %s, period %s", file, *variety)
        return variety
