"""Modernising the old inflections that a language's data lists, such as Swedish verb plurals."""

import re
from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import fold_token


class Inflections:
    """Puts all candidates in today's inflection, except those of names."""

    def __init__(self, data: Mapping[str, str], dictionary: Lexicon) -> None:
        self._forms = {stem + data["ending"]: stem for stem in data["regular"].split()}
        self._forms.update(pair.partition(":")[::2] for pair in data["irregular"].split())
        prefix, stem = "|".join(data["prefixes"].split()), "|".join(self._forms)
        self._pattern = re.compile(f"((?:{prefix}){{0,2}})({stem})((?:{data['suffix']})?)")
        self._ambiguous, self._dictionary = frozenset(data["ambiguous"].split()), dictionary
        self._moderns = Memo(lambda forms: map(self._modern, forms))

    @classmethod
    def of(cls, facts: LanguageFacts, lexicons: Sequence[Lexicon]) -> Self | None:
        return cls(facts.inflections, lexicons[0]) if facts.inflections and lexicons else None

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        forms = [reading[0].form for reading in readings]
        old = np.flatnonzero(list(map(str.__ne__, forms, self._moderns(forms))))
        words = Sequences.of([fold_token(batch.words[index]) for index in old.tolist()])
        is_listed_name = self._dictionary.look_up(words)[1] & Listing.CAPITALISED.value > 0
        for index in old[~(is_listed_name & batch.capitalised[old])].tolist():
            readings[index] = tuple(Candidate(self._modern(f), p) for f, p in readings[index])

    def _modern(self, form: str) -> str:
        """`voro` as `var`, and `återfunnos` as `återfanns`. Any other form stays."""
        match = self._pattern.fullmatch(form.lower())
        if not match or match[0] in self._ambiguous:
            return form
        prefix, stem, suffix = match.groups()
        return copy_case(form, prefix + self._forms[stem] + suffix)
