"""A spaCy component that sets `token.norm_`. spaCy finds it by its entry point."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from spacy.language import Language
from spacy.tokens import Doc

from histnorm.support.errors import UnclearLanguageError

if TYPE_CHECKING:  # spaCy imports this module for every pipeline, so the rest waits until needed
    from histnorm.normalisers.base import Normaliser
    from histnorm.text.batch import Batch

_MULTILINGUAL = "xx", "mul"


class Component:
    """Normalises the tokens as spaCy has cut them. A saved pipeline carries the model."""

    def __init__(self, model: str | None, lower: bool, settings: dict[str, Any]) -> None:
        self._model, self._lower, self._settings = model, lower, settings
        self._saved: bytes | None = None

    @cached_property
    def normaliser(self) -> "Normaliser":
        """Loaded on first use, since spaCy makes a component before it restores it."""
        from histnorm.models import registry

        if self._saved:
            loaded = registry.loads(self._saved)
        elif self._model:
            loaded = registry.load(self._model, "normaliser", **self._settings)
        else:
            loaded = registry.find("normaliser", "lev")(**self._settings)
        return cast("Normaliser", loaded)

    def __call__(self, doc: Doc) -> Doc:
        batch = _batch(doc)
        try:
            self.normaliser.annotate(batch, self.normaliser.variety_of(batch))
        except UnclearLanguageError:
            return doc
        for token, form in zip((token for token in doc if not token.is_space), _forms(batch)):
            if form != token.text:  # spaCy has norms of its own, such as `not` for `n't`
                token.norm_ = form.lower() if self._lower else form
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        from histnorm.models import registry

        return registry.dumps(self.normaliser)

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._saved = content
        self.__dict__.pop("normaliser", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.normaliser.save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return Component, (self._model, self._lower, self._settings), {"_saved": self.to_bytes()}


@Language.factory(  # type: ignore[untyped-decorator]
    "histnorm",
    assigns=["token.norm"],
    default_config={"model": None, "lower": False, "settings": {}},
)
def make_component(
    nlp: Language, name: str, model: str | None, lower: bool, settings: dict[str, Any]
) -> Component:
    """Without a `model`, it is `lev` in the pipeline's language. `settings` go to either."""
    if not model and nlp.lang not in _MULTILINGUAL:
        settings = {"lang": nlp.lang} | settings
    return Component(model, lower, settings)


def _batch(doc: Doc) -> "Batch":
    """spaCy's tokens of white space become gaps, and an empty line ends a paragraph."""
    from histnorm.text.batch import Batch

    words, gaps = [], [""]
    for token in doc:
        if token.is_space:
            gaps[-1] += token.text_with_ws
        else:
            words.append(token.text)
            gaps.append(token.whitespace_)
    return Batch(words, [at for at, gap in enumerate(gaps) if gap.count("\n") > 1], gaps)


def _forms(batch: "Batch") -> list[str]:
    """spaCy takes an empty norm for none, so two joined tokens each get their part of the form."""
    from histnorm.text.passage import distribute

    forms = list(batch.norms)
    for at in range(1, len(forms)):
        if not forms[at]:
            forms[at - 1 : at + 1] = distribute(forms[at - 1], batch.words[at - 1 : at + 1])
    return forms
