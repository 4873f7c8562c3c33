from typing import Any

import click

from histnorm.cli import options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="Where to save the model.")
@click.option("--method", default="lev", show_default=True, metavar="NAME", help="Normaliser.")
@options.lang
@options.lexicon
@options.paper
@options.seed
@options.encoding
def train(
    files: tuple[str, ...],
    output: str,
    method: str,
    lexicon: str | None,
    encoding: str,
    **given: Any,
) -> None:
    """Learn a normaliser from pairs.

    Each FILE has original⇥normalised on a line, by word or by sentence.
    """
    from histnorm import registry
    from histnorm.formats.pairs import read_pairs
    from histnorm.formats.word_lists import read_lexicon
    from histnorm.text.pairs import Pairs

    options.refuse_to_overwrite(output, [*files, lexicon])
    backend = registry.find("normaliser", method)
    words = lexicon and read_lexicon(lexicon, encoding)
    normaliser = backend(**options.accepted(backend, method, lexicon=words, **given))
    normaliser.fit(sum((read_pairs(path, encoding) for path in files), Pairs())).save(output)
