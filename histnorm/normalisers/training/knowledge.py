"""What every backend takes from its training pairs, beside its own model of spelling."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from histnorm.models.store import State
from histnorm.normalisers.sources import CandidateSource
from histnorm.normalisers.sources.casing import Casing
from histnorm.normalisers.sources.memory import Memory
from histnorm.normalisers.sources.readings import letter_shapes
from histnorm.normalisers.stages.joins import JoinTable
from histnorm.normalisers.training import lexicons
from histnorm.normalisers.variety import AS_MODERN, AS_TRAINED, Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support.arrays import require
from histnorm.support.records import rebuild
from histnorm.text.batch import Candidate
from histnorm.text.pairs import Precedent


@dataclass(frozen=True)
class PairKnowledge:
    """All of it is empty in a normaliser that was not trained on pairs."""

    memory: Memory = field(default_factory=lambda: Memory({}))
    casing: Casing = field(default_factory=lambda: Casing({}, {}))
    joins: JoinTable = field(default_factory=dict)
    corrections: dict[str, str] = field(default_factory=dict)
    """The forms from correction sheets that hold in any context."""
    has_text: bool = False
    """Whether there were pairs of running text, and not only corrections."""
    lexicons: dict[str, Lexicon] = field(default_factory=dict)
    protects_names: bool = True
    """False if the pairs respell names as freely as other words."""
    has_backoff: bool = True
    """False in a model of format 1, which judges a document as a whole and has no default."""
    precedents: list[Precedent] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.memory.forms)

    @property
    def dictionary(self) -> Lexicon | None:
        """The most general lexicon."""
        return next(iter(self.lexicons.values()), None)

    def judge(self, sample: Sequence[str], lang: str | None, period: str | None) -> Variety:
        """A document is old, unless it is plainly modern or the setting `period` says so.

        Only running text shows which old spellings to expect, so corrections alone cannot tell.
        """
        is_modern = period == AS_MODERN or (
            period != AS_TRAINED and self.has_text and self.memory.finds_modern(sample)
        )
        return Variety(lang, spelling=Spelling.MODERN if is_modern else Spelling.OLD)

    def backs_off(self, period: str | None) -> bool:
        """Whether the model judges each passage, as it does unless the setting `period` decides."""
        return bool(self) and self.has_backoff and period not in (AS_MODERN, AS_TRAINED)

    def candidates(
        self, source: CandidateSource, words: Sequence[str], variety: Variety
    ) -> Sequence[Sequence[Candidate]]:
        """A source's lower-case candidates in the learnt case. Only old text consults it."""
        if variety.spelling is not Spelling.OLD:
            return letter_shapes(words)
        return self.casing.apply(words, list(source(words)), self.dictionary)

    def state(self) -> State:
        state = vars(self) | {"memory": self.memory.forms}
        if not self.lexicons:
            del state["lexicons"], state["protects_names"], state["has_backoff"]
        return state

    @classmethod
    def restore(cls, state: State, has_lexicons: bool) -> Self:
        knowledge = cls(
            Memory.restore(state["memory"]),
            rebuild(Casing, state["casing"]),
            rebuild(JoinTable, state["joins"]),
            rebuild(dict[str, str], state["corrections"]),
            rebuild(bool, state["has_text"]),
            precedents=rebuild(list[Precedent], state.get("precedents", [])),
        )
        if not has_lexicons:
            return knowledge
        saved = rebuild(dict[str, Lexicon], state["lexicons"])
        require(bool(knowledge), "pairs" in saved)
        return replace(
            knowledge,
            lexicons={name: saved[name] for name in sorted(saved, key=lexicons.ORDER.index)},
            protects_names=rebuild(bool, state["protects_names"]),
            has_backoff=rebuild(bool, state["has_backoff"]),
        )
