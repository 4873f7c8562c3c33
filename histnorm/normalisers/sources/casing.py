"""The capitals that the modern side of the training pairs gives to words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple, Self

from histnorm.normalisers.sources.readings import Cased
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import Sequences
from histnorm.text.batch import Candidate
from histnorm.text.case import Shape, capitalise, copy_case, shape
from histnorm.text.pairs import Pairs

# A whole class of words changes its case only on this much evidence.
_LEAST_WORDS = 20
_LEAST_SHARE = 0.7
# A word's case changes only if that was about this many times as common as not.
_CAUTION = 3


class Casing(NamedTuple):
    """Where the modern case is not the original's. Both tables are by the original's `Shape`."""

    words: dict[str, dict[str, str]]
    """Each lower-case form's cased form, which is empty for an exception to its class."""
    classes: dict[str, list[int]]
    """The dictionary's `Listing`s whose unseen words change the case of their first letter."""

    @classmethod
    def learn(cls, pairs: Pairs, dictionary: Lexicon | None) -> Self:
        seen: dict[tuple[Shape, str], Counter[str]] = defaultdict(Counter)
        for (old, new, opens), count in pairs.counts().items():
            if not (opens and pairs.breaks) and shape(old) is not Shape.UPPER:
                copied = new == copy_case(old, new.lower())
                votes = count * (_CAUTION if copied else 1)
                seen[shape(old), new.lower()]["" if copied else new] += votes
        best = {key: forms.most_common(1)[0][0] for key, forms in seen.items()}
        listings = _listings([form for _, form in best], dictionary)
        flips: dict[tuple[Shape, int], list[bool]] = defaultdict(list)
        for (case, form), cased in best.items():
            flips[case, listings[form]].append(bool(cased) and shape(cased) is not case)
        casing = cls({}, {})
        for (case, listing), flipped in flips.items():
            if len(flipped) >= _LEAST_WORDS and fmean(flipped) >= _LEAST_SHARE:
                casing.classes.setdefault(case, []).append(listing)
        for (case, form), cased in best.items():
            if cased or listings[form] in casing.classes.get(case, ()):
                casing.words.setdefault(case, {})[form] = cased
        return casing

    @property
    def changes_case(self) -> bool:
        return bool(self.words or self.classes)

    def apply(
        self, words: Sequence[str], found: list[Sequence[Candidate]], dictionary: Lexicon | None
    ) -> list[Sequence[Candidate]]:
        """Give the words' lower-case candidates the case that was learnt for them."""
        if not self.changes_case:
            return found
        forms = [form for candidates in found for form, _ in candidates] if self.classes else []
        listings = _listings(forms, dictionary)
        affected = set(listings).union(*self.words.values())

        def cased(case: Shape, form: str) -> str:
            if (known := self.words.get(case, {}).get(form)) is not None:
                return Cased(known) if known else form
            if listings.get(form) not in self.classes.get(case, ()):
                return form
            return capitalise(form) if case is Shape.LOWER else Cased(form)

        return [
            candidates
            if affected.isdisjoint(dict(candidates))
            else [Candidate(cased(shape(word), form), share) for form, share in candidates]
            for word, candidates in zip(words, found)
        ]


def _listings(forms: Sequence[str], dictionary: Lexicon | None) -> dict[str, int]:
    if not (dictionary and forms):
        return dict.fromkeys(forms, 0)
    return dict(zip(forms, dictionary.look_up(Sequences.of(forms))[1].tolist()))
