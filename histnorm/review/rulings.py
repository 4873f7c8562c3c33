"""From an editor's decisions to the forms that they give a document's tokens."""

import logging
import os
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np

from histnorm.formats.decisions import Decision
from histnorm.normalisers.stages.overrides import listed_form
from histnorm.support.files import PathLike
from histnorm.text.batch import Batch
from histnorm.text.folding import compose, fold_token

log = logging.getLogger(__name__)

Placed = Sequence[tuple[int, Decision]]
"""Decisions on single occurrences, each after its token, in the order in which they were made."""


@dataclass
class Rulings:
    """The standing `decisions` of a file in this `folder`."""

    decisions: Sequence[Decision] = ()
    folder: Path = Path()

    def name_of(self, source: PathLike) -> str:
        """What a decision calls this source."""
        path = Path(source).resolve()
        is_reachable = path.drive == self.folder.drive
        return Path(os.path.relpath(path, self.folder) if is_reachable else path).as_posix()

    def singles_in(self, source: PathLike) -> list[Decision]:
        """The decisions on single occurrences in a source."""
        name = self.name_of(source)
        return [each for each in self.decisions if not each.everywhere and each.file == name]

    def forms(self, batch: Batch, placed: Placed, fixed: Container[int]) -> dict[int, str]:
        """A decision on an occurrence wins, then the file's own form, then a decision for all.

        The `fixed` tokens take no decision. They are among those that have the file's own form.
        """
        forms: dict[int, str] = {}
        for token, decision in placed:
            own = _shared_out(token, decision.form, bool(decision.joined))
            if not any(at in fixed for at in own):
                for second in token, max(own) + 1:
                    if forms.get(second) == "":  # an earlier join gives way
                        del forms[second - 1], forms[second]
                forms |= own
        if not self._everywhere:
            return forms
        is_named = batch.where(lambda word: fold_token(word.strip()) in self._first_words)
        breaks = {*batch.breaks, len(batch)}
        for size, table in self._everywhere.items():
            form_of = cache(partial(_listed, table))
            for token in np.flatnonzero(is_named).tolist():
                if size == 2 and token + 1 in breaks:
                    continue
                if form := form_of(*batch.words[token : token + size]):
                    own = _shared_out(token, form, size == 2)
                    if forms.keys().isdisjoint(own) and batch.given.keys().isdisjoint(own):
                        forms |= own
        return forms

    @cached_property
    def _everywhere(self) -> Mapping[int, dict[str, str]]:
        """The forms for all occurrences, by the number of tokens. Joins come first."""
        tables: dict[int, dict[str, str]] = {2: {}, 1: {}}
        for each in self.decisions:
            if each.everywhere:
                table, original = tables[1 + bool(each.joined)], compose(each.original.strip())
                for covered in [key for key in table if key.lower() == original]:
                    del table[covered]  # a later decision in lower case is for every case
                table[original] = each.form
        return {size: table for size, table in tables.items() if table}

    @cached_property
    def _first_words(self) -> set[str]:
        return {fold_token(each.word.strip()) for each in self.decisions if each.everywhere}


def unjoined(batch: Batch, decided: Container[int]) -> dict[int, str]:
    """The file's own forms, without those joins of its that a decision breaks."""
    broken = (
        at for at, form in batch.given.items() if not form and (at in decided or at - 1 in decided)
    )
    return batch.given | {token: batch.words[token] for at in broken for token in (at - 1, at)}


def describe(decision: Decision) -> str:
    """Where a decision was made, and what it was."""
    place = ", ".join(filter(None, [decision.file, decision.place]))
    before, after = " ".join(decision.before.split()[-4:]), " ".join(decision.after.split()[:4])
    return f"{place}: {before} [{decision.original} → {decision.form}] {after}".strip()


def report_lost(decisions: Iterable[Decision]) -> None:
    for decision in decisions:
        log.warning("not applied, since its word was not found or is fixed: %s", describe(decision))


def _listed(table: Mapping[str, str], *words: str) -> str | None:
    return listed_form(table, " ".join(compose(word.strip()) for word in words))


def _shared_out(token: int, form: str, is_pair: bool) -> dict[int, str]:
    """Two tokens get a word each if their form has two. Otherwise they are joined."""
    words = form.split(" ")
    return dict(
        enumerate([form] if not is_pair else words if len(words) == 2 else [form, ""], token)
    )
