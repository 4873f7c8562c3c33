"""The interface of every normaliser, and the way from a token to its form.

1. `adapt` judges the document, and gives its `Variety`. `passages` may find others within it.
2. `candidates` gives each distinct word its forms. A backend takes them from its candidate sources,
   and `sources.readings.WordReader` adds the guards, the capitals and the cache.
   The result, a tuple of candidates, is called a `Reading`.
3. The stages reweigh each token's reading, in the order that `stages_for` lists. The first is the
   backend's `choose`. The last is `Overrides`, the only place where a form is forced.
4. The token's first candidate is its form.

A new stage is a file in `stages/` and a line in `stages_for`.
"""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import ClassVar, Literal, Protocol, Self

import numpy as np

from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.models.base import Model
from histnorm.models.store import State
from histnorm.normalisers.combination.backoff import Backoff, use_default
from histnorm.normalisers.sources.readings import WordReader
from histnorm.normalisers.stages import Stage
from histnorm.normalisers.stages.abbreviations import Abbreviations
from histnorm.normalisers.stages.capitals import OpeningCapitals
from histnorm.normalisers.stages.foreign import ForeignPassages
from histnorm.normalisers.stages.inflections import Inflections
from histnorm.normalisers.stages.joins import Joins
from histnorm.normalisers.stages.names import Names
from histnorm.normalisers.stages.overrides import Overrides, forms_by_word
from histnorm.normalisers.stages.precedents import Precedents
from histnorm.normalisers.stages.proper_names import ProperNames
from histnorm.normalisers.stages.protection import marked_words
from histnorm.normalisers.stages.signs import attached_signs
from histnorm.normalisers.stages.threshold import Threshold
from histnorm.normalisers.training.knowledge import PairKnowledge
from histnorm.normalisers.variety import Passages, Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support import checks
from histnorm.support.arrays import picked
from histnorm.support.errors import HistnormError
from histnorm.support.memo import Memo
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose
from histnorm.text.guards import is_guarded
from histnorm.text.passage import Passage, passages
from histnorm.text.sampling import even_sample
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.tokens import Token, running_tokens


class Normaliser(Model):
    """A backend overrides `candidates`, and if it needs them `adapt`, `choose` and `fit`.

    `exceptions` maps words to the forms they must get; a lower-case entry covers every case.
    A change that is less sure than `min_confidence` is not made.
    """

    kind = "normaliser"
    learns_from: ClassVar[str] = "pairs"
    """What `fit` takes: `pairs`, or raw `text` as sentences of words."""
    inflections = False
    """Whether old inflections are modernised too. It is a setting of `lev`."""
    setting_checks: ClassVar[Mapping[str, checks.Check]] = {
        "exceptions": forms_by_word,
        "min_confidence": checks.number(0, 1),
    }

    def __init__(
        self,
        lang: str | None = None,
        *,
        exceptions: Mapping[str, str] | None = None,
        min_confidence: float = 0.0,
        **unknown: object,
    ) -> None:
        super().__init__(lang, **unknown)
        self.exceptions = {} if exceptions is None else exceptions
        self.min_confidence = min_confidence
        self.from_pairs = PairKnowledge()
        """What training on pairs has taught of words, case and joins. Empty until then."""

    # From a token to its form

    def annotate(self, batch: Batch, variety: Variety) -> None:
        """Set the readings of a batch, which is from a document of this variety."""
        parts = self.passages(batch, variety) if batch else {variety: np.zeros(0, int)}
        readings = []
        for own, tokens in parts.items():
            readings.append(self._weighed(part := batch.take(tokens), own))
            if builtin_code(own.lang) != builtin_code(variety.lang):
                batch.other_languages |= dict.fromkeys(tokens.tolist(), own.lang)
            batch.other_languages |= {
                tokens.item(at): lang for at, lang in part.other_languages.items()
            }
        if len(readings) > 1:
            together = list(chain.from_iterable(readings))
            order = np.concatenate(list(parts.values())).argsort().tolist()
            readings = [list(map(together.__getitem__, order))]
        batch.readings = readings[0]

    def _weighed(self, batch: Batch, variety: Variety) -> list[Reading]:
        readings = picked(self.read(batch.types, variety), batch.type_ids)
        if variety not in self._stages:
            self._stages[variety] = self.stages_for(variety)
        for stage in self._stages[variety] if readings else ():
            stage(batch, readings)
        return readings

    def read(self, words: Sequence[str], variety: Variety) -> list[Reading]:
        """The readings of words out of context."""
        if variety not in self._readers:
            source = partial(self._candidates_in, variety)
            self._readers[variety] = WordReader(source, self.knows, type(self).__name__)
        return self._readers[variety](words)

    def stages_for(self, variety: Variety) -> list[Stage]:
        """The stages in the order in which they run, so a later one overrules an earlier one."""
        learnt, lexicons = self.from_pairs, self.lexicons_for(variety.lang)
        facts, read = facts_of(builtin_code(variety.lang)), partial(self.read, variety=variety)
        is_old, is_built_in = variety.spelling is Spelling.OLD, bool(variety.period and lexicons)
        precedents = learnt.precedents if self.lang in (variety.lang, None) else []
        stages: list[Stage | Literal[False] | None] = [
            is_old and partial(self._choose_in, variety),
            self.inflections and Inflections.of(facts, lexicons),
            is_old and learnt.protects_names and Names.of(learnt.dictionary, self.knows),
            is_built_in and ProperNames(facts, lexicons[0]),
            is_built_in and Abbreviations(facts),
            is_old and ForeignPassages.of(variety.lang, lexicons, read),
            is_old and self.backoff,
            variety.spelling is Spelling.UNLIKE and use_default,
            is_old and bool(learnt) and attached_signs,
            bool(precedents) and Precedents(precedents, next(iter(lexicons), None)),
            is_old and partial(marked_words, facts),
            is_old and bool(learnt.joins) and Joins(learnt.joins),
            is_old and learnt.casing.changes_case and OpeningCapitals(),
            self.min_confidence > 0 and Threshold(self.min_confidence, facts if is_old else None),
            Overrides(self.exceptions, learnt.corrections if variety.lang == self.lang else {}),
        ]
        return [stage for stage in stages if stage]

    # What a backend overrides

    def fit(self, pairs: Iterable[tuple[str, str]]) -> Self:
        raise HistnormError(f"{self.method} cannot be trained")

    def adapt(self, sample: Sequence[str]) -> Variety:
        """Judge a document from a sample of its words. This may run in another process than the
        other steps, so all that they need of it must be in the variety."""
        return Variety(self.lang)

    def passages(self, batch: Batch, variety: Variety) -> Passages:
        """Tell apart the varieties within a batch, which is from a document of this variety."""
        if self.backoff:
            return self.backoff.passages(batch)
        return {variety: np.arange(len(batch))}

    @abstractmethod
    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        """For each distinct word, its candidates, best first. An empty list leaves the word alone.

        Words come composed, with their case and their `ſ`. A lower-case form gets the word's
        capitals, unless it is `Cased`. A word's candidates must not depend on the other words.
        """

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        """Replace the `readings` of those tokens that the context decides otherwise."""

    def lexicons_for(self, lang: str | None) -> Sequence[Lexicon]:
        """The modern words, the most general list first. Names and quotations are told by them."""
        return list(self.from_pairs.lexicons.values())

    @cached_property
    def backoff(self) -> Backoff | None:
        """What keeps a trained model from passages that are unlike its training text."""
        return None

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
        batch = Batch(checks.strings("words", words))
        self.annotate(batch, self.variety_of(batch))
        return batch.norms

    def predict(self, words: Iterable[str]) -> list[str]:
        """scikit-learn's name for `normalise_words`."""
        return self.normalise_words(words)

    def variety_of(self, batch: Batch) -> Variety:
        """The variety of the document that begins with this batch."""
        return self.adapt(list(filter(None, self._composed_words(even_sample(batch.words)))))

    def knows(self, word: str) -> bool:
        """Whether the model has learnt this word, which then goes before the guards."""
        return word in self.from_pairs.memory

    def abbreviations(self) -> Collection[str]:
        """The tokens that the model has seen with a full stop of their own."""
        return self.from_pairs.memory.abbreviations()

    @cached_property
    def tokeniser(self) -> Tokeniser:
        listed = (word for word in self.exceptions if word[-1:] == "." and word[:1].isalpha())
        return Tokeniser([*self.abbreviations(), *listed])

    def settings(self) -> State:
        shared = {"exceptions": self.exceptions, "min_confidence": self.min_confidence}
        return super().settings() | shared

    def manifest(self) -> State:
        backend = type(self)
        keeps_nothing = backend.state is Normaliser.state or backend.restore is Normaliser.restore
        if self.is_fitted and is_trainable(backend) and keeps_nothing:
            raise HistnormError(
                f"{self.method} cannot save what it has learnt; its class needs state and restore"
            )
        return super().manifest()

    # A plugin may name the parameters of its steps as it likes, so they are passed by position.

    def _candidates_in(
        self, variety: Variety, words: Sequence[str]
    ) -> Iterable[Sequence[Candidate]]:
        return self.candidates(words, variety)

    def _choose_in(self, variety: Variety, batch: Batch, readings: list[Reading]) -> None:
        self.choose(batch, readings, variety)

    @cached_property
    def _readers(self) -> dict[Variety, WordReader]:
        return {}

    @cached_property
    def _stages(self) -> dict[Variety, list[Stage]]:
        return {}

    @cached_property
    def _composed_words(self) -> Memo[str]:
        return Memo(_composed_or_empty)


def is_trainable(backend: type[Normaliser]) -> bool:
    return backend.fit is not Normaliser.fit


class Annotator(Protocol):
    """A normaliser, or a pipeline."""

    @property
    def tokeniser(self) -> Tokeniser: ...
    def variety_of(self, batch: Batch) -> Variety: ...
    def annotate(self, batch: Batch, variety: Variety) -> None: ...


def annotated(text: str, annotator: Annotator) -> Iterator[Passage]:
    """The passages of a text, all annotated in the variety of the first."""
    variety = None
    for passage in passages(checks.string("the text", text), annotator.tokeniser):
        variety = variety or annotator.variety_of(passage.batch)
        annotator.annotate(passage.batch, variety)
        yield passage


def _composed_or_empty(tokens: list[str]) -> list[str]:
    return ["" if is_guarded(token) else compose(token) for token in tokens]
