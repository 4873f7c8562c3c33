"""What `normalise` and `tag` have in common."""

import sys
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

import click

from histnorm import formats
from histnorm.cli import options
from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.taggers.base import Tagger

arguments: Callable[[Callable[..., None]], Callable[..., None]] = options.together(
    click.argument("files", nargs=-1, metavar="[FILE|FOLDER]..."),
    click.option("--method", metavar="NAME", help="Normaliser to use.  [default: lev]"),
    click.option("--lang", metavar="CODE", help="Language, or several to choose from: de,fr."),
    options.period,
    click.option("--model", metavar="MODEL", help="A trained or downloaded normaliser."),
    options.lexicon,
    click.option("--inflections", is_flag=True, help="Also modernise Swedish verb plurals."),
    click.option("--lemmas", is_flag=True, help="Also write each word's lemma."),
    click.option(
        "--exceptions",
        multiple=True,
        metavar="FILE",
        help="Force these forms: a table or a corrected sheet.",
    ),
    click.option("--decisions", metavar="FILE", help="Apply decisions from `histnorm review`."),
    click.option(
        "--changes", metavar="FILE", help="Also write a sheet to correct: .xlsx, .csv or .tsv."
    ),
    click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        metavar="P",
        help="Make only changes with at least this confidence.",
    ),
    click.option("--from", "read_as", type=click.Choice(formats.INPUTS), help="Input format."),
    click.option("--to", "write_as", type=click.Choice(formats.OUTPUTS), help="Output format."),
    click.option(
        "--skip",
        multiple=True,
        metavar="ELEMENT",
        help="TEI, HTML: elements to skip, such as note[type=ed].",
    ),
    click.option("--choice", is_flag=True, help="TEI: write <choice> instead of <w norm>."),
    click.option("-o", "--output", metavar="PATH", help="The file or folder to write."),
    options.include,
    click.option("--resume", is_flag=True, help="Keep the files that an earlier run finished."),
    click.option(
        "-j", "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Cores to use."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    options.force,
    options.encoding,
)


def run(
    action: Callable[..., Any] | None = None,
    *,
    files: tuple[str, ...],
    output: str | None,
    method: str | None,
    model: str | None,
    lang: str | None,
    period: str | None,
    lexicon: str | None,
    inflections: bool,
    exceptions: tuple[str, ...],
    min_confidence: float | None,
    tagger: "Tagger | None" = None,
    also_read: Iterable[str | None] = (),
    **others: Any,
) -> None:
    """Takes the values of `arguments`. The `others` are for `annotate_files`, or the `action`."""
    from histnorm.formats.word_lists import read_exceptions, read_lexicon
    from histnorm.pipelines.defaults import choose_normaliser
    from histnorm.runs.annotating import annotate_files, check_request

    files = files or ("-",)
    check_request(
        files,
        output or ("." if action else None),
        others["resume"],
        others["jobs"],
        others["scheduler"],
    )
    normaliser = choose_normaliser(
        method,
        model,
        tagger,
        lang=lang,
        period=period,
        inflections=inflections,
        min_confidence=min_confidence,
        exceptions=reduce(or_, map(read_exceptions, exceptions)) if exceptions else None,
        lexicon=read_lexicon(lexicon) if lexicon else None,
    )
    results = (action or annotate_files)(
        files,
        output,
        normaliser=normaliser or False,
        tagger=tagger,
        lang=lang,
        protected=[model, period, lexicon, *exceptions, *also_read],
        progress=bool(sys.stderr and sys.stderr.isatty()),
        **others,
    )
    if failures := sum(bool(result.error) for result in results or ()):
        raise HistnormError(f"{failures:,} of {len(results):,} files failed")
