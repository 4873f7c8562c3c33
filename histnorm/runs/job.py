"""What is done to each segment of a file, in whichever process."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from typing import NamedTuple, Self

from histnorm import __version__, formats
from histnorm.formats import detection
from histnorm.formats.base import Options, Segment
from histnorm.models import registry
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.pipelines.pipeline import Pipeline
from histnorm.review.rulings import Rulings, unjoined
from histnorm.review.tally import Tally
from histnorm.runs.lookahead import Lookahead
from histnorm.support.errors import HistnormError, UnclearLanguageError
from histnorm.support.files import Source
from histnorm.text.batch import Batch

_PAGES = "xhtml", "hocr"


class Part(NamedTuple):
    segment: Segment
    variety: Variety | Segment | None = None
    """The document's, or while that is unknown its first segment, or None if this is the first."""
    tallied: bool = False


class Annotated(NamedTuple):
    """All that comes back of a segment."""

    output: bytes
    variety: Variety
    tally: Tally
    """Empty unless the part was to be `tallied`."""
    words: int
    unlike_words: int
    """Those in passages that are unlike a model's training text."""


Outcome = Annotated | HistnormError


@dataclass
class Job:
    """What is to be done to each file. A format that is None follows from the input."""

    pipeline: Pipeline
    read_as: str | None = None
    write_as: str | None = None
    options: Options = field(default_factory=Options)
    passes_unclear: bool = False
    named_as: str | None = None
    """The format that the output's name implies. A web page is not turned into `html`."""
    rulings: Rulings = field(default_factory=Rulings)

    def __post_init__(self) -> None:
        self._last_judged: tuple[Segment, Variety] | None = None
        self._lookahead = Lookahead()
        self.options = replace(
            self.options,
            renewed=self.pipeline.annotations,
            has_decisions=bool(self.rulings.decisions),
        )
        self._without_normaliser = replace(self.pipeline, normaliser=None)

    def input_format(self, source: Source) -> str:
        return self.read_as or detection.input_format(source)

    def output_format(self, read_as: str) -> str:
        own = detection.output_format(read_as, bool(self.pipeline.tagger or self.pipeline.lemmas))
        is_kept = not self.named_as or (self.named_as == "html" and own in _PAGES)
        name = self.write_as or (own if is_kept else str(self.named_as))
        if (self.pipeline.lemmas or self.pipeline.features) and name in detection.WITH_TAGS:
            raise HistnormError(f"{name} has no place for lemmas or features; use another --to")
        return name

    def sentences(self, segments: Iterable[Segment]) -> Iterator[list[str]]:
        for _, batch in map(self.read, segments):
            yield from map(batch.words.__getitem__, batch.sentences())

    def read(self, segment: Segment) -> tuple[Segment, Batch]:
        """The segment's tokens, with their decisions. Reading fills a segment, so it is a copy."""
        segment = copy(segment)
        batch = segment.read(self.pipeline.tokeniser)
        if self.rulings.decisions:
            batch.decided = self.rulings.forms(batch, segment.decisions, segment.fixed(batch))
            batch.given = unjoined(batch, batch.decided) | batch.decided
        return segment, batch

    def annotated(self, source: Source) -> Iterator[tuple[Segment, Batch, Variety]]:
        """A file's segments with their annotated tokens, in this process."""
        segments, variety = (
            formats.module(self.input_format(source)).segments(source, self.options),
            None,
        )
        for segment, batch in map(self.read, segments):
            variety = variety or self._judge(source.name, batch)
            self._pipeline_for(variety).annotate(batch, variety)
            yield segment, batch, variety

    def annotate(self, parts: Sequence[Part]) -> list[Outcome]:
        """Each part's outcome is what it would be alone, but new words are searched together."""
        outcomes: dict[int, Outcome] = {}
        segments, batches = dict[int, Segment](), dict[int, Batch]()
        by_variety: dict[Variety, list[int]] = defaultdict(list)

        @contextmanager
        def attempting(at: int) -> Iterator[None]:
            try:
                yield
            except HistnormError as error:
                outcomes[at] = error.with_traceback(None)

        for at, part in enumerate(parts):
            with attempting(at):
                segments[at], batches[at] = self.read(part.segment)
        if normaliser := self.pipeline.normaliser:
            firsts = [batch for at, batch in batches.items() if not parts[at].variety]
            self._lookahead.for_judging(normaliser, firsts)
        for at, batch in batches.items():
            with attempting(at):
                by_variety[self._variety(parts[at], batch)].append(at)
        for variety, group in by_variety.items():
            pipeline = self._pipeline_for(variety)
            self._lookahead.for_annotating(pipeline, [batches[at] for at in group], variety)
            for at in group:
                with attempting(at):
                    pipeline.annotate(batches[at], variety)
                    output = self._render(segments[at], batches[at])
                    tally = Tally.of(batches[at], variety) if parts[at].tallied else Tally()
                    counts = int(batches[at].lettered.sum()), batches[at].unlike_words
                    outcomes[at] = Annotated(output, variety, tally, *counts)
        return [outcomes[at] for at in range(len(parts))]

    @cached_property
    def packed(self) -> bytes:
        """The job with its models, for another process. Equal jobs give equal bytes."""
        pipeline = self.pipeline
        models = [each and registry.dumps(each) for each in (pipeline.normaliser, pipeline.tagger)]
        rulings = Rulings(self.rulings.decisions)
        settings = (
            self.read_as,
            self.write_as,
            self.options,
            self.passes_unclear,
            self.named_as,
            rulings,
        )
        return pickle.dumps((_versions(), models, pipeline.settings, settings))

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        versions, models, wanted, settings = pickle.loads(packed)
        if versions != _versions():
            raise HistnormError(f"a worker has {_versions()}, but this machine has {versions}")
        stages = (each and registry.loads(each) for each in models)
        return cls(Pipeline(*stages, **wanted), *settings)

    def _pipeline_for(self, variety: Variety) -> Pipeline:
        return self._without_normaliser if variety.spelling is Spelling.UNKNOWN else self.pipeline

    def _variety(self, part: Part, batch: Batch) -> Variety:
        if isinstance(part.variety, Variety):
            return part.variety
        first = part.variety or part.segment
        if not self._last_judged or self._last_judged[0] != first:
            opening = self.read(first)[1] if part.variety else batch
            self._last_judged = first, self._judge(first.file, opening)
        return self._last_judged[1]

    def _judge(self, file: str, batch: Batch) -> Variety:
        try:
            return self.pipeline.variety_of(batch)
        except HistnormError as error:
            if self.passes_unclear and isinstance(error, UnclearLanguageError):
                return Variety(spelling=Spelling.UNKNOWN)
            raise HistnormError(f"{file}: {error}") from None

    def _render(self, segment: Segment, batch: Batch) -> bytes:
        name = self.output_format(segment.format)
        if name == segment.format:
            patched = segment.patch(batch)
            return patched if isinstance(patched, bytes) else patched.encode()
        writer = formats.module(name)
        if not hasattr(writer, "write"):
            raise HistnormError(f"{segment.file}: only {name} input can be written as {name}")
        text: str = writer.write(segment, batch, self.options)
        return text.encode(errors="backslashreplace")  # a file's name need not be Unicode


def _versions() -> str:
    """The packages that decide what a job writes."""
    others = (f"{name} {version(name)}" for name in ("wordfreq", "simplemma"))
    return ", ".join([f"histnorm {__version__}", *others])
