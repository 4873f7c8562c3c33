"""The model's parts in the formats of KenLM and Moses. Each character is a token."""

from collections.abc import Iterator
from math import log
from pathlib import Path

import numpy as np

from histnorm.normalisers.smt.translator import Tables
from histnorm.strings.kenlm_model import tokens
from histnorm.strings.ngrams import NgramModel
from histnorm.strings.symbols import START, Sequences
from histnorm.strings.trie import ROOT
from histnorm.support.files import replacing


def write(tables: Tables, folder: Path) -> list[Path]:
    files = {
        folder / "target.arpa": arpa(tables.target),
        folder / "phrase-table": phrase_table(tables),
    }
    for path, lines in files.items():
        with replacing(path) as file:
            file.writelines(map(str.encode, lines))
    return list(files)


def arpa(model: NgramModel) -> Iterator[str]:
    levels = list(model.trie.levels())
    scores, backoffs = (-np.array([model.costs, model.backoffs], float) / log(10)).tolist()
    ngrams = model.trie.spell(np.arange(model.trie.size)).strings()
    yield "\\data\\\n"
    for order, level in enumerate(levels, 1):
        yield f"ngram {order}={level.stop - level.start + (order == 1)}\n"
    for order, level in enumerate(levels, 1):
        yield f"\n\\{order}-grams:\n"
        if order == 1:
            yield f"{scores[ROOT]:.7f}\t<unk>\t0\n"
        for node in range(level.start, level.stop):
            score = -99 if ngrams[node] == START else min(0, scores[node])
            backoff = f"\t{backoffs[node]:.7f}" if order < len(levels) else ""
            yield f"{score:.7f}\t{tokens(ngrams[node])}{backoff}\n"
    yield "\n\\end\\\n"


def phrase_table(tables: Tables) -> list[str]:
    """Sorted lines of `src ||| tgt ||| p(s|t) lex(s|t) p(t|s) lex(t|s)`.

    Moses has no phrase for nothing, so a deletion appears only inside longer phrases.
    """
    paths = tables.joint.trie.spell(np.arange(1, tables.joint.trie.size))
    letters = tables.units.olds[paths.symbols]
    sides = (
        Sequences(letters, paths.offsets).strings(),
        tables.units.write(paths, letters).strings(),
    )
    best: dict[tuple[str, str], list[float]] = {}
    for pair, scores in zip(
        zip(*sides), np.exp(-tables.phrases.features[1:, :4].astype(float)).tolist()
    ):
        best[pair] = max(scores, best.get(pair, scores))  # of several alignments, the likeliest
    return sorted(
        f"{tokens(source)} ||| {tokens(target)} ||| {' '.join(f'{p:.6g}' for p in scores)}\n"
        for (source, target), scores in best.items()
        if target
    )
