from itertools import chain
from typing import Any

import click

from histnorm.cli import options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("-o", "--output", required=True, metavar="MODEL", help="Where to save the model.")
@click.option("--method", default="ensemble", show_default=True, metavar="NAME", help="Normaliser.")
@options.lang
@options.period
@options.lexicon
@click.option("--dev", metavar="TSV", help="Pairs to tune on, instead of a part of FILE.")
@click.option("--modern", metavar="TEXT", help="Modern text to learn the target from.")
@click.option("--lm", metavar="FILE", help="Your own KenLM model of characters.")
@click.option("--word-lm", metavar="FILE", help="ensemble: your own KenLM model of words.")
@click.option("--known", metavar="FILE", help="proxinette: the text whose words are the targets.")
@click.option("--clusters", type=click.IntRange(2), help="proxinette: Brown clusters.")
@click.option("--ngram", type=click.IntRange(1), help="proxinette: the shortest n-gram.")
@click.option("--threshold", type=click.FloatRange(0), help="proxinette: the least similarity.")
@options.paper
@options.seed
@options.encoding
def train(
    files: tuple[str, ...],
    output: str,
    method: str,
    lexicon: str | None,
    dev: str | None,
    modern: str | None,
    lm: str | None,
    word_lm: str | None,
    known: str | None,
    encoding: str,
    **settings: Any,
) -> None:
    """Learn a normaliser.

    Each FILE has original⇥normalised on a line, by word or by sentence. For proxinette it is raw
    text. The name of a downloaded corpus stands for its pairs.
    """
    from histnorm.formats.corpus import read_sentences
    from histnorm.formats.pairs import read_pairs
    from histnorm.formats.word_lists import read_lexicon
    from histnorm.models import registry
    from histnorm.models.catalogue import named, pair_files
    from histnorm.text.pairs import Pairs

    corpora = list(filter(None, map(named, files)))
    files = tuple(pair_files(*files))
    settings["lang"] = settings["lang"] or next((corpus.lang for corpus in corpora), None)
    options.refuse_to_overwrite(output, [*files, lexicon, dev, modern, lm, word_lm, known])
    backend = registry.find("normaliser", method)
    words = lexicon and read_lexicon(lexicon, encoding)
    normaliser = backend(**options.accepted(backend, method, lexicon=words, **settings))
    more = options.accepted(
        normaliser.fit,
        method,
        dev=dev and read_pairs(dev, encoding),
        modern=modern and read_sentences(modern, encoding),
        known=known and read_sentences(known, encoding),
        lm=lm,
        word_lm=word_lm,
    )
    if normaliser.learns_from == "text":
        normaliser.fit(
            chain.from_iterable(read_sentences(path, encoding) for path in files), **more
        )
    else:
        normaliser.fit(sum((read_pairs(path, encoding) for path in files), Pairs()), **more)
    if corpora:
        normaliser.provenance["corpora"] = {corpus.name: corpus.credit for corpus in corpora}
    normaliser.save(output)
