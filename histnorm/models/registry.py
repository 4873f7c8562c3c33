"""Finding normalisers and taggers by name. Built-ins are entry points like any plugin."""

import tempfile
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from histnorm.models import store
from histnorm.models.base import Model, parameters, refuse_unknown
from histnorm.models.catalogue import model_path
from histnorm.models.records import rebuild
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike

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


def method_of(model: PathLike, kind: str) -> str:
    with store.reading(model):
        return str(manifest(model, kind)["method"])


def load(path: PathLike, kind: str | None = None, **settings: object) -> Any:
    """Open a normaliser or tagger, by its path or a downloaded name.

    `settings` replace the saved ones.
    """
    with store.reading(path := model_path(path)):
        saved = store.read_manifest(path, kind)
        backend = find(saved["kind"], saved["method"])
    refuse_unknown(backend, settings.keys() - parameters(backend))
    for name in settings.keys() & backend.setting_checks:
        settings[name] = backend.setting_checks[name](name, settings[name])
    with store.reading(path):
        model = backend(**saved["settings"] | settings)
        model.restore(store.read_state(path))
        model.inferred = frozenset(rebuild(list[str], saved.get("inferred", []))).difference(
            settings
        )
        model.is_fitted, model.provenance = True, dict(saved["provenance"])
        return model


def dumps(model: Model) -> bytes:
    """The file that `save` writes, but left uncompressed, since it is about to be read again."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model")
        store.write(path, model.manifest(), model.state(), compress=False)
        return path.read_bytes()


def loads(content: bytes) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model")
        path.write_bytes(content)
        return load(path)
