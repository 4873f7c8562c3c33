"""Decorators for numba kernels, with a disk cache that never serves stale or damaged code."""

import functools
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from histnorm.support.files import cache_folder
from histnorm.support.fingerprints import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It cannot allocate or return arrays.

    That lets numba drop its reference counting, which would run for every array of a NamedTuple
    on every call, and cost more than the work in a trie or n-gram step.
    """
    return _compile(function, _nrt=False)


def allocating_kernel(function: Function) -> Function:
    """Like `kernel`, for a function that allocates arrays."""
    return _compile(function)


def inner(function: Function) -> Function:
    """A function that only kernels call. It is compiled into them, and cannot allocate either."""
    options = {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True}
    return cast(Function, register_jitable(error_model="numpy", **options)(function))


def _compile(function: Function, **options: bool) -> Function:
    compiled = numba.njit(
        function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options
    )
    # numba checks only the kernel's own file, so the folder's name covers the files it imports.
    folder = cache_folder() / "kernels" / fingerprint(Path(function.__code__.co_filename))
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    with suppress(RuntimeError):  # no folder is writable
        compiled._cache = _KernelCache(function)
    numba.config.CACHE_DIR = previous
    return cast(Function, compiled)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, where a file that cannot be read or written only costs a compilation."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import all that it can compile, SciPy too. Loading needs only this.
        rtsys.initialize(context)
        try:
            if code := self._load_overload(signature, context):
                return code
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
        _explain_the_wait()
        return None

    def save_overload(self, *entry: Any) -> None:
        with suppress(Exception):  # the disk is full, or the damaged index is read-only
            super().save_overload(*entry)


@functools.cache
def _explain_the_wait() -> None:
    logging.getLogger(__name__).info("compiling for this machine; later runs skip this")
