"""The spellings of words in files or in a model's own text: what the command `variants` does."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from histnorm.formats.corpus import read_sentences
from histnorm.models import registry
from histnorm.normalisers.base import Normaliser
from histnorm.pipelines.defaults import DEFAULT
from histnorm.runs.inputs import Paths, paths_of
from histnorm.search.variants import find_variants
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike


def variants(
    words: Iterable[str],
    corpus: Paths = (),
    model: Normaliser | PathLike | None = None,
    *,
    method: str | None = None,
    lang: str | None = None,
    encoding: str = "utf-8",
) -> dict[str, dict[str, int]]:
    """For each word, old or modern, its lower-case spellings and their counts, commonest first."""
    wanted, paths = checks.strings("words", words), paths_of("corpus", corpus)
    texts: list[Iterable[list[str]]] = [read_sentences(path, encoding) for path in paths]
    normaliser: Any = model
    if model and not isinstance(model, Normaliser):
        registry.method_of(model, "normaliser", method)
        normaliser = registry.load(model, "normaliser", **({"lang": lang} if lang else {}))
    elif not model:
        if not paths:
            raise HistnormError("give --model, --corpus or both")
        normaliser = registry.find("normaliser", method or DEFAULT)(lang)
        if normaliser.learns_from == "text":
            texts = list(map(list, texts))
            normaliser.fit(chain.from_iterable(texts))
    documents: Iterable[Mapping[str, int]] = (Counter(chain.from_iterable(t)) for t in texts)
    if not paths:
        if not hasattr(normaliser, "attested"):
            raise HistnormError(f"a {normaliser.method} model has no text; add --corpus FILE")
        documents = [normaliser.attested]
    return find_variants(wanted, normaliser, documents)
