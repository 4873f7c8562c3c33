"""The built-in spelling profiles: one readable table of edits for a language and a period.

A row is `old⇥new⇥cost`, and perhaps `⇥left_right`. `old` and `new` list alternatives between
spaces, and `∅` is nothing. `left` and `right` list the letters that may stand there, with `^`
and `$` for the word's edges. The other rows are the settings of a `Profile`, as `name⇥value`, and
`include⇥name`, which takes in another profile's edits for later rows to replace.
"""

import functools
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from histnorm.normalisers.levenshtein.edits import Edit, Profile
from histnorm.strings.symbols import END, START

GENERIC = "generic"
FOLDER = Path(__file__).parents[2] / "languages" / "data"

_NOTHING = "∅"
_MARKS = {"^": START, "$": END}


def periods(lang: str | None) -> list[str]:
    """The periods that a document of the language chooses from, besides `modern`."""
    return sorted(path.stem for path in FOLDER.glob(f"{lang}/*.tsv")) or [GENERIC]


def load(lang: str | None, period: str) -> Profile:
    return _read(GENERIC if period == GENERIC else f"{lang}/{period}")


def rows(edits: Iterable[Edit]) -> list[str]:
    """Edits in the form that `load` reads."""
    marks = str.maketrans({mark: sign for sign, mark in _MARKS.items()})
    return [
        f"{old or _NOTHING}\t{new or _NOTHING}\t{cost:.1f}"
        + (f"\t{left}_{right}".translate(marks) if left or right else "")
        for old, new, cost, left, right in sorted(edits, key=lambda edit: edit._replace(cost=0))
    ]


@functools.cache
def _read(name: str) -> Profile:
    edits: dict[Edit, Edit] = {}
    settings: dict[str, Any] = {}
    for line in (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        match line.partition("#")[0].rstrip().split("\t"):
            case [("toll" | "trust" | "worth") as setting, value]:
                settings[setting] = float(value)
            case ["keep", words]:
                settings["keep"] = [*settings.get("keep", ()), *words.split()]
            case ["include", other]:
                edits |= {edit._replace(cost=0): edit for edit in _read(other).edits}
            case [olds, news, cost, *context]:
                sides = [
                    [text.replace(_NOTHING, "") for text in cell.split()] for cell in (olds, news)
                ]
                around = (context or ["_"])[0].split("_")
                letters = [[_MARKS.get(sign, sign) for sign in side] or [""] for side in around]
                for old, new, left, right in product(*sides, *letters):
                    if old != new:
                        edits[Edit(old, new, 0, left, right)] = Edit(
                            old, new, float(cost), left, right
                        )
    return Profile(list(edits.values()), **settings)
