"""From files to a saved model: what the commands `train` and `train-tagger` do."""

import os
from itertools import chain
from pathlib import Path
from typing import Any

from histnorm.formats.corpus import read_sentences
from histnorm.formats.pairs import read_pairs
from histnorm.formats.tagged import read_morph_table, read_tagged
from histnorm.formats.word_lists import read_lexicon
from histnorm.models import registry
from histnorm.models.base import parameters
from histnorm.models.catalogue import named, pair_files
from histnorm.normalisers.base import Normaliser
from histnorm.runs.inputs import Paths, paths_of
from histnorm.runs.overwriting import OverwriteGuard
from histnorm.support.files import PathLike
from histnorm.taggers.base import Tagger
from histnorm.text.pairs import Pairs
from histnorm.text.tagged import Tagged


def train(
    files: Paths,
    output: PathLike,
    *,
    method: str = "ensemble",
    lexicon: PathLike | None = None,
    dev: PathLike | None = None,
    modern: PathLike | None = None,
    lm: PathLike | None = None,
    word_lm: PathLike | None = None,
    known: PathLike | None = None,
    force: bool = False,
    encoding: str = "utf-8",
    **settings: Any,
) -> Normaliser:
    """Train a normaliser on files or downloaded corpora, save it, and return it."""
    names = paths_of("files", files)
    corpora = list(filter(None, map(named, names)))
    texts = [
        (path, "utf-8" if named(name) else encoding) for name in names for path in pair_files(name)
    ]
    settings["lang"] = settings.get("lang") or next((corpus.lang for corpus in corpora), None)
    backend = registry.find("normaliser", method)
    words = read_lexicon(lexicon) if lexicon else None
    normaliser: Normaliser = backend(
        **registry.accepted(backend, method, lexicon=words, **settings)
    )
    more = registry.accepted(
        normaliser.fit,
        method,
        dev=dev and read_pairs(dev, encoding),
        modern=modern and read_sentences(modern, encoding),
        known=known and read_sentences(known, encoding),
        lm=lm,
        word_lm=word_lm,
    )
    data: Any = (
        chain.from_iterable(read_sentences(*text) for text in texts)
        if normaliser.learns_from == "text"
        else sum((read_pairs(*text) for text in texts), Pairs())
    )
    sources = [*(path for path, _ in texts), lexicon, dev, modern, lm, word_lm, known]
    OverwriteGuard([*sources, settings.get("period")], force).check_model(output)
    normaliser.fit(data, **more)
    if corpora:
        normaliser.provenance["corpora"] = {corpus.name: corpus.credit for corpus in corpora}
    normaliser.save(output, force)
    return normaliser


def train_tagger(
    files: Paths,
    output: PathLike,
    *,
    method: str = "hmm",
    morph_table: PathLike | None = None,
    pairs: Paths = (),
    raw: Paths = (),
    force: bool = False,
    encoding: str = "utf-8",
    **settings: Any,
) -> Tagger:
    """Train a tagger on files, save it, and return it."""
    texts, paired, untagged = (
        paths_of("files", files),
        paths_of("pairs", pairs),
        paths_of("raw", raw),
    )
    backend = registry.find("tagger", method)
    table = read_morph_table(morph_table) if morph_table else None
    tagger: Tagger = backend(**registry.accepted(backend, method, morph_table=table, **settings))
    more = registry.accepted(tagger.fit, method, pairs=paired or None, raw=untagged or None)
    if paired:
        more["pairs"] = sum((read_pairs(path, encoding) for path in paired), Pairs())
    if untagged:
        more["raw"] = [each for path in untagged for each in read_sentences(path, encoding)]
    tagged = sum((read_tagged(path, settings.get("column"), encoding) for path in texts), Tagged())
    OverwriteGuard([*texts, *paired, *untagged, morph_table], force).check_model(output)
    if "checkpoint" in parameters(tagger.fit):
        more["checkpoint"] = Path(f"{os.fspath(output)}.checkpoint")
    tagger.fit(tagged, **more).save(output, force)
    if "checkpoint" in more:
        more["checkpoint"].unlink(missing_ok=True)
    return tagger
