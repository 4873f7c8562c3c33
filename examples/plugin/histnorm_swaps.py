"""A normaliser that swaps one letter, if that makes a commoner word."""

from itertools import pairwise

from histnorm import Candidate, HistnormError, Normaliser
from histnorm.toolkit import align, builtin_code, fold, frequencies, word_pairs


class SwapNormaliser(Normaliser):
    method = "swaps"

    def __init__(self, lang=None, **shared):
        super().__init__(lang, **shared)
        if not (code := builtin_code(lang)):
            raise HistnormError("swaps needs --lang, and a language that has a word list")
        self.often = frequencies(code)
        self.swaps = [("f", "v"), ("q", "k"), ("w", "v")]

    def candidates(self, words, variety):
        for word in map(fold, words):
            forms = {word, *(word.replace(old, new, 1) for old, new in self.swaps)}
            known = sorted(forms & self.often.keys(), key=lambda form: (-self.often[form], form))
            total = sum(self.often[form] for form in known)
            yield [Candidate(form, self.often[form] / total) for form in known]

    def fit(self, pairs):
        pairs = word_pairs(pairs).map(fold)
        alignment = align(pairs.originals, pairs.moderns)
        olds, news = "".join(alignment.old.strings()), "".join(alignment.new.strings())
        became = (news[start:end] for start, end in pairwise(alignment.cuts()))
        self.swaps = sorted({(old, new) for old, new in zip(olds, became) if old != new})
        return self

    def state(self):
        return {"swaps": self.swaps}

    def restore(self, state):
        self.swaps = state["swaps"]
