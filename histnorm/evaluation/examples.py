"""The commonest errors or disagreements, each shown where it first occurs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from histnorm.evaluation.words import equal

# Tokens on each side of the word.
_CONTEXT = 5


@dataclass(frozen=True)
class Difference:
    word: str
    answers: dict[str, str]
    """The form or tag that each side gave the word."""
    count: int
    before: str
    after: str


def differences(
    words: Sequence[str], answers: Mapping[str, Sequence[str]], most: int = 20
) -> list[Difference]:
    """Where two or more columns of answers most often differ."""
    first, *others = columns = list(answers.values())
    agreed = np.logical_and.reduce([equal(first, other) for other in others])
    places = np.flatnonzero(~agreed).tolist()
    cases = list(zip(*(map(column.__getitem__, places) for column in [words, *columns])))
    firsts, examples = dict(zip(reversed(cases), reversed(places))), []
    for case, count in Counter(cases).most_common(most):
        at = firsts[case]
        before, after = words[max(at - _CONTEXT, 0) : at], words[at + 1 : at + 1 + _CONTEXT]
        given = dict(zip(answers, case[1:]))
        examples.append(Difference(case[0], given, count, " ".join(before), " ".join(after)))
    return examples
