"""The interface of every normaliser, and all that is done once around its three steps."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np

from histnorm.models.base import Model
from histnorm.models.store import State
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import bare, compose, fold
from histnorm.text.guards import is_guarded
from histnorm.text.passage import Passage, passages
from histnorm.text.sampling import even_sample
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.tokens import Token, running_tokens


class Variety(NamedTuple):
    """The language and the period of a document. A word has one reading in each."""

    lang: str | None = None
    period: str | None = None


class Cased(str):
    """A candidate's form that keeps its own case even though it is all lower case."""

    __slots__ = ()


class Normaliser(Model):
    """A backend overrides `candidates`, and if it needs them `adapt`, `choose` and `fit`.

    `exceptions` maps words to the forms they must get; a lower-case entry covers every case.
    A change that is less sure than `min_confidence` is not made.
    """

    kind = "normaliser"
    learns_from: ClassVar[str] = "pairs"
    """What `fit` takes: `pairs`, or raw `text` as sentences of words."""

    def __init__(
        self,
        lang: str | None = None,
        *,
        exceptions: Mapping[str, str] | None = None,
        min_confidence: float = 0.0,
        **unknown: object,
    ) -> None:
        super().__init__(lang, **unknown)
        self.exceptions = {compose(old): new for old, new in (exceptions or {}).items()}
        self.min_confidence = min_confidence
        self._readings: dict[Variety, Memo[Reading]] = {}
        self._as_words = Memo(_as_words)

    # The steps of a backend

    def fit(self, pairs: Iterable[tuple[str, str]]) -> Self:
        raise HistnormError(f"{self.method} cannot be trained")

    def adapt(self, sample: Sequence[str]) -> Variety:
        """Judge a document from a sample of its words."""
        return Variety(self.lang)

    @abstractmethod
    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        """For each distinct word, its candidates, best first. None leaves the word alone.

        Words come composed, with their case and their `ſ`. A lower-case form gets the word's
        capitals, unless it is `Cased`. A word's candidates must not depend on the other words.
        """

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        """Replace the `readings` of those tokens that the context decides otherwise."""

    def knows(self, word: str) -> bool:
        """Whether the model has learnt this word, which then goes before the guards."""
        return False

    def abbreviations(self) -> Collection[str]:
        """The tokens that the model has seen with a full stop of their own."""
        return ()

    def state(self) -> State:
        return {}

    def restore(self, state: State) -> None:
        pass

    # For callers

    def normalise(self, text: str) -> str:
        """The text in modern spelling. Nothing but the changed words differs."""
        return "".join(passage.normalised() for passage in annotated(text, self))

    def tokens(self, text: str) -> list[Token]:
        """The text's tokens, with their forms, candidates and offsets."""
        return running_tokens(annotated(text, self))

    def normalise_words(self, words: Iterable[str]) -> list[str]:
        """One form for each token of a text that is already tokenised."""
        batch = Batch(list(words))
        self.annotate(batch, self.variety_of(batch))
        return batch.norms

    def variety_of(self, batch: Batch) -> Variety:
        """The variety of the document that begins with this batch."""
        return self.adapt(list(filter(None, self._as_words(even_sample(batch.words)))))

    def annotate(self, batch: Batch, variety: Variety) -> None:
        """Set the batch's readings."""
        by_type = self.read(batch.types, variety)
        readings = list(map(by_type.__getitem__, batch.type_ids.tolist()))
        if readings:
            self.choose(batch, readings, variety)
        if self.min_confidence:
            self._hold_back(batch, readings)
        if self.exceptions:
            self._overrule(batch, readings)
        batch.overrule(readings, batch.given)
        batch.readings = readings

    def read(self, words: Sequence[str], variety: Variety) -> list[Reading]:
        """The readings of words out of context, through the guards and the cache."""
        if variety not in self._readings:
            self._readings[variety] = Memo(partial(self._read, variety))
        return self._readings[variety](words)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        listed = (word for word in self.exceptions if word[-1:] == "." and word[:1].isalpha())
        return Tokeniser([*self.abbreviations(), *listed])

    def settings(self) -> State:
        shared = {"exceptions": self.exceptions, "min_confidence": self.min_confidence}
        return super().settings() | shared

    def forget(self) -> None:
        """Drop what was cached. `fit` calls this, since the answers change."""
        super().forget()
        self._readings.clear()

    # Around every backend

    def _read(self, variety: Variety, tokens: list[str]) -> list[Reading]:
        words = [compose(token.strip()) for token in tokens]
        wanted = [word for word in dict.fromkeys(words) if not is_guarded(word) or self.knows(word)]
        found = dict(zip(wanted, self.candidates(wanted, variety), strict=True)) if wanted else {}
        return [dress(token, word, found.get(word, ())) for token, word in zip(tokens, words)]

    def _hold_back(self, batch: Batch, readings: list[Reading]) -> None:
        for index, reading in enumerate(readings):
            if reading[0].confidence < self.min_confidence:
                readings[index] = prefer(batch.words[index], reading)

    def _overrule(self, batch: Batch, readings: list[Reading]) -> None:
        words = [compose(token.strip()) for token in batch.types]
        forms = [listed_form(self.exceptions, word) for word in words]
        forms = [
            token if form == word else form for token, word, form in zip(batch.types, words, forms)
        ]
        listed = np.array([form is not None for form in forms], bool)[batch.type_ids]
        given = {at: forms[batch.type_ids[at]] or "" for at in np.flatnonzero(listed).tolist()}
        batch.overrule(readings, given)


class Annotator(Protocol):
    """A normaliser, or a pipeline."""

    @property
    def tokeniser(self) -> Tokeniser: ...

    def variety_of(self, batch: Batch) -> Variety: ...

    def annotate(self, batch: Batch, variety: Variety) -> None: ...


def annotated(text: str, annotator: Annotator) -> Iterator[Passage]:
    """The passages of a text, all annotated in the variety of the first."""
    variety = None
    for passage in passages(text, annotator.tokeniser):
        variety = variety or annotator.variety_of(passage.batch)
        annotator.annotate(passage.batch, variety)
        yield passage


def _as_words(tokens: list[str]) -> list[str]:
    return ["" if is_guarded(token) else compose(token) for token in tokens]


def listed_form(table: Mapping[str, str], word: str) -> str | None:
    """What a user's table says of a composed word. A lower-case entry covers every case."""
    for key in word, word.title() if word.isupper() else word, word.lower(), fold(word):
        if (form := table.get(key)) is not None:
            return (
                form if key == word else copy_case(word, form.lower() if word.isupper() else form)
            )
    return None


def dress(token: str, word: str, candidates: Sequence[Candidate]) -> Reading:
    """Give candidates the word's case, and let an unchanged form keep the token's own bytes."""
    if not candidates:
        return (Candidate(token),)
    if token == word and word.islower():
        return tuple(candidates)
    unchanged = token if token == word else bare(token.strip())
    merged: dict[str, float] = {}
    for form, confidence in candidates:
        if form.islower() and not isinstance(form, Cased):
            form = copy_case(word, form)
        form = token if form == unchanged else str(form)
        merged[form] = merged.get(form, 0.0) + confidence
    return tuple(map(Candidate._make, merged.items()))


def prefer(form: str, reading: Reading, confidence: float | None = None) -> Reading:
    """Put `form` first. With a new `confidence`, the other candidates share what is left."""
    others = [candidate for candidate in reading if candidate.form != form]
    if confidence is None:
        return (Candidate(form, dict(reading).get(form, 0.0)), *others)
    scale = (1 - confidence) / (sum(other.confidence for other in others) or 1)
    return (Candidate(form, confidence), *(Candidate(f, p * scale) for f, p in others))
