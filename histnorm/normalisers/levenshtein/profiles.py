"""The built-in spelling profiles: one readable table of edits for a language and a period.

A row is `old⇥new⇥cost`, and perhaps `⇥left_right`. `old` and `new` list alternatives between
spaces, and `∅` is nothing. `left` and `right` list the letters that may stand there, with `^`
and `$` for the word's edges. The other rows are the settings of a `Profile`, as `name⇥value`, and
`include⇥name`, which takes in another profile's edits for later rows to replace.
"""

import functools
from collections.abc import Iterable
from itertools import product
from typing import Any

from histnorm.languages.facts import FOLDER
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein.edits import Edit, Profile
from histnorm.normalisers.variety import AS_MODERN, AS_TRAINED
from histnorm.strings.symbols import END, START
from histnorm.support import checks
from histnorm.support.errors import HistnormError

GENERIC = "generic"

_NOTHING = "∅"
_MARKS = {"^": START, "$": END}


def periods(lang: str | None) -> list[str]:
    """The periods that a document of the language chooses from, if it is not modern."""
    return sorted(path.stem for path in FOLDER.glob(f"{lang}/*.tsv")) or [GENERIC]


def check_period(period: str, known: Iterable[str]) -> str:
    if period not in (names := dict.fromkeys([*known, GENERIC, AS_MODERN])):
        raise HistnormError(f"unknown period {period!r}; choose from {', '.join(names)}")
    return period


def any_period(name: str, value: object) -> str | None:
    """The check of the setting `period`, which does not know the language."""
    if value is None or checks.string(name, value) == AS_TRAINED:
        return None if value is None else AS_TRAINED
    return check_period(str(value), sorted(path.stem for path in FOLDER.glob("*/*.tsv")))


def period_of(lang: str | None, period: str | None) -> str | None:
    """The setting `period`, checked against the language if that is a built-in one."""
    if isinstance(period, str) and period != AS_TRAINED and (code := builtin_code(lang)):
        check_period(period, periods(code))
    return period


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
            case [("token_penalty" | "lexicon_bonus" | "prior_strength") as setting, value]:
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
