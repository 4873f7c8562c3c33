"""Finding normalisers and taggers by name. Built-ins are entry points like any plugin."""

from importlib.metadata import entry_points
from typing import Any

from histnorm import store
from histnorm.errors import HistnormError
from histnorm.files import PathLike


def methods(kind: str) -> list[str]:
    """The installed methods of a kind: `normaliser` or `tagger`."""
    return sorted(entry_points(group=f"histnorm.{kind}s").names)


def find(kind: str, method: str) -> type[Any]:
    for entry_point in entry_points(group=f"histnorm.{kind}s", name=method):
        found: type[Any] = entry_point.load()
        return found
    raise HistnormError(f"unknown {kind} {method!r}; choose from {', '.join(methods(kind))}")


def load(path: PathLike, kind: str | None = None, **settings: object) -> Any:
    """Open a saved normaliser or tagger. `settings` replace the saved ones."""
    with store.reading(path):
        manifest = store.read_manifest(path, kind)
        model = find(manifest["kind"], manifest["method"])(**manifest["settings"] | settings)
        model.restore(store.read_state(path))
        model.provenance = manifest["provenance"]
        return model
