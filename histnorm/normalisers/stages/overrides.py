"""The one place where a form is forced. What a person has said wins over any model."""

from collections.abc import Mapping
from functools import partial
from itertools import compress

import numpy as np

from histnorm.support import checks
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import compose, fold, one_line


class Overrides:
    """A token's given form wins, and then the first of the `tables` that has its word."""

    def __init__(self, *tables: Mapping[str, str]) -> None:
        self._tables = tables
        self._cached_for: tuple[Mapping[str, str], ...] = ()

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        force(batch, readings, self._listed(batch) | batch.given)

    def _listed(self, batch: Batch) -> dict[int, str]:
        if not any(self._tables):
            return {}
        if self._cached_for != self._tables:  # the caller may have added to the exceptions
            self._cached_for = tuple(map(dict, self._tables))
            self._forms = Memo(partial(_forms, self._cached_for))
        by_type = self._forms(batch.types)
        is_listed = np.fromiter(map(bool, by_type), bool, len(by_type))[batch.type_ids]
        types = batch.type_ids[is_listed].tolist()
        return dict(zip(compress(range(len(batch)), is_listed), (by_type[at][0] for at in types)))


def force(batch: Batch, readings: list[Reading], forms: Mapping[int, str]) -> None:
    """A forced form also undoes any join that its token is in."""
    for index in forms:
        for second in index, index + 1:
            if 0 < second < len(batch) and not readings[second][0].form:
                for part in second - 1, second:
                    readings[part] = (Candidate(batch.words[part]),)
    for index, form in forms.items():
        readings[index] = (Candidate(form),)


def listed_form(table: Mapping[str, str], word: str) -> str | None:
    """What a user's table says of a composed word. A lower-case entry covers every case."""
    for key in word, word.title() if word.isupper() else word, word.lower(), fold(word):
        if (form := table.get(key)) is not None:
            return (
                form if key == word else copy_case(word, form.lower() if word.isupper() else form)
            )
    return None


def forms_by_word(name: str, value: object) -> dict[str, str]:
    """The check of a table of forms. Its words are composed, as tokens will be."""
    table = checks.table(checks.string)(name, value)
    return {compose(word): one_line(form) for word, form in table.items()}


def _forms(tables: tuple[Mapping[str, str], ...], tokens: list[str]) -> list[tuple[str, ...]]:
    """Each token's forms in those tables that list it. One that is to stay keeps its own bytes."""
    words = (compose(token.strip()) for token in tokens)
    return [
        tuple(
            token if form == word else form
            for table in tables
            if (form := listed_form(table, word)) is not None
        )
        for token, word in zip(tokens, words)
    ]
