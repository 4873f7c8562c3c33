"""The model file: a zip of a JSON manifest, a JSON state, arrays and opaque files. No pickle."""

import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from histnorm import __version__
from histnorm.models import migrations
from histnorm.support.errors import HistnormError, OverwriteError
from histnorm.support.files import PathLike, Source, has_content, replacing

FORMAT = 2

_SIGNATURE = re.compile(rb"PK\x03\x04.{26}manifest\.json", re.DOTALL)

State = dict[str, Any]
"""JSON values, NumPy arrays and `bytes`, nested in dicts. A NamedTuple is saved as a dict."""


def save(path: PathLike, manifest: State, state: State, force: bool = False) -> None:
    if not force:
        check_replaceable(path)
    write(path, manifest, state)


def check_replaceable(path: PathLike) -> None:
    """A model takes the place of a model or of an empty file, and of nothing else."""
    if has_content(path) and not is_model(path):
        raise OverwriteError(path, "this is not a model")


def is_model(path: PathLike) -> bool:
    """Whether a file begins like a model. A damaged one counts."""
    return bool(_SIGNATURE.match(Source(path).head))


def write(path: PathLike, manifest: State, state: State, compress: bool = True) -> None:
    """Write atomically. Equal content gives equal bytes."""
    manifest = {"format": FORMAT, "histnorm": __version__} | manifest
    compression = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive,
    ):
        _put(archive, "manifest.json", json.dumps(manifest, indent=1).encode())
        _put(archive, "state.json", json.dumps(_pack(archive, "state", state)).encode())


def read_manifest(path: PathLike, kind: str | None = None) -> State:
    with _opened(path) as archive:
        manifest: State = json.loads(archive.read("manifest.json"))
        if manifest["format"] > FORMAT:
            raise HistnormError(
                f"{os.fspath(path)}: saved by histnorm {manifest['histnorm']} in a newer "
                f"format than {__version__} reads; upgrade histnorm"
            )
        if kind and manifest["kind"] != kind:
            raise HistnormError(f"{os.fspath(path)}: this is a {manifest['kind']}, not a {kind}")
        return migrations.manifest_from_1(manifest) if manifest["format"] == 1 else manifest


def read_state(path: PathLike) -> State:
    """The state in today's format, whichever the file has."""
    manifest = read_manifest(path)
    with _opened(path) as archive:
        state: State = _unpack(archive, json.loads(archive.read("state.json")))
        return migrations.state_from_1(manifest, state) if manifest["format"] == 1 else state


@contextmanager
def reading(path: PathLike) -> Iterator[None]:
    """Report whatever a broken model file causes as one line."""
    try:
        yield
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise HistnormError(f"{os.fspath(path)}: {error.strerror}") from None
    except (
        zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError,
        LookupError, ValueError, TypeError, AttributeError, ArithmeticError, MemoryError,
    ) as error:  # fmt: skip
        raise HistnormError(f"{os.fspath(path)}: damaged, or not a histnorm model") from error


@contextmanager
def _opened(path: PathLike) -> Iterator[zipfile.ZipFile]:
    with reading(path), zipfile.ZipFile(path) as archive:
        yield archive


def _put(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    with archive.open(name, "w", force_zip64=True) as member:  # dated 1980, not today
        member.write(content)


def _pack(archive: zipfile.ZipFile, name: str, value: Any) -> Any:
    """Move arrays and bytes into the archive. Every value is wrapped, so none can pose as one."""
    if isinstance(value, np.ndarray):
        with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
            np.lib.format.write_array(member, value, allow_pickle=False)
        return {"array": f"{name}.npy"}
    if isinstance(value, bytes):
        _put(archive, name, value)
        return {"file": name}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping) and any(map(_has_parts, value.values())):
        return {"parts": {key: _pack(archive, f"{name}/{key}", value[key]) for key in value}}
    return {"json": value}


def _has_parts(value: Any) -> bool:
    if isinstance(value, Mapping):
        return any(map(_has_parts, value.values()))
    return isinstance(value, np.ndarray | bytes) or hasattr(value, "_asdict")


def _unpack(archive: zipfile.ZipFile, packed: State) -> Any:
    if "array" in packed:
        with archive.open(packed["array"]) as member:
            return np.lib.format.read_array(member, allow_pickle=False)
    if "file" in packed:
        return archive.read(packed["file"])
    if "parts" in packed:
        return {key: _unpack(archive, part) for key, part in packed["parts"].items()}
    return packed["json"]
