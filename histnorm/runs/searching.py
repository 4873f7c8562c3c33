"""The spellings of words in files or in a model's own text: what the command `variants` does."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

from histnorm.formats.corpus import read_batches, read_sentences
from histnorm.models import registry
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.variety import Variety
from histnorm.pipelines.defaults import DEFAULT
from histnorm.pipelines.pipeline import Pipeline
from histnorm.runs.inputs import Paths, find, identity, paths_of
from histnorm.search.index import SpellingIndex
from histnorm.search.synonyms import synonym_groups
from histnorm.search.variants import find_variants
from histnorm.support import checks
from histnorm.support.errors import HistnormError, UnclearLanguageError
from histnorm.support.files import PathLike, Source
from histnorm.text.batch import Batch


def variants(
    words: Iterable[str],
    corpus: Paths = (),
    model: Normaliser | PathLike | None = None,
    **options: Any,
) -> dict[str, dict[str, int]]:
    """For each word, old or modern, its lower-case spellings and their counts, commonest first.

    The `options` are `method`, `lang`, `lemmas`, `include` and `encoding`.
    """
    wanted, collection = checks.strings("words", words), _Indexed(corpus, model, **options)
    wider = getattr(collection.pipeline.normaliser, "spellings_of", None)
    return find_variants(wanted, collection.index, collection.pipeline, collection.varieties, wider)


def synonyms(
    corpus: Paths = (), model: Normaliser | PathLike | None = None, **options: Any
) -> dict[str, list[str]]:
    """Each modern form, or with `lemmas` each lemma, with its other spellings that are sure."""
    return synonym_groups(_Indexed(corpus, model, **options).index)


class _Indexed:
    """The index of the files, or if there are none of the model's own text."""

    def __init__(
        self,
        corpus: Paths,
        model: Normaliser | PathLike | None,
        *,
        method: str | None = None,
        lang: str | None = None,
        lemmas: bool = False,
        include: Iterable[str] = (),
        encoding: str = "utf-8",
    ) -> None:
        given, globs = paths_of("corpus", corpus), checks.strings("include", include)
        inputs = find(given, globs, "-").inputs if given else []
        paths = list({identity(each.path) or each.path: each.path for each in inputs}.values())
        if not (model or paths):
            raise HistnormError("give --model, --corpus or both")
        normaliser = _normaliser(model, method, lang)
        if not model and normaliser.learns_from == "text":
            normaliser.fit(chain.from_iterable(read_sentences(path, encoding) for path in paths))
            paths = []
        self.pipeline = Pipeline(normaliser, lemmas=lemmas)
        self.index, self.varieties = SpellingIndex(), dict[Variety, None]()
        for path in paths:
            self._add_file(path, encoding, is_alone=len(paths) == 1)
        if not paths:
            if not hasattr(normaliser, "attested"):
                raise HistnormError(f"a {normaliser.method} model has no text; add --corpus FILE")
            self._add_words(Counter(normaliser.attested))

    def _add_file(self, path: str, encoding: str, is_alone: bool) -> None:
        """Among several files, one whose language is unclear counts as it is spelt."""
        variety = None
        for batch in read_batches(path, encoding, self.pipeline.tokeniser):
            try:
                self.pipeline.annotate(batch, variety := variety or self.pipeline.variety_of(batch))
                self.varieties[variety] = None
            except UnclearLanguageError as error:
                if is_alone:
                    raise HistnormError(f"{Source(path).name}: {error}") from None
            self.index.add(batch)

    def _add_words(self, counts: Counter[str]) -> None:
        batch = Batch.of([word] for word in counts)
        self.pipeline.annotate(batch, variety := self.pipeline.variety_of(batch))
        self.varieties[variety] = None
        self.index.add(batch, counts.values())


def _normaliser(model: Normaliser | PathLike | None, method: str | None, lang: str | None) -> Any:
    if isinstance(model, Normaliser):
        return model
    if not model:
        return registry.find("normaliser", method or DEFAULT)(lang)
    registry.method_of(model, "normaliser", method)
    return registry.load(model, "normaliser", **({"lang": lang} if lang else {}))
