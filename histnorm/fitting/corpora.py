"""The corpora of `corpora.toml`."""

import functools
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from histnorm.formats.pairs import read_pairs
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.support.errors import HistnormError
from histnorm.text.folding import fold_token
from histnorm.text.pairs import Pairs

# A corpus is thinned to about so many pairs, in stretches of `_STRETCH`, so that none dominates.
_MOST_PAIRS, _STRETCH = 60_000, 10_000
# Editors disagree on these.
_IGNORED = str.maketrans({"ß": "ss", "’": "'", "æ": "ae", "œ": "oe", "-": None, " ": None})


class Origin(NamedTuple):
    """A period's entry in `corpora.toml`, which explains the fields."""

    lang: str
    period: str
    pairs: Sequence[str]
    credit: str = ""
    weight: float = 1.0
    estimate: bool = True
    grammar: bool = False

    def books(self, folder: Path) -> list[Pairs]:
        return [_thinned(pairs_in(path)) for path in files(folder, self.pairs)]


def origins() -> list[Origin]:
    entries = _listed()["periods"].items()
    return [Origin(*name.split("/"), **entry) for name, entry in entries]


def books_by_language(folder: Path) -> dict[str, list[Path]]:
    """All of each language's pairs, a file at a time."""
    patterns = defaultdict(list, {lang: [*each] for lang, each in _listed()["further"].items()})
    for origin in origins():
        patterns[origin.lang] += origin.pairs
    return {lang: sorted(set(files(folder, patterns[lang]))) for lang in sorted(patterns)}


def lenient_key(form: str) -> str:
    """What is the same in forms that differ only as editors' habits do."""
    return fold_token(form).translate(_IGNORED).strip("'")


def modern_files(folder: Path, lang: str) -> list[Path]:
    """Plain texts, and pairs whose modern side is meant."""
    paired = [pattern for origin in origins() if origin.lang == lang for pattern in origin.pairs]
    return files(folder, [*_listed()["modern"].get(lang, ()), *paired])


def treebanks(folder: Path) -> dict[str, list[Path]]:
    return {lang: files(folder, patterns) for lang, patterns in _listed()["treebanks"].items()}


def files(folder: Path, patterns: Sequence[str]) -> list[Path]:
    found = {pattern: sorted(folder.glob(pattern)) for pattern in patterns}
    for pattern, paths in found.items():
        if not paths:
            raise HistnormError(f"{folder / pattern}: no such file")
    return [path for paths in found.values() for path in paths]


@functools.cache
def pairs_in(path: Path) -> Pairs:
    return word_pairs(read_pairs(path))


def _thinned(pairs: Pairs) -> Pairs:
    step = _STRETCH * max(1, round(len(pairs) / _MOST_PAIRS))
    stretches = [pairs[start : start + _STRETCH] for start in range(0, len(pairs), step)]
    return sum(stretches, Pairs()) if step > _STRETCH else pairs


@functools.cache
def _listed() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
