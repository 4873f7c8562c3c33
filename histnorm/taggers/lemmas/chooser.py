"""A token's lemma: that of whichever of its modern forms is likeliest to have the right one."""

from collections.abc import Sequence
from itertools import islice
from operator import add, itemgetter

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

_LOWER, _UPPER = LetterCase.LOWER.value, LetterCase.UPPER.value
_FIRST = itemgetter(0)
_SEPARATOR, _OPENS = "\0", "^"

Choice = tuple[str, float]
"""A lemma, and how well the form is explained by the lemmas that it may have with its tag."""


class Chooser:
    """A query is a form and then its `_context`, which is mostly empty and so quick to look up."""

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
        named = [_context(opens, tag) for tag in tags.types for opens in (False, True)]
        contexts = list(map(named.__getitem__, kinds[examples].tolist()))
        choices = self._choices(list(map(add, map(_FIRST, map(_FIRST, readings)), contexts)))
        several = np.flatnonzero(np.fromiter(map(len, readings), int, len(readings)) > 1).tolist()
        doubtful = [
            at for at in several if readings[at][0][1] * choices[at][1] < readings[at][1][1]
        ]
        queries = [form + contexts[at] for at in doubtful for form, _ in readings[at]]
        others = iter(self._choices(queries))
        for at in doubtful:
            choices[at] = _best(readings[at], list(islice(others, len(readings[at]))))
        return list(map(list(map(_FIRST, choices)).__getitem__, cases.tolist()))

    def _choose(self, queries: list[str]) -> list[Choice]:
        """A numeral or a mark is its own lemma, and a form of several words has one for each."""
        rows = [query.partition(_SEPARATOR) for query in queries]
        words = [
            at for at, (form, _, _) in enumerate(rows) if " " not in form and not is_guarded(form)
        ]
        found = dict(zip(words, self._of_words([rows[at] for at in words])))
        return [found.get(at) or self._of_other(rows[at][0]) for at in range(len(rows))]

    def _of_other(self, form: str) -> Choice:
        lemmas = map(_FIRST, self._choices(form.split())) if " " in form else [plain(form)]
        return " ".join(lemmas), 1.0

    def _of_words(self, queries: list[tuple[str, str, str]]) -> list[Choice]:
        if not queries:
            return []
        written, _, contexts = zip(*queries)
        opening, tags = [each[:1] == _OPENS for each in contexts], [each[1:] for each in contexts]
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
        return list(zip(cased, weights.tolist()))


def _context(opens: bool, tag: str) -> str:
    """Whether a token has a capital that its position explains, and its tag."""
    return _SEPARATOR + (_OPENS if opens else " ") + tag if opens or tag else ""


def _best(reading: Reading, choices: Sequence[Choice]) -> Choice:
    scores = [confidence * weight for (_, confidence), (_, weight) in zip(reading, choices)]
    return choices[scores.index(max(scores))]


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
