"""The data and the models of a comparison, from files or from objects, with their hashes."""

import hashlib
import json
import os
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from histnorm.evaluation.benchmark_form import benchmark_form, tagged_benchmark_form
from histnorm.formats.corpus import read_batches
from histnorm.formats.pairs import read_pairs
from histnorm.formats.tagged import read_tagged
from histnorm.formats.word_lists import read_lexicon
from histnorm.models import registry
from histnorm.models.base import Model
from histnorm.models.catalogue import model_path
from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, sha256
from histnorm.text.alignment.sentences import by_word
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs
from histnorm.text.tagged import Tagged

DataArgument = PathLike | Iterable[Any] | None
"""A path, several paths, or what reading one would give."""
ModelArgument = (
    PathLike | Model | Iterable[PathLike | Model] | Mapping[str, PathLike | Model] | None
)
Batches = list[Batch]
Content = TypeVar("Content")


@dataclass(frozen=True)
class InputHash:
    role: str
    """The option that it was given as."""
    name: str
    sha256: str


@dataclass
class Materials:
    """Reads what a comparison is given, and keeps a record of it."""

    encoding: str = "utf-8"
    benchmark_form: bool = False
    inputs: list[InputHash] = field(default_factory=list)

    def pairs(self, role: str, given: DataArgument) -> list[Pairs]:
        """Those of each file or corpus."""
        parts = self._read(
            role,
            given,
            lambda path: read_pairs(path, self.encoding),
            lambda rows: by_word(
                rows if isinstance(rows, Pairs) else checks.pairs(role, rows, "pairs of strings")
            ),
        )
        documents = list(map(benchmark_form if self.benchmark_form else Pairs.of, parts.values()))
        self._filled(role, parts, any(documents))
        return documents

    def tagged(self, given: DataArgument, column: str | None) -> dict[str, Tagged]:
        texts = self._read(
            "tagged", given, lambda path: read_tagged(path, column, self.encoding), Tagged.of
        )
        convert = tagged_benchmark_form if self.benchmark_form else Tagged.of
        return {name: self._filled("tagged", [name], convert(text)) for name, text in texts.items()}

    def documents(self, role: str, given: DataArgument) -> list[Batches]:
        """Running text. Its tokens are the same for every normaliser, so that they line up."""
        parts = self._read(
            role, given, self._document, lambda rows: [Batch.of(checks.sentences(role, rows))]
        )
        documents = ([batch for batch in document if batch.words] for document in parts.values())
        return self._filled(role, parts, list(filter(None, documents)))

    def lexicon(self, path: PathLike | None) -> Mapping[str, float] | None:
        if not isinstance(path, str | os.PathLike | None):
            raise checks.refusal("lexicon", "a path", path)
        parts = self._read("lexicon", path, read_lexicon, dict)
        return next(iter(parts.values()), None)

    def models(self, kind: str, given: ModelArgument) -> dict[str, Any]:
        role = "model" if kind == "normaliser" else kind

        def checked(model: object) -> Model:
            if not (isinstance(model, Model) and model.kind == kind):
                raise checks.refusal(f"{role}s", f"{kind}s or their paths", model)
            return model

        models = self._read(
            role,
            list(given.values()) if isinstance(given, Mapping) else given,
            lambda path: registry.load(path, kind),
            checked,
        )
        return dict(zip(given, models.values())) if isinstance(given, Mapping) else models

    def _read(
        self, role: str, given: Any, read: Callable[[PathLike], Any], take: Callable[[Any], Any]
    ) -> dict[str, Any]:
        """Each of the things given, by a short name: `read` from a path, or else `take`n."""
        found: dict[str, Any] = {}
        parts = _several(role, given)
        shorts = [_short(part) for part in parts if isinstance(part, str | os.PathLike)]
        for part in parts:
            if isinstance(part, str | os.PathLike):
                data = read(part)
                path = Path(model_path(part) if isinstance(data, Model) else part)
                name = _short(part) if shorts.count(_short(part)) == 1 else os.fspath(part)
                files = {os.fspath(part): sha256(path) if path.is_file() else _digest(data)}
            elif isinstance(data := take(part), Model):
                name, files = data.method, {}
            else:
                files = getattr(data, "files", None) or {role: _digest(data)}
                name = _short(next(iter(files)))
            found[unused(name, found)] = data
            self.inputs += [InputHash(role, *file) for file in files.items()]
        return found

    def _document(self, path: PathLike) -> Batches:
        batches = read_batches(path, self.encoding)
        return [Batch(batch.words, batch.breaks, batch.gaps) for batch in batches]

    @staticmethod
    def _filled(role: str, names: Iterable[str], data: Content) -> Content:
        if names and not data:
            raise HistnormError(f"{', '.join(names)}: --{role} has no words")
        return data


def words_of(tagged: Tagged) -> Batch:
    return Batch.of([word for word, _ in sentence] for sentence in tagged)


def unused(name: str, taken: Container[str]) -> str:
    return unused(f"{name}′", taken) if name in taken else name


def _several(role: str, given: Any) -> list[Any]:
    """Tell several files, corpora or models from one corpus that is a list of its rows."""
    whole = str, os.PathLike, Pairs, Tagged, Model
    if given is None or isinstance(given, whole):
        return [] if given is None else [given]
    parts = list(checks.items(role, given, "a path or a list"))
    return parts if all(isinstance(part, whole) for part in parts) else [parts]


def _digest(data: Any) -> str:
    """The hash of data that has no file."""
    rows = [row.words if isinstance(row, Batch) else row for row in data]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def _short(path: PathLike) -> str:
    """Other endings may be all that tells two models apart, as in `sv.lev` and `sv.smt`."""
    return Path(path).name.removesuffix(".histnorm").removesuffix(".tsv").removesuffix(".conllu")
