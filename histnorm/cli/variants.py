import json
import logging
from typing import Any

import click

from histnorm.cli import options
from histnorm.support.errors import HistnormError

log = logging.getLogger(__name__)


@click.command()
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--model", metavar="MODEL", help="A trained normaliser.")
@click.option("--method", metavar="NAME", help="Normaliser to use without a model.  [default: lev]")
@options.lang
@click.option("--corpus", multiple=True, metavar="FILE|FOLDER", help="Text to search (repeatable).")
@options.include
@click.option("--lemmas", is_flag=True, help="Find all forms of a word, however they are spelt.")
@click.option("--synonyms", is_flag=True, help="Print reliable spellings as Solr synonyms.")
@click.option("--regex", is_flag=True, help="Print a regular expression for each WORD.")
@options.as_json
@options.encoding
def variants(
    words: tuple[str, ...], synonyms: bool, regex: bool, as_json: bool, **collection: Any
) -> None:
    """List the attested spellings of each WORD, as word⇥spelling⇥count.

    A proxinette model has the spellings of its own text. Other normalisers need --corpus.
    """
    if synonyms and (words or regex):
        raise HistnormError("--synonyms is for the whole collection; give no WORD and no --regex")
    if not (synonyms or words):
        raise HistnormError("give a WORD, or --synonyms")
    lines = (
        _synonyms(as_json, collection)
        if synonyms
        else _spellings(words, regex, as_json, collection)
    )
    click.echo("".join(f"{line}\n" for line in lines).encode(), nl=False)


def _spellings(
    words: tuple[str, ...], regex: bool, as_json: bool, collection: dict[str, Any]
) -> list[str]:
    from histnorm.runs import searching
    from histnorm.search.variants import pattern

    found, lines = searching.variants(words, **collection), []
    for word, counts in found.items():
        if not counts:
            log.warning("%s: no spelling of it is attested", word)
        if regex:
            lines.append(pattern(counts or [word]))
        else:
            lines += (f"{word}\t{spelling}\t{count}" for spelling, count in counts.items())
    entries = {w: {"spellings": c, "regex": pattern(c or [w])} for w, c in found.items()}
    return [_json(entries)] if as_json else lines


def _synonyms(as_json: bool, collection: dict[str, Any]) -> list[str]:
    from histnorm.runs import searching
    from histnorm.search.synonyms import solr_lines

    groups = searching.synonyms(**collection)
    return [_json(groups)] if as_json else list(solr_lines(groups.items()))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)
