"""What `normalise` and `tag` have in common."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from histnorm import formats
from histnorm.cli import options
from histnorm.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.normalisers.base import Normaliser
    from histnorm.pipeline import Pipeline

arguments: Any = options.together(
    click.argument("files", nargs=-1, metavar="[FILE]..."),
    click.option("--method", metavar="NAME", help="Normaliser to use.  [default: lev]"),
    options.lang,
    options.period,
    click.option("--model", metavar="MODEL", help="A normaliser made by `histnorm train`."),
    options.lexicon,
    click.option("--inflections", is_flag=True, help="Also modernise Swedish verb plurals."),
    click.option("--exceptions", metavar="FILE", help="Your own forms, which always win."),
    click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        metavar="P",
        help="Make only the changes that are at least this sure.",
    ),
    click.option("--from", "read_as", type=click.Choice(formats.INPUTS), help="Input format."),
    click.option("--to", "write_as", type=click.Choice(formats.OUTPUTS), help="Output format."),
    click.option("--skip", multiple=True, metavar="ELEMENT", help="TEI: also leave these alone."),
    click.option("--choice", is_flag=True, help="TEI: write <choice> instead of <w norm>."),
    click.option("-o", "--output", metavar="PATH", help="Write here, not to standard output."),
    options.encoding,
)


@dataclass
class Request:
    """The values of `arguments`."""

    files: tuple[str, ...]
    method: str | None
    lang: str | None
    period: str | None
    model: str | None
    lexicon: str | None
    inflections: bool
    exceptions: str | None
    min_confidence: float | None
    read_as: str | None
    write_as: str | None
    skip: tuple[str, ...]
    choice: bool
    output: str | None
    encoding: str

    def normaliser(self) -> "Normaliser":
        from histnorm import registry, store
        from histnorm.formats.word_lists import read_exceptions, read_lexicon

        method = self.method or "lev"
        if self.model:
            with store.reading(self.model):
                method = store.read_manifest(self.model, "normaliser")["method"]
            if self.method not in (None, method):
                raise HistnormError(f"{self.model}: this model is {method}, not {self.method}")
            if self.lexicon:
                raise HistnormError("a model carries its lexicon; give --lexicon to `train`")
        backend = registry.find("normaliser", method)
        settings = options.accepted(
            backend,
            method,
            lang=self.lang,
            period=self.period,
            inflections=self.inflections,
            min_confidence=self.min_confidence,
            exceptions=self.exceptions and read_exceptions(self.exceptions, self.encoding),
            lexicon=self.lexicon and read_lexicon(self.lexicon, self.encoding),
        )
        normaliser: Normaliser = (
            registry.load(self.model, "normaliser", **settings)
            if self.model
            else backend(**settings)
        )
        return normaliser

    def run(self, pipeline: "Pipeline", column: str = "upos") -> None:
        from histnorm.documents import Job
        from histnorm.files import Source, replacing
        from histnorm.formats.base import Options, Segment

        inputs = *(self.files or ["-"]), self.model, self.exceptions, self.lexicon
        options.refuse_to_overwrite(self.output or "-", inputs)
        skip = tuple(name for names in self.skip for name in names.split(","))
        lang = self.lang or (pipeline.normaliser.lang if pipeline.normaliser else None)
        job = Job(pipeline, self.read_as, self.write_as, Options(column, skip, self.choice, lang))
        to_file = self.output and self.output != "-"
        sources = [Source(path, self.encoding) for path in self.files or ["-"]]
        with replacing(str(self.output)) if to_file else nullcontext(sys.stdout.buffer) as out:
            documents: Iterable[Iterable[Segment]] = map(job.segments, sources)
            normaliser = pipeline.normaliser
            if normaliser and normaliser.learns_from == "text" and not self.model:
                documents = [list(segments) for segments in documents]
                job.learn_from(chain.from_iterable(documents))
            for segments in documents:
                out.writelines(job.run(segments))
            out.flush()
