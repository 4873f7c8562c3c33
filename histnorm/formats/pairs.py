"""Training pairs: `original⇥normalised`."""

from pathlib import Path

from histnorm.files import PathLike, Source, sha256
from histnorm.formats import tables
from histnorm.text.pairs import Pairs
from histnorm.text.word_alignment import by_word


def read_pairs(path: PathLike, encoding: str = "utf-8") -> Pairs:
    """Read pairs of words. If the rows are sentences, their words are aligned."""
    source, pairs, unusable = Source(path, encoding), Pairs(), []
    for line, cells in tables.rows(source):
        if not cells:
            pairs.breaks.append(len(pairs))
        elif len(cells) > 1 and cells[0] and cells[1]:
            pairs.originals.append(cells[0])
            pairs.moderns.append(cells[1])
        else:
            unusable.append(line)
    tables.report_unusable(source, unusable, len(pairs), "two columns, original⇥normalised")
    pairs.breaks = sorted(set(pairs.breaks) - {0, len(pairs)})
    if Path(path).is_file():
        pairs.files[Path(path).name] = sha256(path)
    return by_word(pairs)
