"""The lemmas or the features of a file that is to be scored: CoNLL-U, or a table."""

import re

from histnorm.formats import conllu, tables
from histnorm.formats.columns import Column
from histnorm.formats.detection import data_format, input_format
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source

_FEATURES = re.compile(r"[^=|]+=[^=|]+(?:\|[^=|]+=[^=|]+)*")
_NAMES = {"lemma": ("lemma", "lemmas"), "features": ("features", "feats", "msd")}


def read_annotation(source: Source, annotation: str) -> list[tuple[str, str, int]]:
    """Each word with its `lemma` or its `features`, which may be empty, and with its line."""
    kind = data_format(source)
    if (own := input_format(source)) in ("tei", "vrt"):
        raise HistnormError(f"{source.name}: {own} is not scored; write it with --to tsv")
    if kind == "conllu":
        column = conllu.ANNOTATIONS[annotation].name
        found = [
            row
            for segment, batch in conllu.parsed_segments(source)
            for row in zip(batch.words, segment.values(column), segment.word_lines())
        ]
    else:
        found = _from_table(source, annotation)
    if not any(value for _, value, _ in found):
        raise HistnormError(f"{source.name}: no word has its {annotation}")
    return found


def _from_table(source: Source, annotation: str) -> list[tuple[str, str, int]]:
    """Without a header, features are in the last column, and the lemma is in the last other one."""
    table = tables.read(source)
    rows = [row for row in [table.header, *table.rows] if row and any(row.cells[:1])]
    names = [cell.lower() for row in rows[:1] for cell in row.cells]
    width = max((len(row.cells) for row in rows), default=0)
    words = [at for at, name in enumerate(names) if Column.named(name) is Column.WORD]
    if words and (named := [at for at, name in enumerate(names) if name in _NAMES[annotation]]):
        position, rows = 1, list(tables.pick(table._replace(rows=rows[1:]), [words[0], named[0]]))
    else:
        rows = rows[bool(table.header) :]
        last = {cells[-1] for _, cells in rows if len(cells) == width} - {conllu.EMPTY}
        has_features = all(map(_FEATURES.fullmatch, last))
        position = width - 1 - has_features if annotation == "lemma" else width - has_features
    values = ("".join(cells[position : position + 1]) if position > 0 else "" for _, cells in rows)
    return [
        (cells[0], "" if value == conllu.EMPTY else value, line)
        for (line, cells), value in zip(rows, values)
    ]
