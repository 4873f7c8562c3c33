"""The normalisers of a comparison: making them, training them and timing them."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

from histnorm.evaluation.materials import Batches
from histnorm.languages.word_lists import builtin_code
from histnorm.models import registry
from histnorm.models.base import parameters
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.variety import Variety
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Batch, Candidate
from histnorm.text.folding import compose
from histnorm.text.pairs import Pairs
from histnorm.text.raw import raw_sentences

NONE = "none"
LEXICON = "lexicon"
# Pairs, sentences or words of an untimed first run, in which code is compiled and lexicons load.
_WARM_UP = 100


class Unchanged(Normaliser):
    """The baseline."""

    method = NONE

    def candidates(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        return [()] * len(words)


@dataclass
class TrainingData:
    """The settings and the data of a comparison. Each backend takes what it has parameters for."""

    settings: Mapping[str, object]
    pairs: Pairs
    raw: Batches
    known: Batches
    modern: Batches

    @property
    def targets(self) -> Batches:
        """The text whose words a regulariser aims at."""
        moderns = Batch(self.pairs.moderns, self.pairs.breaks)
        return self.known or [moderns] * bool(moderns)

    def fit(self, normaliser: Any, limit: int | None = None) -> float:
        """Fit on the first `limit` pairs or sentences. Returns the CPU seconds that it took."""
        texts = {"known": self.targets, "modern": self.modern}
        more = {name: _sentences(text)[:limit] for name, text in texts.items() if text}
        if normaliser.learns_from == "text":
            data: Any = self._raw_sentences[:limit]
        else:
            data = self.pairs if limit is None else self.pairs[:limit]
        start = time.process_time()
        normaliser.fit(data, **_accepted(normaliser.fit, more))
        return time.process_time() - start

    @cached_property
    def _raw_sentences(self) -> list[list[str]]:
        return _sentences(self.raw)


@dataclass
class System:
    """A normaliser under comparison, with the CPU time that it has used."""

    normaliser: Normaliser
    backend: Callable[..., Normaliser] | None = None
    """Makes another like it, with any settings replaced. None unless it is trained here."""
    training_seconds: list[float] = field(default_factory=list)
    seconds: float = 0.0
    tokens: int = 0
    built_in: set[str] = field(default_factory=set)
    """The built-in knowledge that its answers have drawn on."""

    @classmethod
    def of(cls, name: str, training: TrainingData) -> "System":
        """`METHOD`, `METHOD:paper` or `METHOD:untrained`, not yet trained."""
        method, _, variant = name.partition(":")
        backend: Any = Unchanged if method == NONE else registry.find("normaliser", method)
        settings = _accepted(backend, training.settings)
        if variant == "paper" and "paper" in parameters(backend):
            settings["paper"] = True
        elif variant not in ("", "untrained"):
            raise HistnormError(f"{method} has no such variant")
        has_data = training.pairs or backend.learns_from == "text"
        trains = has_data and variant != "untrained" and backend.fit is not Normaliser.fit
        return cls(backend(**settings), partial(backend, **settings) if trains else None)

    def train(self, training: TrainingData) -> None:
        if not self.backend:
            return
        if not self.training_seconds:
            with quietly(), suppress(HistnormError):  # so little data may be refused
                training.fit(self.backend(), _WARM_UP)
        self.normaliser = self.backend()
        with quietly() if self.training_seconds else nullcontext():
            self.training_seconds.append(training.fit(self.normaliser))

    def known(self, words: Iterable[str]) -> list[str]:
        """The distinct words among these that the normaliser has learnt."""
        return [word for word in set(words) if self.normaliser.knows(compose(word))]

    def annotated(self, document: Batches) -> Batches:
        """A copy of the document with this normaliser's readings."""
        batches = list(map(replace, document))
        variety = self.normaliser.variety_of(batches[0])
        unseen = [word[::-1] + word[:2] for word in batches[0].words[:_WARM_UP]]
        self.normaliser.annotate(Batch(unseen), variety)
        start = time.process_time()
        for batch in batches:
            self.normaliser.annotate(batch, variety)
        self.seconds += time.process_time() - start
        self.built_in |= _built_in(self.normaliser, variety)
        self.tokens += sum(map(len, batches))
        return batches


@contextmanager
def quietly() -> Iterator[None]:
    """Hold back the messages of a run that only repeats another on other data."""
    log = logging.getLogger("histnorm")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)


def _built_in(normaliser: Normaliser, variety: Variety) -> set[str]:
    """The profile that a normaliser uses or was built on, or else that it has a lexicon."""
    if not ((code := builtin_code(variety.lang)) and normaliser.lexicons_for(variety.lang)):
        return set()
    period = normaliser.provenance.get("profile") or variety.period
    is_own = period in profiles.periods(code) and period != profiles.GENERIC
    return {f"{code}/{period}" if is_own else LEXICON}


def _sentences(document: Batches) -> list[list[str]]:
    return list(chain.from_iterable(map(raw_sentences, document)))


def _accepted(function: Callable[..., object], offered: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the offered arguments that the function takes."""
    names = parameters(function)
    return {name: value for name, value in offered.items() if name in names and value is not None}
