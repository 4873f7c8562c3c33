"""A normaliser and a tagger, chained."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from histnorm.languages.detection import language_of
from histnorm.models import registry, store
from histnorm.models.catalogue import model_path
from histnorm.normalisers.base import Normaliser, annotated
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike
from histnorm.taggers.base import Tagger
from histnorm.taggers.lemmas.lemmatiser import Lemmatiser
from histnorm.text.batch import Batch
from histnorm.text.sentences import split_sentences
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.tokens import Token, running_tokens, tokens_of

_KIND = "pipeline"
_SETTINGS = "tag_confidences", "lemmas", "features"


@dataclass(eq=False)
class Pipeline:
    """Either model may be None.

    `tag_confidences` asks for the probability of each tag, `lemmas` for lemmas, and `features` for
    morphological features, which need a tagger that has learnt them.
    """

    normaliser: Normaliser | None = None
    tagger: Tagger | None = None
    _: KW_ONLY
    tag_confidences: bool = False
    lemmas: bool = False
    features: bool = False

    def __post_init__(self) -> None:
        for name, kind in ("normaliser", Normaliser), ("tagger", Tagger):
            if not isinstance(model := getattr(self, name), kind | None):
                raise checks.refusal(name, f"a {kind.__name__} or None", model)
        for name, value in self.settings.items():
            checks.flag(name, value)
        if self.features and not self.tagger:
            raise HistnormError("features need a tagger")
        if self.features and self.tagger and self.tagger.is_fitted:
            _ = self.tagger.feature_tagger  # one that has none is refused before any work

    def __call__(self, text: str | Iterable[Sequence[str]]) -> list[Token]:
        """The tokens of running text, or of sentences that are lists of words."""
        if isinstance(text, str):
            return running_tokens(annotated(text, self))
        batch = Batch.of(checks.sentences("the text", text))
        self.annotate(batch, self.variety_of(batch))
        addresses = list(map(str, range(len(batch))))
        return tokens_of(batch, addresses=addresses, sentence_starts=[0, *batch.breaks[:-1]])

    @property
    def tokeniser(self) -> Tokeniser:
        """Keeps the abbreviations of both models whole."""
        return _combined(*(model.tokeniser for model in (self.normaliser, self.tagger) if model))

    @property
    def settings(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in _SETTINGS}

    @property
    def annotations(self) -> tuple[str, ...]:
        """What it gives a token, beside the probability of a tag."""
        made = {
            "norm": self.normaliser,
            "tag": self.tagger,
            "lemma": self.lemmas,
            "features": self.features,
        }
        return tuple(filter(made.get, made))

    def variety_of(self, batch: Batch) -> Variety:
        """The variety of the document that begins with this batch."""
        return self.normaliser.variety_of(batch) if self.normaliser else Variety()

    def annotate(self, batch: Batch, variety: Variety) -> None:
        batch.lang = variety.lang or (self.tagger.lang if self.tagger else None)
        if self.normaliser:
            self.normaliser.annotate(batch, variety)
        if self.tagger and batch.words:
            if batch.gaps is not None:
                batch.sentence_starts = split_sentences(batch)
            self.tagger.annotate(batch, self.tag_confidences)
        elif self.tagger:
            batch.tags = []
        if self.lemmas:
            lemmatiser = self.tagger.lemmatiser if self.tagger else _plain_lemmatiser()
            if variety.spelling is Spelling.UNKNOWN:
                batch.lemmas = [None] * len(batch)
            else:
                lemmatiser.annotate(batch, self._language(batch, variety))
        if self.features and self.tagger:
            self.tagger.feature_tagger.annotate(batch)
        for name, values in batch.given_annotations.items():
            for token, value in values.items() if name in batch.annotations else ():
                batch.annotations[name][token] = value

    def _language(self, batch: Batch, variety: Variety) -> str | None:
        if lang := variety.lang or (
            self.tagger and (self.tagger.lang or self.tagger.morphology.lang)
        ):
            return lang
        if self.tagger and self.tagger.morphology.lemmas:
            return None
        return language_of(batch.norms)

    def save(self, path: PathLike, force: bool = False) -> None:
        """Write both models to one file, which `histnorm.load` opens."""
        models = {model.kind: model for model in (self.normaliser, self.tagger) if model}
        manifest = {
            "kind": _KIND,
            "methods": {kind: model.method for kind, model in models.items()},
            "settings": self.settings,
        }
        store.save(path, manifest, {kind: registry.embed(m) for kind, m in models.items()}, force)

    @classmethod
    def _open(cls, path: PathLike, settings: dict[str, Any]) -> Self:
        if unknown := settings.keys() - set(_SETTINGS):
            raise HistnormError(f"a pipeline has no setting {min(unknown)!r}")
        with store.reading(path):
            models = {kind: registry.unpack(each) for kind, each in store.read_state(path).items()}
            return cls(**models, **store.read_manifest(path)["settings"] | settings)


def load(path: PathLike, kind: str | None = None, **settings: object) -> Any:
    """Open a normaliser, a tagger or a pipeline, by its path or a downloaded name.

    `settings` replace the saved ones.
    """
    if store.read_manifest(model_path(path), kind).get("kind") == _KIND:
        return Pipeline._open(path, settings)
    return registry.load(path, kind, **settings)


@functools.lru_cache(8)
def _combined(*tokenisers: Tokeniser) -> Tokeniser:
    return Tokeniser(word for each in tokenisers for word in each.abbreviations)


_plain_lemmatiser = functools.cache(Lemmatiser)
