"""What each word became in the training pairs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from histnorm.text.folding import fold
from histnorm.text.pairs import Pairs

Counts = Mapping[str, float]

# The weight of what a word became in another case or letter shape: below one sighting of its own.
_RELATED = 0.9
# A text is modern if it has under this share of the old spellings that its words lead one to
# expect, and at least `_EVIDENCE` were expected. Higher would miss texts from just before a reform.
_MODERN_SHARE = 0.03
_EVIDENCE = 8


class Memory:
    """Counts of lower-case modern forms, by the composed original in its own case."""

    def __init__(self, forms: dict[str, dict[str, float]]) -> None:
        self.forms = forms

    @classmethod
    def of(cls, pairs: Pairs) -> Self:
        forms: dict[str, dict[str, float]] = defaultdict(dict)
        for (old, new, opens), count in pairs.counts().items():
            new = new.lower()
            for key in dict.fromkeys([old, old.lower() if opens else old]):
                forms[key][new] = forms[key].get(new, 0) + count
        return cls(dict(forms))

    def __contains__(self, word: str) -> bool:
        return fold(word) in self._folded

    def recall(self, word: str) -> Counts:
        """The word's forms. Those of its other cases and letter shapes only break ties."""
        related = self._folded.get(fold(word))
        own = self.forms.get(word) or self.forms.get(word.lower())
        if not (related and own) or own is related:
            return related or {}
        scale = _RELATED / sum(related.values())
        return {form: own.get(form, 0) + scale * count for form, count in related.items()}

    def abbreviations(self) -> list[str]:
        """The words that had a full stop of their own more often than not."""
        totals = {word: sum(forms.values()) for word, forms in self._folded.items()}
        dotted = {word for word in self.forms if word[-1] == "." and word[0].isalpha()}
        return [word for word in dotted if totals[fold(word)] > totals.get(fold(word[:-1]), 0)]

    def finds_modern(self, sample: Sequence[str]) -> bool:
        """Whether a text plainly lacks the old spellings that the pairs had for its words."""
        expected = observed = 0.0
        for word in map(fold, sample):
            if word in self._respelling_rates:
                expected += self._respelling_rates[word]
            elif word in self._folded:
                observed += 1
        return expected >= _EVIDENCE and observed < _MODERN_SHARE * (expected + observed)

    @cached_property
    def _folded(self) -> dict[str, dict[str, float]]:
        folded: dict[str, dict[str, float]] = {}
        for word, forms in self.forms.items():
            if (known := folded.setdefault(fold(word), forms)) is not forms:
                folded[fold(word)] = {f: known.get(f, 0) + forms.get(f, 0) for f in known | forms}
        return folded

    @cached_property
    def _respelling_rates(self) -> dict[str, float]:
        """For each modern form, how often it was spelt otherwise."""
        totals: dict[str, float] = defaultdict(float)
        for forms in self._folded.values():
            for form, count in forms.items():
                totals[form] += count
        kept = {form: self._folded.get(form, {}).get(form, 0) for form in totals}
        return {form: (total - kept[form]) / (total + 1) for form, total in totals.items()}
