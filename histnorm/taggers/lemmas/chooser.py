"""A token's lemma: that of whichever of its modern forms is likeliest to have the right one."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.support.memo import Memo
from histnorm.taggers.lemmas.analyser import analyse
from histnorm.taggers.lemmas.dictionary import LemmaDictionary, LetterCase
from histnorm.taggers.lemmas.hosts import Hosts
from histnorm.taggers.lemmas.treebank import Treebank
from histnorm.text.batch import Batch, Reading
from histnorm.text.case import capitalise
from histnorm.text.folding import compose, list_key, plain
from histnorm.text.guards import is_guarded

# The weight of a lemma that no dictionary has, against that of one of a less likely form.
# Lower finds the lemmas of more words that the normaliser left alone, and more wrong ones.
_UNKNOWN = 0.15

Query = tuple[str, bool, str]
"""A form, whether it has a capital that its position explains, and its tag or nothing."""


class Choice(NamedTuple):
    lemma: str
    weight: float
    """How well the form is explained by the lemmas that it may have, with this tag."""


class Chooser:
    def __init__(
        self, dictionary: LemmaDictionary, facts: LanguageFacts, treebank: Treebank | None
    ) -> None:
        self._dictionary, self._facts, self._treebank = dictionary, facts, treebank
        self._hosts = Hosts(dictionary, facts)
        self._choices = Memo(self._choose)

    def __call__(self, batch: Batch) -> list[str]:
        """Tokens that share their reading, their tag and their position's kind are chosen once."""
        tags = Batch(batch.tags if batch.tags and self._treebank else [""])
        kinds = 2 * tags.type_ids.astype(int) + (batch.openers & batch.capitalised)
        readings, examples, cases = batch.distinct_readings(kinds)
        own = kinds[examples]
        contexts = (own % 2 > 0).tolist(), list(map(tags.types.__getitem__, (own // 2).tolist()))
        choices = self._choices(list(zip([reading[0][0] for reading in readings], *contexts)))
        doubtful = [
            at
            for at, (reading, (_, weight)) in enumerate(zip(readings, choices))
            if len(reading) > 1 and reading[0][1] * weight < reading[1][1]
        ]
        opens, tag = contexts
        others = iter(
            self._choices([(f, opens[at], tag[at]) for at in doubtful for f, _ in readings[at]])
        )
        for at in doubtful:
            choices[at] = _best(readings[at], list(islice(others, len(readings[at]))))
        lemmas: list[str] = np.array([lemma for lemma, _ in choices], object)[cases].tolist()
        return lemmas

    def _choose(self, queries: list[Query]) -> list[Choice]:
        """A numeral or a mark is its own lemma, and a form of several words has one for each."""
        choices, words = [Choice(plain(form), 1.0) for form, _, _ in queries], []
        for at, (form, opens, _) in enumerate(queries):
            if " " in form:
                parts = self._choices([(word, opens, "") for word in form.split()])
                choices[at] = Choice(" ".join(part.lemma for part in parts), 1.0)
            elif not is_guarded(form):
                words.append(at)
        for at, choice in zip(words, self._of_words([queries[at] for at in words])):
            choices[at] = choice
        return choices

    def _of_words(self, queries: list[Query]) -> list[Choice]:
        if not queries:
            return []
        written, opening, tags = zip(*queries)
        forms = list(map(plain, map(compose, written)))
        keys = self._hosts(list(map(list_key, forms)))
        capitals, openers = np.array([form[0].isupper() for form in forms]), np.array(opening)
        analyses, wanted = analyse(self._dictionary, keys, capitals, openers), capitals & ~openers
        if self._treebank:
            analyses = self._treebank.weigh(analyses, keys, tags)
            wanted = np.array([tag in self._treebank.capital_tags for tag in tags])
            wanted &= capitals | self._facts.capitalises_nouns
        owners, lemmas, probabilities, casings = analyses
        order = np.lexsort((-probabilities, owners))
        best = order[owners[order].searchsorted(np.arange(len(keys)))]
        weights = np.bincount(owners, probabilities * np.where(casings, 1, _UNKNOWN))
        chosen = map(lemmas.__getitem__, best.tolist())
        cased = map(_cased, forms, chosen, casings[best].tolist(), wanted.tolist())
        return list(map(Choice, cased, weights.tolist()))


def _best(reading: Reading, choices: Sequence[Choice]) -> Choice:
    scores = [candidate.confidence * choice.weight for candidate, choice in zip(reading, choices)]
    return choices[scores.index(max(scores))]


_LOWER, _UPPER = LetterCase.LOWER.value, LetterCase.UPPER.value


def _cased(form: str, lemma: str, casing: int, wants_capital: bool) -> str:
    """The dictionary's case. Where that leaves a choice, the tag or the token decides."""
    if casing == _LOWER or (casing & _LOWER and not wants_capital):
        return lemma
    if casing == _UPPER or (casing & _UPPER and form.isupper()):
        return lemma.upper()
    if form[1:2].islower() and form[0].isupper() and form.lower() == lemma:
        return form  # `McKay` keeps its inner capital
    if casing or wants_capital or form[0].isupper():
        return "-".join(map(capitalise, lemma.split("-"))) if form.istitle() else capitalise(lemma)
    return lemma
