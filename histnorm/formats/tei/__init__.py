"""TEI. A document is one segment, and is written back with additions only.

An earlier run's additions are taken out first, as far as this run renews them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from histnorm.formats.base import Options, Segment
from histnorm.formats.markup import Markup, read_xml
from histnorm.formats.tei.annotation import AnnotatedDocument, attribute_names
from histnorm.formats.tei.flow import Flow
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
    options: Options

    def read(self, tokeniser: Tokeniser) -> Batch:
        renewed = [name for key, name in attribute_names().items() if key in self.options.renewed]
        text = without_guesses(self.text, self.file, renewed)
        self._words = Words(Flow(Markup(text, self.file), self.options), tokeniser)
        return self._words.batch

    def patch(self, batch: Batch) -> str:
        schema = declared_schema(self._words.flow.markup)
        if not (schema.has_words or (schema.has_choice and not batch.annotations)):
            raise HistnormError(
                f"{self.file}: its schema, {schema.name}, has no place for "
                f"{'tags' if schema.has_choice else 'modern forms or tags'}; "
                "use --to, or declare a schema that has <w>"
            )
        return AnnotatedDocument(self._words, batch, schema, self.options.choice).text()

    def places(self) -> Mapping[str, Sequence[object]]:
        return places(self._words)

    def addresses(self) -> list[str]:
        return self._words.flow.addresses(self._words.starts)


def segments(source: Source, options: Options) -> Iterator[Segment]:
    if text := read_xml(source, "tei"):
        yield TEISegment(source.name, text, options)
