"""Finding normalisers and taggers by name. Built-ins are entry points like any plugin."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from histnorm.models import store
from histnorm.models.base import Model, parameters, refuse_unknown
from histnorm.models.catalogue import model_path, named
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike

_KINDS = "normaliser", "tagger"
_PLUGINS = {("tagger", "neural"): "./plugins/neural"}
"""The project's own plugins, and where they are in its repository."""


def methods(kind: str) -> list[str]:
    """The installed methods of a kind: `normaliser` or `tagger`."""
    return sorted(entry_points(group=f"histnorm.{kind}s").names)


def find(kind: str, method: str) -> type[Any]:
    for entry_point in entry_points(group=f"histnorm.{kind}s", name=method):
        found: type[Any] = entry_point.load()
        return found
    if plugin := _PLUGINS.get((kind, method)):
        raise HistnormError(
            f"the {method} {kind} is a plugin; install it with `pip install {plugin}` "
            "in a clone of histnorm"
        )
    raise HistnormError(f"unknown {kind} {method!r}; choose from {', '.join(methods(kind))}")


def manifest(model: PathLike, kind: str | None = None) -> store.State:
    """What a saved or downloaded model says of itself."""
    return store.read_manifest(model_path(model), kind)


def method_of(model: PathLike, kind: str, expected: str | None = None) -> str:
    with store.reading(model):
        method = str(manifest(model, kind)["method"])
    if expected not in (None, method):
        raise HistnormError(f"{os.fspath(model)}: this model is {method}, not {expected}")
    return method


def accepted(function: Callable[..., object], method: str, /, **given: object) -> dict[str, Any]:
    """The options that are set, which must all be parameters of a backend or of its `fit`."""
    given = {name: each for name, each in given.items() if each is not None and each is not False}
    if unknown := given.keys() - parameters(function):
        raise HistnormError(f"--{min(unknown).replace('_', '-')} does not apply to {method}")
    return given


def load(path: PathLike, kind: str | None = None, **settings: object) -> Any:
    """Open a normaliser or a tagger, by its path or a downloaded name.

    `settings` replace the saved ones. A mistake in them is not blamed on the file.
    """
    with store.reading(path := model_path(path)):
        saved = store.read_manifest(path, kind)
        if saved["kind"] not in _KINDS:
            kinds = " or a ".join(_KINDS)
            raise HistnormError(f"{os.fspath(path)}: this is a {saved['kind']}, not a {kinds}")
        backend = find(saved["kind"], saved["method"])
    refuse_unknown(backend, settings.keys() - parameters(backend))
    if "lexicon" in settings and "pairs" in saved["provenance"]:
        raise HistnormError("a model carries its lexicon; give --lexicon to `train`")
    for name in settings.keys() & backend.setting_checks:
        settings[name] = backend.setting_checks[name](name, settings[name])
    state = store.read_state(path)
    with store.reading(path), _named(path):
        return unpack(saved | {"state": state}, **settings)


def embed(model: Model) -> store.State:
    """A model as a part of another's state."""
    return model.manifest() | {"state": model.whole_state()}


def unpack(embedded: store.State, **settings: object) -> Any:
    saved = embedded["settings"]
    model = find(embedded["kind"], embedded["method"])(**saved | settings)
    model.restore_whole(embedded["state"])
    model.inferred = frozenset(embedded.get("inferred", ())) & (saved.keys() - settings.keys())
    model.is_fitted, model.provenance = True, {**embedded["provenance"]}
    return model


def dumps(model: Model) -> bytes:
    """The file that `save` writes, but left uncompressed, since it is about to be read again."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model")
        store.write(path, model.manifest(), model.whole_state(), compress=False)
        return path.read_bytes()


def loads(content: bytes) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model")
        path.write_bytes(content)
        return load(path)


@contextmanager
def _named(path: PathLike) -> Iterator[None]:
    try:
        yield
    except HistnormError as error:
        raise HistnormError(f"{os.fspath(path)}: {error}") from None


def describe(model: PathLike) -> store.State:
    """What a model says of itself, with a downloaded one's credit. A damaged one is refused."""
    store.read_state(path := model_path(model))
    saved = store.read_manifest(path)
    if corpus := named(model):
        saved["provenance"]["corpora"] = {corpus.name: corpus.credit}
    return saved
