"""Hashes of source code. They name the cached files that the code produces."""

import functools
import hashlib
import re
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(
    r"^(?:from (histnorm[\w.]*) import (\([^)]*\)|.*)|import (histnorm[\w.]*))", re.MULTILINE
)


@functools.cache
def fingerprint(module: Path) -> str:
    """Hash a module, and all of histnorm that its top-level imports lead to."""
    reached, pending = {module}, [module]
    while pending:
        new = _imports(pending.pop()) - reached
        reached |= new
        pending += new
    return hashlib.sha256(b"".join(map(_source, sorted(reached)))).hexdigest()[:16]


@functools.cache
def _source(module: Path) -> bytes:
    return module.read_bytes()


@functools.cache
def _imports(module: Path) -> set[Path]:
    """In `from a import b`, either name may be a module."""
    names = []
    for parent, children, alone in _IMPORT.findall(_source(module).decode()):
        names += [parent or alone, *(f"{parent}.{name}" for name in re.findall(r"\w+", children))]
    places = (_ROOT.joinpath(*name.split(".")) for name in names)
    files = (file for at in places for file in (at.with_suffix(".py"), at / "__init__.py"))
    return {file for file in files if file.name.islower() and file.is_file()}
