"""The interface of every tagger."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Self

from histnorm.models.base import Model
from histnorm.models.store import State
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.records import rebuild
from histnorm.taggers.features import FeatureTagger
from histnorm.taggers.lemmas.lemmatiser import Lemmatiser
from histnorm.taggers.morphology import LearntMorphology
from histnorm.text.batch import Batch
from histnorm.text.tagged import UPOS, Sentence, Tagged
from histnorm.text.tokeniser import Tokeniser

_MORPHOLOGY = "histnorm morphology"


class Tagger(Model):
    """A backend overrides `fit`, `annotate`, `state` and `restore`.

    `column` is the CoNLL-U column that its tags go to. By default the training data decides.
    """

    kind = "tagger"
    setting_checks: ClassVar[Mapping[str, checks.Check]] = {
        "column": checks.optional(checks.one_of("upos", "xpos"))
    }

    def __init__(
        self, lang: str | None = None, *, column: str | None = None, **unknown: object
    ) -> None:
        super().__init__(lang, **unknown)
        self.column = column
        self.morphology = LearntMorphology()
        """The lemmas and features of the training data."""

    # The steps of a backend

    @abstractmethod
    def fit(self, sentences: Iterable[Sentence]) -> Self:
        """Learn from sentences of (word, tag) pairs, after passing them through `prepare`.

        `train-tagger` gives `--pairs` and `--raw` to a `fit` that has parameters of those names.
        """

    @abstractmethod
    def annotate(self, batch: Batch, confidences: bool = False) -> None:
        """Set `batch.tags`, and on request `batch.tag_confidences`, with one entry a token.

        `batch.words` is the original spelling, and `batch.sentences()` gives the sentences, which
        may be of any length. If `batch.has_forms`, a normaliser or an editor has given modern
        forms, which are in `batch.norms` and `batch.candidates`.
        """

    def abbreviations(self) -> Collection[str]:
        """The words that had a full stop of their own in training, so that it stays with them."""
        return ()

    def sample(self) -> list[str]:
        """Words that show the training text's spelling, if this tagger gains from a normaliser.

        Where they are modern, `histnorm tag` normalises by default.
        """
        return []

    def prepare(self, sentences: Iterable[Sentence]) -> Tagged:
        """Check the training data, record its column, size and files, and learn its morphology."""
        tagged = Tagged.of(sentences)
        if not (tags := tagged.tags):
            raise HistnormError("there are no tagged words to learn from")
        if self.column is None:
            self.infer("column", tagged.column or ("upos" if set(tags) <= UPOS else "xpos"))
        self.provenance |= {"tokens": len(tags), "tags": len(set(tags)), "files": tagged.files}
        self.morphology = LearntMorphology.learn(tagged, self.lang)
        if learnt := [name for name in ("lemmas", "features") if getattr(self.morphology, name)]:
            self.provenance["learnt"] = learnt
        return tagged

    def whole_state(self) -> State:
        has_any = self.morphology.lemmas or self.morphology.features
        return self.state() | ({_MORPHOLOGY: self.morphology} if has_any else {})

    def restore_whole(self, state: State) -> None:
        self.restore({name: part for name, part in state.items() if name != _MORPHOLOGY})
        if _MORPHOLOGY in state:
            self.morphology = rebuild(LearntMorphology, state[_MORPHOLOGY])

    def settings(self) -> State:
        return super().settings() | {"column": self.column}

    # For callers

    def tag(self, words: Iterable[str]) -> list[str]:
        """One tag for each word of a sentence."""
        if isinstance(words, str):
            raise HistnormError("tag takes a list of words; for text, use Pipeline(None, tagger)")
        return self.tag_sentences([checks.strings("words", words)])[0]

    def tag_sentences(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Like `tag`, and much faster for many sentences."""
        batch = Batch.of(checks.sentences("sentences", sentences))
        if batch.words:
            self.annotate(batch)
        return [(batch.tags or [])[start:end] for start, end in pairwise([0, *batch.breaks])]

    def predict(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """`tag_sentences`, under scikit-learn's name."""
        return self.tag_sentences(sentences)

    def to_nltk(self) -> Any:
        """This tagger as an nltk `TaggerI`."""
        from histnorm.taggers.nltk_adapter import NLTKTagger

        return NLTKTagger(self.tag_sentences)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.abbreviations())

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        return Lemmatiser(self.morphology.lemmas, self.morphology.lang)

    @cached_property
    def feature_tagger(self) -> FeatureTagger:
        if not self.morphology.features:
            raise HistnormError(
                "this tagger has learnt no features; train it on CoNLL-U that has FEATS"
            )
        return FeatureTagger(self.morphology.features)
