import json
import logging

import click

from histnorm.cli import options

log = logging.getLogger(__name__)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option("--model", metavar="MODEL", help="A normaliser made by `histnorm train`.")
@click.option("--method", metavar="NAME", help="Normaliser to use without a model.  [default: lev]")
@options.lang
@click.option("--corpus", multiple=True, metavar="FILE", help="Count here; may be repeated.")
@click.option("--regex", is_flag=True, help="Print a regular expression for each WORD.")
@options.as_json
@options.encoding
def variants(
    words: tuple[str, ...],
    model: str | None,
    method: str | None,
    lang: str | None,
    corpus: tuple[str, ...],
    regex: bool,
    as_json: bool,
    encoding: str,
) -> None:
    """List the attested spellings of each WORD, as word⇥spelling⇥count.

    A proxinette model has the spellings of its own text. Other normalisers need --corpus.
    """
    from histnorm.runs import searching
    from histnorm.search.variants import pattern

    found = searching.variants(words, corpus, model, method=method, lang=lang, encoding=encoding)
    lines = []
    for word, counts in found.items():
        if not counts:
            log.warning("%s: no spelling of it is attested", word)
        if regex:
            lines.append(pattern(counts or [word]))
        else:
            lines += (f"{word}\t{spelling}\t{count}" for spelling, count in counts.items())
    if as_json:
        entries = {w: {"spellings": c, "regex": pattern(c or [w])} for w, c in found.items()}
        lines = [json.dumps(entries, ensure_ascii=False, indent=2)]
    click.echo("".join(f"{line}\n" for line in lines).encode(), nl=False)
