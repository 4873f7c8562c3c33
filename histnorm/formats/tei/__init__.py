"""TEI. A document is one segment, and is written back with additions only."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, read_xml
from histnorm.formats.tei.annotation import AnnotatedDocument
from histnorm.formats.tei.flow import Flow
from histnorm.formats.tei.places import places
from histnorm.formats.tei.words import Words
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser


@dataclass
class TEISegment(Segment):
    format = "tei"
    text: str
    options: Options

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._words = Words(Flow(Markup(self.text, self.file), self.options), tokeniser)
        return self._words.batch

    def patch(self, batch: Batch) -> str:
        return AnnotatedDocument(self._words, batch, self.options.choice).text()

    def places(self) -> Mapping[str, Sequence[object]]:
        return places(self._words)

    def addresses(self) -> list[str]:
        return self._words.flow.addresses(self._words.starts)


def segments(source: Source, options: Options) -> Iterator[Segment]:
    if text := read_xml(source, "tei"):
        yield TEISegment(source.name, text, options)
