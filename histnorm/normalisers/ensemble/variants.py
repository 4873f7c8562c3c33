"""The forms that training gave a word's other spellings: `gegeſſen` tells of `gegeſen`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import exp, log

from Levenshtein import distance

from histnorm.normalisers.sources.memory import Memory
from histnorm.text.folding import consonants, fold, linewise, skeleton

# A shorter skeleton keeps its vowels in the key, or it would meet too many others.
_LEAST_LENGTH = 4
# The commonest spellings that a key keeps, and the forms that a word gets. More is slower.
_MOST_SPELLINGS, _MOST_FORMS = 12, 4
# What an edit between two skeletons costs, on top of the edit between the words.
_SKELETON_EDIT = 2
_ELISION = re.compile(r"(\w{1,2}['’]|)(.*)", re.DOTALL)


class Variants:
    """A nearest-neighbour search among the training words that have the same consonants."""

    def __init__(self, memory: Memory) -> None:
        self._forms = memory.folded
        self._spellings: dict[str, list[tuple[str, str]]] = defaultdict(list)
        words = sorted(self._forms, key=lambda word: -sum(self._forms[word].values()))
        for word, bones, key in zip(words, *_keys(words)):
            if len(self._spellings[key]) < _MOST_SPELLINGS:
                self._spellings[key].append((word, bones))

    def costs(self, words: Sequence[str]) -> list[dict[str, float]]:
        """An elided word in front stays as it is, since running text has it as a token."""
        elisions, stems = zip(*(_ELISION.findall(fold(word))[0] for word in words))
        return list(map(self._costs, elisions, stems, *_keys(stems)))

    def _costs(self, elision: str, word: str, bones: str, key: str) -> dict[str, float]:
        """−log Σ exp(−distance) · P(form | spelling) · (1 + log count) over the other spellings."""
        weights: dict[str, float] = defaultdict(float)
        for other, other_bones in self._spellings.get(key, ()):
            if other != word or elision:
                total = sum(self._forms[other].values())
                apart = distance(word, other) + _SKELETON_EDIT * distance(bones, other_bones)
                for form, count in self._forms[other].items():
                    weights[form] += exp(-apart) * count / total * (1 + log(total))
        best = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_FORMS]
        return {elision + form: -log(weights[form]) for form in best}


def _keys(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words' skeletons, and the keys under which they meet their variants."""
    skeletons = linewise(skeleton, words)
    return skeletons, [
        each if len(each) < _LEAST_LENGTH else f"-{key}"
        for each, key in zip(skeletons, linewise(consonants, skeletons))
    ]
