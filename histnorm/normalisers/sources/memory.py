"""What each word became in the training pairs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from histnorm.normalisers.sources import CandidateSource
from histnorm.support.arrays import require
from histnorm.support.records import rebuild
from histnorm.text.batch import Candidate
from histnorm.text.folding import fold
from histnorm.text.pairs import Pairs

Counts = Mapping[str, float]

# The weight of what a word became in another case or letter shape: below one count of its own.
_RELATED = 0.9
# A text is modern if it has under this share of the old spellings that its words lead one to
# expect, and at least `_EVIDENCE` were expected. Higher would miss texts from just before a reform.
MODERN_SHARE = 0.03
_EVIDENCE = 8
# The count that is set aside for a form that a word never had. More makes memory less sure.
_UNSEEN_FORM = 0.1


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

    @classmethod
    def restore(cls, saved: object) -> Self:
        forms = rebuild(dict[str, dict[str, float]], saved)
        require(all(word and min(counts.values()) > 0 for word, counts in forms.items()))
        return cls(forms)

    def __contains__(self, word: str) -> bool:
        return fold(word) in self.folded

    def recall(self, word: str) -> Counts:
        """The word's forms. Those of its other cases and letter shapes only break ties."""
        related = self.folded.get(fold(word))
        own = self.forms.get(word) or self.forms.get(word.lower())
        if not (related and own) or own is related:
            return related or {}
        scale = _RELATED / sum(related.values())
        return {form: own.get(form, 0) + scale * count for form, count in related.items()}

    def or_else(self, search: CandidateSource) -> CandidateSource:
        """The source that gives a seen word its forms in training, and searches for the others."""

        def source(words: Sequence[str]) -> list[Sequence[Candidate]]:
            recalled = list(map(self.recall, words))
            searched = iter(search([word for word, counts in zip(words, recalled) if not counts]))
            return [by_count(counts) if counts else next(searched) for counts in recalled]

        return source

    def agrees(self, word: str, form: str) -> bool:
        """Whether the word had this form, and no other more often."""
        counts = self.recall(word)
        return counts.get(form.lower()) == max(counts.values(), default=0)

    def abbreviations(self) -> list[str]:
        """The words that had a full stop of their own more often than not."""
        totals = {word: sum(forms.values()) for word, forms in self.folded.items()}
        dotted = {word for word in self.forms if word[-1] == "." and word[0].isalpha()}
        return [word for word in dotted if totals[fold(word)] > totals.get(fold(word[:-1]), 0)]

    def finds_modern(self, sample: Sequence[str]) -> bool:
        """Whether a text plainly lacks the old spellings that the pairs had for its words."""
        expected = observed = 0.0
        for word in map(fold, sample):
            if word in self._respelling_rates:
                expected += self._respelling_rates[word]
            elif word in self.folded:
                observed += 1
        return expected >= _EVIDENCE and observed < MODERN_SHARE * (expected + observed)

    @cached_property
    def folded(self) -> dict[str, dict[str, float]]:
        """The counts by the folded original."""
        folded: dict[str, dict[str, float]] = {}
        for word, forms in self.forms.items():
            if (known := folded.setdefault(fold(word), forms)) is not forms:
                folded[fold(word)] = {f: known.get(f, 0) + forms.get(f, 0) for f in known | forms}
        return folded

    @cached_property
    def usual_forms(self) -> dict[str, str]:
        """The commonest form of each folded original that has a letter."""
        words = (word for word in self.folded if any(map(str.isalpha, word)))
        return {word: max(self.folded[word], key=self.folded[word].__getitem__) for word in words}

    @cached_property
    def _respelling_rates(self) -> dict[str, float]:
        """For each modern form, how often it was spelt otherwise."""
        totals: dict[str, float] = defaultdict(float)
        for forms in self.folded.values():
            for form, count in forms.items():
                totals[form] += count
        kept = {form: self.folded.get(form, {}).get(form, 0) for form in totals}
        return {form: (total - kept[form]) / (total + 1) for form, total in totals.items()}


def by_count(counts: Counts) -> list[Candidate]:
    total = sum(counts.values()) + _UNSEEN_FORM
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    return [Candidate(form, count / total) for form, count in ranked]
