"""Modernising the old inflections that a language's data lists, such as Swedish verb plurals."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Candidate
from histnorm.text.case import copy_case
from histnorm.text.folding import fold


class Inflections:
    def __init__(self, data: Mapping[str, str]) -> None:
        self._forms = {stem + data["ending"]: stem for stem in data["regular"].split()}
        self._forms.update(pair.partition(":")[::2] for pair in data["irregular"].split())
        prefix, stem = "|".join(data["prefixes"].split()), "|".join(self._forms)
        self._pattern = re.compile(f"((?:{prefix}){{0,2}})({stem})((?:{data['suffix']})?)")
        self._ambiguous = frozenset(data["ambiguous"].split())

    @staticmethod
    @functools.cache
    def of(lang: str | None) -> "Inflections":
        if not (data := facts_of(builtin_code(lang)).inflections):
            raise HistnormError("--inflections knows only Swedish")
        return Inflections(data)

    def modernise(
        self, words: Sequence[str], found: Iterable[Sequence[Candidate]], dictionary: Lexicon
    ) -> Iterator[Sequence[Candidate]]:
        """The words' candidates in today's inflection, except for names."""
        listings = dictionary.look_up(Sequences.of(list(map(fold, words))))[1]
        for word, listing, candidates in zip(words, listings, found):
            if word[0].isupper() and listing & Listing.CAPITALISED.value:
                yield candidates
            else:
                yield [Candidate(self._modern(form), share) for form, share in candidates]

    def _modern(self, form: str) -> str:
        """`voro` as `var`, and `återfunnos` as `återfanns`. Any other form stays."""
        match = self._pattern.fullmatch(form.lower())
        if not match or match[0] in self._ambiguous:
            return form
        prefix, stem, suffix = match.groups()
        return copy_case(form, prefix + self._forms[stem] + suffix)
