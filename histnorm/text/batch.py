"""The batch of columns that carries a text's tokens and their candidates through the pipeline."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from histnorm.support.arrays import Flags, Ints, numbered

_ENDS_SENTENCE = frozenset(".!?")
_CLOSES = frozenset(".!?…)]»”’\"'")
_PRECEDES_CAPITAL = frozenset(".!?…:;¶([«»“”„‘’\"'-–—")


class Candidate(NamedTuple):
    """A modern form for a word, and the probability that it is the right one."""

    form: str
    confidence: float = 1.0


candidate = partial(tuple.__new__, Candidate)
"""Makes a `Candidate` of a pair, several times more quickly than the class does."""

Reading = tuple[Candidate, ...]
"""The candidates for one token, the chosen one first. Tokens of one word share their reading."""


def _annotation(name: str) -> Any:
    """An attribute that stands for one of a batch's `annotations`, and is None without it."""

    def assign(batch: "Batch", values: list[Any] | None) -> None:
        others = {key: each for key, each in batch.annotations.items() if key != name}
        batch.annotations = others if values is None else others | {name: values}

    return property(lambda batch: batch.annotations.get(name), assign)


@dataclass
class Batch:
    """One segment of a document as parallel columns, with one entry for each token."""

    words: list[str]
    breaks: list[int] = field(default_factory=list)
    """The tokens before which the format ends a sentence or a paragraph, in order."""
    gaps: list[str] | None = None
    """In running text, the space before each token, and then that after the last one."""
    readings: list[Reading] | None = None
    """Set by a normaliser. The second of two joined tokens has the empty form."""
    given: dict[int, str] = field(default_factory=dict)
    """The forms that the file gives some tokens. They stand: `Overrides` forces them, and
    without a normaliser `norms` reads them from here."""
    annotations: dict[str, list[Any]] = field(default_factory=dict)
    """Further columns by name, such as `tag`. Each format has a table of where they go."""
    decided: dict[int, str] = field(default_factory=dict)
    """Those of the given forms that an editor has decided in a review."""
    given_annotations: dict[str, dict[int, str]] = field(default_factory=dict)
    """The values that the file gives some tokens in those columns. They stand too."""
    protected: Flags | None = None
    """The tokens that get today's letter shapes only: marked names, and what may be half a word."""
    is_word_list: bool = False
    """Whether the words are not running text, but are annotated only to fill the caches."""
    lang: str | None = None
    """Set by a pipeline: the document's language."""
    other_languages: dict[int, str | None] = field(default_factory=dict)
    """Set by a normaliser: the tokens in another language than the document's, if known which."""
    default_readings: list[Reading] | None = None
    """Set by a trained normaliser: those of the built-in default that it stands on."""
    unlike_words: int = 0
    """Set by a trained normaliser: the words in passages that are unlike its training text."""

    tags = _annotation("tag")
    tag_confidences = _annotation("tag_confidence")
    lemmas = _annotation("lemma")
    features = _annotation("features")

    @staticmethod
    def of(sentences: Iterable[Sequence[str]]) -> "Batch":
        """A batch with a break after each of the sentences."""
        rows = list(sentences)
        return Batch(list(chain.from_iterable(rows)), list(accumulate(map(len, rows))))

    def take(self, tokens: Ints) -> "Batch":
        """Some of the tokens, in order. There is a break wherever others were left out."""
        if len(tokens) == len(self):
            return self
        if not len(tokens):
            return Batch([])
        chosen, defaults = tokens.tolist(), self.default_readings
        breaks = np.isin(tokens, self.breaks) | (np.diff(tokens, prepend=-1) > 1)
        places = zip(tokens.searchsorted(list(self.given)).tolist(), self.given.items())
        return Batch(
            list(map(self.words.__getitem__, chosen)),
            np.flatnonzero(breaks).tolist(),
            self.gaps and [*map(self.gaps.__getitem__, chosen), self.gaps[chosen[-1] + 1]],
            given={at: form for at, (index, form) in places if chosen[at : at + 1] == [index]},
            protected=None if self.protected is None else self.protected[tokens],
            default_readings=defaults and list(map(defaults.__getitem__, chosen)),
        )

    def __len__(self) -> int:
        return len(self.words)

    @property
    def has_forms(self) -> bool:
        """Whether a normaliser has run, or the file gives a token another form than its own."""
        given = (form != self.words[index] for index, form in self.given.items())
        return self.readings is not None or any(given)

    @property
    def candidates(self) -> list[Reading]:
        """The readings. Where no normaliser has run, a token has its given form or its own."""
        if self.readings:
            return self.readings
        forms = self.norms
        shared = {form: (Candidate(form),) for form in set(forms)}
        return list(map(shared.__getitem__, forms))

    @property
    def norms(self) -> list[str]:
        if self.readings is None:
            forms = self.words.copy()
            for index, form in self.given.items():
                forms[index] = form
            return forms
        return [reading[0][0] for reading in self.readings]

    @property
    def confidences(self) -> list[float]:
        if self.readings is None:
            return [1.0] * len(self)
        return [reading[0][1] for reading in self.readings]

    @cached_property
    def types(self) -> list[str]:
        """The distinct words, in order of appearance."""
        return list(self._index[0])

    @property
    def type_ids(self) -> Ints:
        """Each token's position in `types`."""
        return self._index[1]

    def distinct_readings(self, kinds: Ints) -> tuple[list[Reading], Ints, Ints]:
        """The reading of each distinct pair of a reading and a kind, a token that has that pair,
        and each token's position among the pairs."""
        readings = self.candidates
        _, shared = np.unique(np.fromiter(map(id, readings), np.int64, len(self)), False, True)
        pairs, positions = np.unique(shared << 32 | kinds, False, True)
        examples = np.empty(len(pairs), np.int64)
        examples[positions] = np.arange(len(self))
        return list(map(readings.__getitem__, examples.tolist())), examples, positions

    def where(self, test: Callable[[str], object]) -> Flags:
        """Which tokens pass a test. It runs once for each distinct word."""
        passed: Flags = np.fromiter(map(test, self.types), bool, len(self.types))[self.type_ids]
        return passed

    def among(self, words: Iterable[str]) -> Flags:
        """Which tokens are one of a few words."""
        numbers, is_listed = self._index[0], np.zeros(len(self.types), bool)
        is_listed[[numbers[word] for word in words if word in numbers]] = True
        return is_listed[self.type_ids]

    @cached_property
    def capitalised(self) -> Flags:
        return np.strings.isupper(self._initials)[self.type_ids]

    @cached_property
    def lettered(self) -> Flags:
        """The tokens that begin with a letter."""
        return np.strings.isalpha(self._initials)[self.type_ids]

    @cached_property
    def openers(self) -> Flags:
        """The tokens whose position alone would explain a capital letter."""
        opens = np.ones(len(self) + 1, bool)
        opens[1:] = self.among(_PRECEDES_CAPITAL)
        opens[self.breaks] = True
        if gaps := self.gaps:  # a line of verse
            capitals = np.flatnonzero(self.capitalised & ~opens[:-1]).tolist()
            opens[[index for index in capitals if "\n" in gaps[index]]] = True
        return opens[:-1]

    @cached_property
    def sentence_starts(self) -> list[int]:
        """The first token of each sentence. A tagger's sentence splitter may set better ones."""
        starts = {0, *self.breaks}
        if gaps := self.gaps:
            for index in np.flatnonzero(self.among(_ENDS_SENTENCE)).tolist():
                index += 1
                while index < len(self) and not gaps[index] and self.words[index] in _CLOSES:
                    index += 1
                if index < len(self) and gaps[index] and not self.words[index][0].islower():
                    starts.add(index)
        return sorted(starts - {len(self)})

    def sentences(self) -> Iterator[slice]:
        return (slice(*ends) for ends in pairwise([*self.sentence_starts, len(self)]))

    @cached_property
    def _initials(self) -> np.ndarray:
        return np.array(self.types, "U1")

    @cached_property
    def _index(self) -> tuple[dict[str, int], Ints]:
        return numbered(self.words)
