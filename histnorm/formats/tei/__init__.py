"""TEI. A document is written back with additions only.

An earlier run's additions are taken out first, as far as this run renews them.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, read_xml
from histnorm.formats.tei.annotation import AnnotatedDocument, attribute_names
from histnorm.formats.tei.excerpts import cut_up
from histnorm.formats.tei.flow import Flow
from histnorm.formats.tei.header import metadata
from histnorm.formats.tei.places import places
from histnorm.formats.tei.provenance import without_guesses
from histnorm.formats.tei.schemas import declared_schema
from histnorm.formats.tei.words import Words
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import Tokeniser


@dataclass
class TEISegment(Segment):
    format = "tei"
    text: str
    """An excerpt with its head and tail, and so a document of its own."""
    head: int
    tail: int
    """The lengths of those."""
    offset: int
    line: int
    """Where the excerpt begins in the file."""
    options: Options
    totals: Mapping[str, int]

    def read(self, tokeniser: Tokeniser) -> Batch:
        flow = Flow(Markup(self.text, self.file), self.options, self.totals)
        self._words = Words(flow, tokeniser)
        if self.head and self._words.batch and (gaps := self._words.batch.gaps):
            gaps[0] = "\n"  # after the earlier excerpt's last line, this ends its paragraph
        return self._words.batch

    def patch(self, batch: Batch) -> str:
        schema = declared_schema(self._words.flow.markup)
        if not (schema.has_words or (schema.has_choice and not batch.annotations)):
            raise HistnormError(
                f"{self.file}: its schema, {schema.name}, has no place for "
                f"{'tags or lemmas' if schema.has_choice else 'modern forms or tags'}; "
                "use --to, or declare a schema that has <w>"
            )
        document = AnnotatedDocument(self._words, batch, schema, self.options)
        return document.text(has_more=bool(self.tail))[self.head : -self.tail or None]

    def places(self) -> Mapping[str, Sequence[object]]:
        return places(self._words, self.line - self.text.count("\n", 0, self.head))

    def fixed(self, batch: Batch) -> Collection[int]:
        return self._words.fixed

    def metadata(self) -> dict[str, str]:
        return metadata(Markup(self.text, self.file))

    def addresses(self) -> list[str]:
        return self._words.flow.addresses(self._words.starts, self.offset - self.head)


def segments(source: Source, options: Options) -> Iterator[Segment]:
    if not (text := read_xml(source, "tei")):
        return
    renewed = [name for key, name in attribute_names().items() if key in options.renewed]
    (found, totals), offset, line = cut_up(text, source.name), 0, 1
    for start, end, head, tail in found:
        own = without_guesses(head + text[start:end] + tail, source.name, renewed)
        yield TEISegment(source.name, own, len(head), len(tail), offset, line, options, totals)
        offset += len(own) - len(head) - len(tail)
        line += text.count("\n", start, end)
