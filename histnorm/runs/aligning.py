"""From two editions to a table of word pairs: what the command `align` does."""

import logging
import os
from pathlib import Path

from histnorm.formats.corpus import read_batches
from histnorm.runs.outputs import written_to
from histnorm.runs.overwriting import OverwriteGuard
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source
from histnorm.text.alignment.editions import Edition, align_editions
from histnorm.text.folding import one_line
from histnorm.text.pairs import Pairs
from histnorm.text.passage import passages
from histnorm.text.tokeniser import Tokeniser

log = logging.getLogger(__name__)

# Texts that share less of the shorter one have only stock phrases in common.
_LEAST_SHARE = 0.05


def align(
    old: PathLike,
    modern: PathLike,
    output: PathLike | None = None,
    *,
    force: bool = False,
    encoding: str = "utf-8",
) -> Pairs:
    """Find the word pairs in two editions of a work, and write them to `output` if it is given.

    An edition is its text as a string, or the `Path` of a file in any format.
    """
    editions = {"the old text": old, "the modern text": modern}
    files = [os.fspath(each) for each in editions.values() if isinstance(each, os.PathLike)]
    guard = OverwriteGuard(files, force)
    if output:
        if Path(output).suffix.lower() in (".xlsx", ".xml", ".conllu"):
            raise HistnormError(
                f"{os.fspath(output)}: pairs are written as TSV; end the name in .tsv"
            )
        guard.check_results(output)
    if files.count("-") > 1:
        raise HistnormError("only one of the editions can be standard input")
    pairs, *shares = align_editions(*(_read(*each, encoding) for each in editions.items()))
    if max(shares) < _LEAST_SHARE:
        names = " and ".join(map(_name, editions, editions.values()))
        hint = "" if files else "; a file is given as a pathlib.Path"
        raise HistnormError(f"{names} have next to no passage in common{hint}")
    if output:
        with written_to(os.fspath(output), guard) as file:
            file.write(_table(pairs).encode())
    message = (
        "%s pairs, which cover %.0f%% of the old edition's words and %.0f%% of the modern one's"
    )
    log.info(message, f"{len(pairs):,}", *(100 * share for share in shares))
    return pairs


def _read(role: str, given: PathLike, encoding: str) -> Edition:
    if isinstance(given, os.PathLike):
        edition = Edition.of(read_batches(os.fspath(given), encoding))
    else:
        text = passages(checks.string(role, given), Tokeniser())
        edition = Edition.of(passage.batch for passage in text)
    if not edition.words:
        raise HistnormError(f"{_name(role, given)} has no words")
    return edition


def _name(role: str, given: PathLike) -> str:
    return Source(os.fspath(given)).name if isinstance(given, os.PathLike) else role


def _table(pairs: Pairs) -> str:
    rows = [f"{one_line(old)}\t{one_line(new)}\n" for old, new in pairs]
    for index in pairs.breaks:
        rows[index - 1] += "\n"
    return "".join(rows)
