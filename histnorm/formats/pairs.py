"""Training pairs: `original⇥normalised`."""

from histnorm.formats import conllu, decisions, sheet, tables
from histnorm.formats.columns import Column
from histnorm.formats.detection import data_format
from histnorm.support.files import PathLike, Source, hashes_by_name
from histnorm.text.alignment.sentences import by_word
from histnorm.text.pairs import Pairs


def read_pairs(path: PathLike, encoding: str = "utf-8") -> Pairs:
    """Read pairs of words from a table, TEI or CoNLL-U. Rows of sentences are aligned by word.

    A correction sheet gives `corrections`, and no running text. So does a file of decisions, with
    `precedents` too.
    """
    source = Source(path, encoding)
    kind = data_format(source)
    if decisions.recognises(source):
        pairs = decisions.training_pairs(decisions.read_decisions(path))
    elif kind == "tei":
        from histnorm.formats.tei import training

        pairs = by_word(training.pairs(source))
    elif kind == "conllu":
        pairs = conllu.pairs(source)
    else:
        pairs = _table_pairs(source)
    pairs.breaks = sorted(set(pairs.breaks) - {0, len(pairs)})
    pairs.files = hashes_by_name(path)
    return pairs


def _table_pairs(source: Source) -> Pairs:
    table = tables.read(source)
    if sheet.is_sheet(source, table):
        return Pairs(corrections=sheet.corrections(source, table), unlabelled=sheet.sample(table))
    pairs, lines, unusable = Pairs(), [], []
    for line, cells in tables.select(source, table, Column.WORD, Column.NORM):
        if not cells:
            pairs.breaks.append(len(pairs))
        elif len(cells) > 1 and cells[0] and cells[1]:
            pairs.originals.append(cells[0])
            pairs.moderns.append(cells[1])
            lines.append(line)
        else:
            unusable.append(line)
    tables.report_unusable(source, unusable, len(pairs), "two columns, original⇥normalised")
    return by_word(pairs, lambda row: f"{source.name}:{lines[row - 1]}")
