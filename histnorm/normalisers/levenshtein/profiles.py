"""Spelling profiles: one readable table for a language and a period. docs/profiles.md has the form.

A built-in one is `LANG/PERIOD.tsv`. If there is a `LANG/estimated/PERIOD.tsv`, its edits, whose
costs were fitted to books, take the place of the written ones.
"""

import functools
import os
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from histnorm.languages.facts import FOLDER
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.levenshtein.counting import least_cost
from histnorm.normalisers.levenshtein.edits import Edit, Profile
from histnorm.normalisers.variety import AS_MODERN, AS_TRAINED
from histnorm.strings.symbols import END, START
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.folding import compose, list_key

GENERIC = "generic"

_NOTHING, _ARROW = "∅", "→"
_MARKS = {"^": START, "$": END}
_SETTINGS = "token_penalty", "prior_strength", "caution"
_ROWS = f"a row is old⇥new⇥cost with tabs between, old {_ARROW} new, or include, keep or a setting"


class Period(NamedTuple):
    """All that a profile's file says."""

    profile: Profile
    words: dict[str, tuple[str, ...]]
    """The written list: an old spelling's readings, the likeliest first."""
    caution: float = 1.0
    """How much more a wrong change costs than a missed one, which costs 1."""
    is_estimated: bool = False


def periods(lang: str | None) -> list[str]:
    """The periods that a document of the language chooses from, the earliest first."""
    return sorted(path.stem for path in FOLDER.glob(f"{lang}/*.tsv")) or [GENERIC]


def is_file(period: str | None) -> bool:
    """Whether the setting `period` names a user's own profile."""
    return period is not None and (period.lower().endswith((".tsv", ".txt")) or "/" in period)


def check_period(period: str, known: Iterable[str]) -> str:
    if period not in (names := dict.fromkeys([*known, GENERIC, AS_MODERN])) and not is_file(period):
        raise HistnormError(
            f"unknown period {period!r}; choose from {', '.join(names)}, or give a .tsv file"
        )
    return period


def any_period(name: str, value: object) -> str | None:
    """The check of the setting `period`, which does not know the language."""
    if value is None:
        return None
    period = checks.string(name, os.fspath(value) if isinstance(value, Path) else value)
    known = sorted(path.stem for path in FOLDER.glob("*/*.tsv"))
    return period if period == AS_TRAINED else check_period(period, known)


def period_of(lang: str | None, period: str | None) -> str | None:
    """The setting `period`, checked against the language if that is a built-in one."""
    if isinstance(period, str) and period != AS_TRAINED and (code := builtin_code(lang)):
        check_period(period, periods(code))
    return period


class OwnProfiles:
    """The text of a user's profile by its path. It is read once, and a saved model keeps it."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self._texts = texts or {}

    def texts(self, period: str | None) -> dict[str, str]:
        """That of the setting `period`, if it names a file."""
        if not (period and is_file(period)):
            return {}
        if period not in self._texts:
            self._texts = {period: Source(period, utf8_only=True).text()}
        return self._texts


def load(lang: str | None, period: str) -> Period:
    """A built-in profile, or a user's file."""
    if is_file(period):
        return parse(period, Source(period, utf8_only=True).text())
    return _built_in(GENERIC if period == GENERIC else f"{lang}/{period}", estimated=True)


def load_profile(lang: str | None, period: str) -> Profile:
    """A period's edits."""
    return load(lang, period).profile


def written(lang: str, period: str) -> Period:
    """A built-in profile with the edits and costs that were written, not estimated."""
    return _built_in(f"{lang}/{period}", estimated=False)


def estimated_path(name: str) -> Path:
    path = FOLDER / f"{name}.tsv"
    return path.parent / "estimated" / path.name


def rows(edits: Iterable[Edit]) -> list[str]:
    """Edits in the form that `parse` reads."""
    marks = str.maketrans({mark: sign for sign, mark in _MARKS.items()})
    return [
        f"{old or _NOTHING}\t{new or _NOTHING}\t{cost:.1f}"
        + (f"\t{left}_{right}".translate(marks) if left or right else "")
        for old, new, cost, left, right in sorted(edits, key=lambda edit: edit._replace(cost=0))
    ]


def parse(file: str, text: str, estimated: bool = True) -> Period:
    """Later rows replace earlier ones. `estimated` is for the profiles that it includes."""
    edits: dict[Edit, Edit] = {}
    words: dict[str, tuple[str, ...]] = {}
    keep, settings = list[str](), dict[str, float]()
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        try:
            match _cells(line):
                case [""]:
                    pass
                case [entry] if entry.count(_ARROW) == 1:
                    old, *forms = map(_key, entry.replace(_ARROW, "|", 1).split("|"))
                    words[old] = tuple(forms)
                case [setting, value] if setting in _SETTINGS:
                    settings[setting] = _number(value, 0)
                case ["keep", listed]:
                    keep += (kept := list(map(_key, listed.split())))
                    words = {old: forms for old, forms in words.items() if old not in kept}
                case ["include", name]:
                    other = _built_in(name, estimated)
                    edits |= {edit._replace(cost=0): edit for edit in other.profile.edits}
                    words |= other.words
                    keep += other.profile.keep
                case [olds, news, cost, *context] if olds and news and len(context) < 2:
                    found = _edits(olds, news, _number(cost), *context)
                    edits |= {edit._replace(cost=0): edit for edit in found}
                case _:
                    raise ValueError(_ROWS)
        except ValueError as error:
            raise HistnormError(f"{file}:{number}: {error}") from None
    if not (edits or words or settings):
        raise HistnormError(f"{file}: this profile is empty")
    caution = settings.pop("caution", Period._field_defaults["caution"])
    return Period(Profile(list(edits.values()), keep=keep)._replace(**settings), words, caution)  # type: ignore[arg-type]


@functools.cache
def _built_in(name: str, estimated: bool) -> Period:
    lang, _, period = name.rpartition("/")
    if name != GENERIC and not (lang.isalpha() and period.isdigit() and period in periods(lang)):
        raise ValueError(f"there is no built-in profile {name!r}; one is written like en/1600")
    found = parse(name, (FOLDER / f"{name}.tsv").read_text("utf-8"), estimated)
    if not (estimated and (path := estimated_path(name)).is_file()):
        return found
    fitted = parse(name, path.read_text("utf-8")).profile
    profile = found.profile._replace(edits=fitted.edits, prior_strength=fitted.prior_strength)
    return found._replace(profile=profile, is_estimated=True)


def _cells(line: str) -> list[str]:
    """Without the comment, and without the quotes and the empty cells that a spreadsheet adds."""
    row = line.replace('"', "").partition("#")[0].strip()
    return [cell.strip() for cell in row.split("\t")]


def _edits(olds: str, news: str, cost: float, context: str = "_") -> Iterator[Edit]:
    if context.count("_") != 1:
        raise ValueError(f"a context is written left_right, not {context!r}")
    sides = [[text.replace(_NOTHING, "") for text in cell.lower().split()] for cell in (olds, news)]
    letters = [[_MARKS.get(sign, sign) for sign in side] or [""] for side in context.split("_")]
    for old, new, left, right in product(*sides, *letters):
        if old != new:
            yield Edit(old, new, max(cost, least_cost(old)), left, right)


def _key(word: str) -> str:
    if not word.strip():
        raise ValueError(f"a word is missing beside {_ARROW} or |")
    return list_key(compose(word.strip()))


def _number(cell: str, least: float = float("-inf")) -> float:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not (isfinite(value) and value >= least):
        raise ValueError(f"{cell!r} is not a number" + " of 0 or more" * isfinite(value))
    return value
