"""Taking a file through a pipeline, one segment at a time."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field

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

    def run(self, source: Source) -> Iterator[bytes]:
        """The annotated file, in pieces."""
        for segment, batch in self.annotated(source):
            yield self.render(segment, batch).encode()

    def annotated(self, source: Source) -> Iterator[tuple[Segment, Batch]]:
        variety = None
        reader = formats.module(self.read_as or input_format(source))
        for segment in reader.segments(source, self.options):
            batch = segment.read(self.pipeline.tokeniser)
            variety = variety or self._variety(source, batch)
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

    def _variety(self, source: Source, batch: Batch) -> Variety:
        try:
            variety = self.pipeline.variety_of(batch)
        except HistnormError as error:
            raise HistnormError(f"{source.name}: {error}") from None
        normaliser = self.pipeline.normaliser
        if normaliser and variety.lang != normaliser.lang:
            log.info("%s: language %s, period %s", source.name, *variety)
        return variety
