"""The likely tags of modern words that the treebank lacks, guessed from how they inflect."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from os.path import commonprefix

import numpy as np

from histnorm.toolkit import Tagged, fold, frequencies, lemmas
from histnorm_neural.spelling import skeleton

LikelyTags = dict[str, int]
"""For a word, or `ALIKE` and a skeleton: `tags * likeliest tag + next likeliest tag`."""

ALIKE = "\t"

# How many of the commonest words are listed. More covers rarer ones, and makes a larger model.
_WORDS = 120_000
# A second tag is listed if it has this share of the first one's probability.
_RIVAL_SHARE = 0.25
# Frequent words belong to closed classes, which say little about the words that are missing.
_MOST_COUNT = 20
_LEAST_WORDS_A_TAG = 3
_LONGEST_ENDING = 4


def build_dictionary(lang: str | None, tagged: Tagged, tagset: Sequence[str]) -> LikelyTags:
    """Learn from the treebank which tags go with which paradigms, and apply that to a word list."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    if lang is None:
        return {}
    frequency, paradigms = frequencies(lang), _Paradigms(lemmas(lang))
    counts = Counter(zip(map(fold, tagged.words), tagged.tags))
    examples = [pair for pair, n in counts.items() if n <= _MOST_COUNT and pair[0] in paradigms]
    variety = Counter(tag for _, tag in examples)
    examples = [pair for pair in examples if variety[pair[1]] >= _LEAST_WORDS_A_TAG]
    if len({tag for _, tag in examples}) < 2:
        return {}
    forms = (form for form in paradigms.forms if form.casefold() in frequency)
    words = sorted(forms, key=lambda form: -frequency[form.casefold()])[:_WORDS]
    vectoriser = DictVectorizer(dtype=np.float32)
    guesser = LogisticRegression(C=0.5, max_iter=300).fit(
        vectoriser.fit_transform(paradigms.describe(word) for word, _ in examples),
        [tagset.index(tag) for _, tag in examples],
    )
    odds = guesser.predict_proba(vectoriser.transform(map(paradigms.describe, words)))

    skeletons, owners = np.unique([ALIKE + skeleton(word) for word in words], return_inverse=True)
    shared = np.zeros((len(skeletons), odds.shape[1]), np.float32)
    np.add.at(
        shared, owners, odds * np.array([[frequency[word.casefold()]] for word in words], "f")
    )
    first, second = guesser.classes_[np.hstack([_two_best(odds), _two_best(shared)])]
    return dict(zip(words + skeletons.tolist(), (first * len(tagset) + second).tolist()))


def _two_best(odds: np.ndarray) -> np.ndarray:
    """Each row's likeliest column, and its rival or else the same again. It alters `odds`."""
    first = odds.argmax(1)
    odds[np.arange(len(odds)), first] *= _RIVAL_SHARE
    return np.stack([first, odds.argmax(1)])


class _Paradigms:
    """Each lower-case form with its cased forms, and each lemma with its forms."""

    def __init__(self, lemma_of: Mapping[str, str]) -> None:
        self.forms: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._members: dict[str, list[str]] = defaultdict(list)
        self._endings: dict[str, list[str]] = {}
        for form, lemma in lemma_of.items():
            self.forms[form.lower()].append((form, lemma))
            self._members[lemma].append(form)

    def __contains__(self, word: str) -> bool:
        return word in self.forms

    def describe(self, word: str) -> dict[str, int]:
        return dict.fromkeys(self._features(word), 1)

    def _features(self, word: str) -> Iterator[str]:
        for form, lemma in self.forms[word]:
            case = f"{form[0].isupper():d}{lemma[0].isupper():d}"
            if lemma not in self._endings:
                others = islice(self._members[lemma], 60)
                self._endings[lemma] = sorted({_ending(other, lemma) for other in others})
            own = _ending(form, lemma)
            yield from (case, f"{case} is {own}", f"{case} is {own} of {lemma[-2:]}")
            yield from (f"{case} ends {word[-size:]}" for size in (1, 2, 3))
            yield f"{case} has {min(len(self._endings[lemma]), 8)} forms"
            for ending in self._endings[lemma]:
                yield f"{case} has {ending}"
                yield f"{own} beside {ending}"


def _ending(form: str, lemma: str) -> str:
    """What the form has in place of the lemma's end: `ade/a` for `talade`."""
    form, lemma = form.lower(), lemma.lower()
    stem = len(commonprefix([form, lemma]))  # noqa: RUF071
    if max(len(form), len(lemma)) - stem > _LONGEST_ENDING:
        return f"{form[:2] if not stem else ''}~{form[-2:]}"
    return f"{form[stem:]}/{lemma[stem:]}"
