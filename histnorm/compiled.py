"""Decorators for numba kernels, with a disk cache that never serves stale code."""

import functools
import hashlib
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from histnorm.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_IMPORT = re.compile(rb"^from histnorm\.([\w.]+) import", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, or that allocates arrays."""
    return _compile(function)


def inner(function: Function) -> Function:
    """Compile a hot function without reference counting. It cannot allocate or return arrays.

    numba otherwise counts references to every array of a NamedTuple on every call, which costs
    more than the work in a trie or n-gram step.
    """
    return _compile(function, _nrt=False, forceinline=True)


def _compile(function: Function, **options: bool) -> Function:
    # numba checks only the kernel's own file, so the folder's name covers the files it imports.
    folder = cache_folder() / "kernels" / _fingerprint(Path(function.__code__.co_filename))
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    jit = functools.partial(numba.njit, function, nogil=True, error_model="numpy", **options)
    try:
        return cast(Function, jit(cache=True))
    except RuntimeError:  # no folder is writable
        return cast(Function, jit())
    finally:
        numba.config.CACHE_DIR = previous


@functools.cache
def _fingerprint(path: Path) -> str:
    """Hash a module's source, and that of the compiled modules it imports from."""
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for module in _IMPORT.findall(source):
        imported = _PACKAGE.joinpath(*module.decode().split(".")).with_suffix(".py")
        if imported != path and imported.is_file() and b"compiled" in imported.read_bytes():
            digest.update(_fingerprint(imported).encode())
    return digest.hexdigest()[:16]


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explain the wait, once, when a kernel is not in the cache."""

    told = False

    def on_start(self, started: Any) -> None:
        if not self.told and started.data["dispatcher"].py_func.__module__.startswith("histnorm"):
            self.told = True
            logging.getLogger(__name__).info("compiling for this machine; later runs skip this")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
