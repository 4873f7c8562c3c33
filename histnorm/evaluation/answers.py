"""Scoring a file of answers against a gold file, row by row."""

from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from histnorm.evaluation import morphology, words
from histnorm.formats import conllu, tables
from histnorm.formats.columns import Column
from histnorm.formats.detection import data_format
from histnorm.formats.morphology import read_annotation
from histnorm.formats.pairs import read_pairs
from histnorm.formats.tagged import read_tagged, tagged_words
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source

if TYPE_CHECKING:
    from histnorm.evaluation.tags import TagScores


class _Answer(NamedTuple):
    word: str
    label: str
    """A modern form, a tag or the like. It is empty if the row has none."""
    line: int


def score_words(gold: str, predicted: str, train: str | None, encoding: str) -> words.WordScores:
    wanted = _forms(Source(gold, encoding), is_gold=True)
    given = _forms(Source(predicted, encoding), is_gold=False)
    rows = _aligned(gold, wanted, predicted, given)
    return words.evaluate(*rows, read_pairs(train, encoding).originals if train else None)


def score_tags(
    gold: str, predicted: str, column: str | None, train: str | None, encoding: str
) -> "TagScores":
    from histnorm.evaluation.tags import evaluate_tags  # scikit-learn is slow to import

    wanted, column = tagged_words(Source(gold, encoding), column)
    given, _ = tagged_words(Source(predicted, encoding), column)
    want, got = ([_Answer(w.word, w.tag, w.line) for w in rows] for rows in (wanted, given))
    known = read_tagged(train, column, encoding).words if train else None
    return evaluate_tags(*_aligned(gold, want, predicted, got), known)


def score_lemmas(gold: str, predicted: str, encoding: str) -> morphology.LemmaScores:
    """The rows of the gold file that have no lemma are not scored."""
    wanted, given = (_morphology(Source(path, encoding), "lemma") for path in (gold, predicted))
    pairs, lemmas = _aligned(gold, wanted, predicted, given)
    return morphology.evaluate_lemmas([lemma for _, lemma in pairs], lemmas)


def score_features(gold: str, predicted: str, encoding: str) -> morphology.FeatureScores:
    wanted, given = (_morphology(Source(path, encoding), "features") for path in (gold, predicted))
    wanted = [answer._replace(label=answer.label or conllu.EMPTY) for answer in wanted]
    pairs, features = _aligned(gold, wanted, predicted, given)
    return morphology.evaluate_features([each for _, each in pairs], features)


def _morphology(source: Source, annotation: str) -> list[_Answer]:
    return [_Answer(*row) for row in read_annotation(source, annotation)]


def _forms(source: Source, is_gold: bool) -> list[_Answer]:
    kind = data_format(source)
    if kind == "tei":
        raise HistnormError(f"{source.name}: forms in TEI are not scored; write it with --to tsv")
    return _conllu_forms(source, is_gold) if kind == "conllu" else _table_forms(source)


def _conllu_forms(source: Source, is_gold: bool) -> list[_Answer]:
    """A word without a `ModernForm` is unchanged. Only predictions may have none at all."""
    parsed = conllu.edited_segments(source) if is_gold else conllu.parsed_segments(source)
    return [
        _Answer(*row)
        for segment, batch in parsed
        for row in zip(batch.words, batch.norms, segment.word_lines())
    ]


def _table_forms(source: Source) -> list[_Answer]:
    rows = tables.rows(source, Column.WORD, Column.NORM)
    found = [_Answer(cells[0], "".join(cells[1:2]), line) for line, cells in rows if any(cells[:1])]
    short = [answer.line for answer in found if not answer.label]
    if len(short) * 2 >= len(found):
        tables.report_unusable(source, short, 0, "two columns, original⇥normalised")
    return found


def _aligned(
    gold: str, wanted: list[_Answer], predicted: str, given: list[_Answer]
) -> tuple[list[tuple[str, str]], list[str]]:
    """The gold words with their labels, and the predicted labels. The words must agree."""
    pairs, labels = [], []
    for want, got in zip_longest(wanted, given):
        if not (want and got):
            longer, line = (gold, want.line) if want else (predicted, got.line)
            raise HistnormError(f"{longer}:{line}: the other file ends before this row")
        if want.word != got.word:
            raise HistnormError(
                f"{predicted}:{got.line}: the token is {got.word!r}, "
                f"but {gold}:{want.line} has {want.word!r}"
            )
        if want.label:
            pairs.append((want.word, want.label))
            labels.append(got.label)
    return pairs, labels
