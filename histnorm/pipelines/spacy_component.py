"""A spaCy component that sets `token.norm_`, and more on request. It is an entry point."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, cast

from spacy.language import Language
from spacy.parts_of_speech import IDS as PARTS_OF_SPEECH
from spacy.tokens import Doc, Token

from histnorm.support.errors import UnclearLanguageError

if TYPE_CHECKING:  # spaCy imports this module for every pipeline, so the rest waits until needed
    from histnorm.normalisers.base import Normaliser
    from histnorm.pipelines.pipeline import Pipeline
    from histnorm.text.batch import Batch

_MULTILINGUAL = "xx", "mul"


class Component:
    """Annotates the tokens as spaCy has cut them. A saved pipeline carries the models."""

    def __init__(
        self,
        model: str | None,
        lower: bool,
        settings: dict[str, Any],
        tagger: str | None = None,
        lemmas: bool = False,
        features: bool = False,
    ) -> None:
        self._model, self._lower, self._settings = model, lower, settings
        self._tagger, self._wanted = tagger, {"lemmas": lemmas, "features": features}
        self._saved: bytes | None = None

    @cached_property
    def pipeline(self) -> "Pipeline":
        """Loaded on first use, since spaCy makes a component before it restores it."""
        from histnorm.models import registry
        from histnorm.pipelines.pipeline import Pipeline, load

        if self._saved:
            with TemporaryDirectory() as folder:
                (path := Path(folder, "model")).write_bytes(self._saved)
                saved = load(path)
            normaliser, tagger = (saved.normaliser, saved.tagger) if self._tagger else (saved, None)
            return Pipeline(normaliser, tagger, **self._wanted)
        if self._model:
            normaliser = registry.load(self._model, "normaliser", **self._settings)
        else:
            normaliser = registry.find("normaliser", "lev")(**self._settings)
        tagger = registry.load(self._tagger, "tagger") if self._tagger else None
        return Pipeline(normaliser, tagger, **self._wanted)

    @property
    def normaliser(self) -> "Normaliser":
        return cast("Normaliser", self.pipeline.normaliser)

    def __call__(self, doc: Doc) -> Doc:
        tokens, batch = _batch(doc, self.normaliser.exceptions)
        try:
            self.pipeline.annotate(batch, self.pipeline.variety_of(batch))
        except UnclearLanguageError:
            return doc
        for token, word, form in zip(tokens, batch.words, _forms(batch)):
            if form != word:
                token.norm_ = form.lower() if self._lower else form
        for token, lemma in zip(tokens, batch.lemmas or ()):
            token.lemma_ = token.lemma_ or lemma or ""
        for token, tag in zip(tokens, batch.tags or ()):
            token.tag_ = token.tag_ or tag
            token.pos_ = token.pos_ or (tag if tag in PARTS_OF_SPEECH else "")
        for token, features in zip(tokens, batch.features or ()):
            if not token.has_morph():
                token.set_morph(features or "")
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(path := Path(folder, "model"))
            return path.read_bytes()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._saved = content
        self.__dict__.pop("pipeline", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        (self.pipeline if self._tagger else self.normaliser).save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = self._model, self._lower, self._settings, self._tagger, *self._wanted.values()
        return Component, arguments, {"_saved": self.to_bytes()}


@Language.factory(  # type: ignore[untyped-decorator]
    "histnorm",
    assigns=["token.norm"],
    default_config={"model": None, "lower": False, "settings": {}}
    | {"tagger": None, "lemmas": False, "features": False},
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    lower: bool,
    settings: dict[str, Any],
    tagger: str | None,
    lemmas: bool,
    features: bool,
) -> Component:
    """Without a `model`, it is `lev` in the pipeline's language. `settings` go to either."""
    if not model and nlp.lang not in _MULTILINGUAL:
        settings = {"lang": nlp.lang} | settings
    return Component(model, lower, settings, tagger, lemmas, features)


def _batch(doc: Doc, exceptions: Mapping[str, str]) -> tuple[list[Token], "Batch"]:
    """The tokens to normalise, and their batch. An empty line ends a paragraph.

    The pieces that spaCy cuts from a word would pass for old spellings. So a token with a norm of
    its own, such as `n't`, is read as that norm, and another clitic, such as `'s`, joins the white
    space in a gap. Neither is done to a word among the `exceptions`.
    """
    from histnorm.normalisers.stages.overrides import listed_form
    from histnorm.text.batch import Batch

    tokens, words, gaps = list[Token](), list[str](), [""]
    for token in doc:
        word = token.text
        has_own_norm = token.norm != token.lex.norm
        is_clitic = bool(words) and not gaps[-1] and word[0] in "'’" and word[1:].isalpha()
        if (has_own_norm or is_clitic) and listed_form(exceptions, word) is None:
            word = token.norm_ if has_own_norm else ""
        if token.is_space or not word:
            gaps[-1] += token.text_with_ws
        else:
            tokens.append(token)
            words.append(word)
            gaps.append(token.whitespace_)
    return tokens, Batch(words, [at for at, gap in enumerate(gaps) if gap.count("\n") > 1], gaps)


def _forms(batch: "Batch") -> list[str]:
    """spaCy takes an empty norm for none, so two joined tokens each get their part of the form."""
    from histnorm.text.passage import distribute

    forms = list(batch.norms)
    for at in range(1, len(forms)):
        if not forms[at]:
            forms[at - 1 : at + 1] = distribute(forms[at - 1], batch.words[at - 1 : at + 1])
    return forms
