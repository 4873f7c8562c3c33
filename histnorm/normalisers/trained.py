"""What all backends that learn from pairs share: word memory, case, joins and periods."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Self

from histnorm.languages.detection import detect
from histnorm.models.store import State
from histnorm.normalisers.base import Normaliser, Variety, listed_form
from histnorm.normalisers.sources.casing import Casing
from histnorm.normalisers.sources.memory import Counts, Memory
from histnorm.normalisers.stages.joins import Joins, apply_joins, learn_joins
from histnorm.strings.symbols import END
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.case import copy_case
from histnorm.text.folding import compose, fold
from histnorm.text.guards import LONGEST_WORD
from histnorm.text.pairs import Pairs
from histnorm.text.word_alignment import by_word

MODERN, TRAINED = "modern", "trained"

# Sightings that are set aside for a form that a word never had. More makes memory less sure.
_UNSEEN_FORM = 0.1


class TrainedNormaliser(Normaliser):
    """A subclass learns and proposes lower-case spellings; the rest is done here.

    A document is of the `trained` period, unless it is plainly `modern` or `period` says so.
    Only running text shows what an old document is bound to have, so corrections cannot tell that.
    """

    def __init__(
        self, lang: str | None = None, *, period: str | None = None, **shared: Any
    ) -> None:
        super().__init__(lang, **shared)
        self.period = period
        self.memory = Memory({})
        self._casing = Casing({}, [])
        self._joins: Joins = {}
        self.corrections: dict[str, str] = {}
        self._has_text = False

    @abstractmethod
    def spellings(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        """Like `candidates`, but the forms are all lower case."""

    def gather_lexicons(self, pairs: Pairs) -> None:
        """Make ready the backend's dictionary, if it has one, before anything is learnt."""

    def classify(self, forms: Sequence[str]) -> Sequence[int]:
        """How the backend's dictionary has these forms, if it has one."""
        return [0] * len(forms)

    def fit(self, pairs: Iterable[tuple[str, str]]) -> Self:
        """Learn from (original, modern) pairs of words or of sentences, in the text's order."""
        self.begin(pairs)
        return self

    def begin(self, rows: Iterable[tuple[str, str]]) -> Pairs:
        """Learn what all backends share, and return the pairs as they see them."""
        if self.lang and "," in self.lang:
            raise HistnormError(f"a model is trained for one language, not {self.lang!r}")
        if self.period == MODERN:
            raise HistnormError("a model of the period modern would change nothing")
        pairs = prepare(rows)
        corrections, of_text = pairs.corrections, Memory.of(pairs)
        # What the text shows already would teach nothing, and only unsettle the tuning.
        news = {old: new for old, new in corrections.items() if not _agrees(of_text, old, new)}
        pairs = replace(pairs, corrections=news)
        words = pairs.with_corrections()
        if pairs.unlabelled and not (pairs or self.lang):
            self.lang = detect(pairs.unlabelled)
        self.gather_lexicons(words)
        self.memory = Memory.of(words) if news else of_text
        self._has_text = bool(pairs)
        self._casing = Casing.learn(pairs, self.classify)
        self._joins = learn_joins(words)
        # Where the text agrees and has other forms too, it knows the contexts that want them.
        self.corrections = {
            old: new
            for old, new in corrections.items()
            if old in news or len(of_text.recall(old)) < 2 or not self._gives_case(old, new)
        }
        self.provenance |= {
            "pairs": len(pairs),
            "corrections": len(corrections),
            "files": pairs.files,
        }
        self.forget()
        return pairs

    def adapt(self, sample: Sequence[str]) -> Variety:
        if not self.memory.forms:
            raise self.needs_training()
        modern = self.period == MODERN or (
            self.period != TRAINED and self._has_text and self.memory.finds_modern(sample)
        )
        return Variety(self.lang, MODERN if modern else TRAINED)

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        found: list[Sequence[Candidate]]
        if variety.period == MODERN:
            found = [[Candidate(fold(word))] for word in words]
        else:
            found = self._casing.apply(words, self.spellings(words, variety), self.classify)
        if self.corrections:
            for index, word in enumerate(words):
                if form := listed_form(self.corrections, word):
                    found[index] = [Candidate(form)]
        return found

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        if variety.period != MODERN:
            if self._joins:
                apply_joins(self._joins, batch, readings)
            self._casing.keep_opening_capitals(batch, readings)

    def recall_or(
        self, search: Callable[[list[str]], Iterable[Sequence[Candidate]]], words: Sequence[str]
    ) -> list[Sequence[Candidate]]:
        """What a word became in training, or else what `search` finds for it in lower case."""
        recalled = list(map(self.memory.recall, words))
        searched = iter(
            search([word.lower() for word, counts in zip(words, recalled) if not counts])
        )
        return [remembered(counts) if counts else next(searched) for counts in recalled]

    def needs_training(self) -> HistnormError:
        return HistnormError(
            f"{self.method} needs a model: make one with `histnorm train PAIRS.tsv -o MODEL "
            f"--method {self.method}` and give it with --model, or in Python call fit"
        )

    def knows(self, word: str) -> bool:
        return word in self.memory

    def abbreviations(self) -> Collection[str]:
        return self.memory.abbreviations()

    def settings(self) -> State:
        return super().settings() | {"period": self.period}

    def state(self) -> State:
        return {
            "memory": self.memory.forms,
            "casing": self._casing,
            "joins": self._joins,
            "corrections": self.corrections,
            "has_text": self._has_text,
        }

    def restore(self, state: State) -> None:
        self.memory = Memory(state["memory"])
        self._casing = Casing(**state["casing"])
        self._joins, self.corrections = state["joins"], state["corrections"]
        self._has_text = state["has_text"]

    def _gives_case(self, old: str, new: str) -> bool:
        """Whether the form would get these capitals without being told."""
        (cased,) = self._casing.apply([old], [[Candidate(new.lower())]], self.classify)
        return new in (copy_case(old, new.lower()), cased[0].form)


def prepare(rows: Iterable[tuple[str, str]]) -> Pairs:
    """Word pairs as backends see them."""
    pairs = by_word(rows).map(cache(lambda word: compose(word.strip()))).where(_is_usable)
    if not (pairs or pairs.corrections):
        raise HistnormError("there are no pairs to learn from")
    return pairs


def _is_usable(old: str, new: str) -> bool:
    """Whether both sides are words, with no character that could pass for a boundary mark."""
    return 0 < len(old) <= LONGEST_WORD and 0 < len(new) <= LONGEST_WORD and min(old + new) > END


def _agrees(memory: Memory, old: str, new: str) -> bool:
    """Whether no form of the word is commoner than this one."""
    counts = memory.recall(old)
    return counts.get(new.lower()) == max(counts.values(), default=0)


def remembered(counts: Counts) -> list[Candidate]:
    """Candidates from a word's counts, with some doubt left for a form that was not seen."""
    total = sum(counts.values()) + _UNSEEN_FORM
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    return [Candidate(form, count / total) for form, count in ranked]
