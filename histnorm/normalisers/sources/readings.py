"""From a source's candidates to the readings of tokens: guards, capitals and the cache."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from numbers import Real
from operator import itemgetter
from typing import Any

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.sources import CandidateSource
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.text.batch import Candidate, Reading, candidate
from histnorm.text.case import copy_case
from histnorm.text.folding import bare, compose, plain
from histnorm.text.guards import is_guarded


class Cased(str):
    """A candidate's form that keeps its own case even though it is all lower case."""

    __slots__ = ()


class WordReader:
    """Asks a source once for each word. A guarded token reaches it only if the model `knows` it."""

    def __init__(self, source: CandidateSource, knows: Callable[[str], bool], name: str) -> None:
        self._source, self._knows, self._name = source, knows, name
        self._memo = Memo(self._read)

    def __call__(self, tokens: Sequence[str]) -> list[Reading]:
        return self._memo(tokens)

    def _read(self, tokens: list[str]) -> list[Reading]:
        words = [compose(token.strip()) for token in tokens]
        asked = [word for word in dict.fromkeys(words) if not is_guarded(word) or self._knows(word)]
        found = dict(zip(asked, self._ask(asked))) if asked else {}
        return [restore_case(token, word, found.get(word)) for token, word in zip(tokens, words)]

    def _ask(self, words: list[str]) -> list[Sequence[Candidate]]:
        name = f"the candidates from {self._name}"
        answers = list(checks.items(name, self._source(words), "one list for each word"))
        if len(answers) != len(words):
            raise HistnormError(f"{name} are for {len(answers)} words, not for {len(words)}")
        return answers if _are_candidates(answers) else [_converted(name, each) for each in answers]


def letter_shapes(
    words: Sequence[str], facts: LanguageFacts | None = None
) -> list[list[Candidate]]:
    """The source that changes only letters such as `ſ`, and those that a language has abolished."""
    lowered = [word.lower() for word in words]
    spelt = facts.without_abolished(lowered) if facts else lowered
    return [
        [candidate((plain(word if new == old else new), 1.0))]
        for word, old, new in zip(words, lowered, spelt)
    ]


def restore_case(token: str, word: str, candidates: Sequence[Candidate] | None) -> Reading:
    """Give candidates the word's case, and let an unchanged form keep the token's own bytes."""
    if not candidates:
        return (Candidate(token),)
    if token == word and word.islower() and all(type(form) is str for form, _ in candidates):
        return tuple(candidates)
    unchanged = token if token == word else bare(token.strip())
    merged: dict[str, float] = {}
    for form, confidence in candidates:
        if form.islower() and not isinstance(form, Cased):
            form = copy_case(word, form)
        form = token if form == unchanged else str(form)
        merged[form] = merged.get(form, 0.0) + confidence
    return tuple(map(candidate, merged.items()))


def _are_candidates(answers: list[Any]) -> bool:
    """A quick test, which the answers of the built-in sources pass."""
    if not set(map(type, answers)) <= {list, tuple}:
        return False
    flat = list(chain.from_iterable(answers))
    return (
        set(map(type, flat)) <= {Candidate}
        and set(map(type, map(itemgetter(0), flat))) <= {str, Cased}
        and set(map(type, map(itemgetter(1), flat))) <= {float}
    )


def _converted(name: str, answer: Iterable[Any] | None) -> list[Candidate]:
    """A plugin's answer for one word, which may have plain tuples and NumPy's scalars."""
    expected, candidates = "lists of Candidate(form, confidence)", []
    for each in checks.items(name, () if answer is None else answer, expected):
        match each:
            case (str(form), Real() as confidence):
                candidates.append(Candidate(form, float(confidence)))
            case _:
                raise checks.refusal(name, expected, answer)
    return candidates
