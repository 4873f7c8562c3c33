"""The files that a command's arguments stand for."""

import os
import stat
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from itertools import takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike

Identity = tuple[int, int]


class Input(NamedTuple):
    path: str
    name: str
    """Its path below the folder that is mirrored."""
    size: int | None = None
    """In bytes, if it is a regular file."""
    identity: Identity | None = None


def find(arguments: Sequence[str], include: Sequence[str], output: str) -> list[Input]:
    """Files as they are given, and those in folders by name, except the hidden ones.

    One folder's files are named from inside it. Several arguments are named from the folder that
    they are all in.
    """
    places = [Path(os.path.abspath(argument)).parts[1:] for argument in arguments]  # noqa: PTH100
    is_one_folder = len(places) == 1 and Path(arguments[0]).is_dir()
    levels = zip(*(parts if is_one_folder else parts[:-1] for parts in places))
    root = list(takewhile(lambda names: len(set(names)) == 1, levels))
    written, inputs = identity(output), list[Input]()
    for argument, parts in zip(arguments, places):
        name = "/".join(parts[len(root) :])
        if argument == "-" or not Path(argument).is_dir():
            inputs.append(_described(argument, name))
            continue
        if identity(argument) == written:
            raise HistnormError(f"{output}: this is also an input; write to another folder")
        found = list(_walk(str(Path(argument)), name and name + "/", include, {written}))
        if not found:
            problem = "no file here matches --include" if include else "no file here"
            raise HistnormError(f"{argument}: {problem}")
        inputs += found
    return inputs


def identity(path: PathLike) -> Identity | None:
    """What tells a file from all others, whatever links lead to it."""
    return _described(os.fspath(path), "").identity


def _described(path: str, name: str) -> Input:
    try:
        status = os.stat(path) if path != "-" else None  # noqa: PTH116
    except OSError:  # reading it will tell why
        status = None
    if status is None:
        return Input(path, name)
    size = status.st_size if stat.S_ISREG(status.st_mode) else None
    return Input(path, name, size, (status.st_dev, status.st_ino))


def _walk(
    folder: str, prefix: str, include: Sequence[str], avoided: set[Identity | None]
) -> Iterator[Input]:
    """Follows links, but not into the output or back to a folder above."""
    if (own := identity(folder)) in avoided:
        return
    try:
        entries = sorted(os.scandir(folder), key=attrgetter("name"))
    except OSError:
        yield Input(folder, prefix)
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        found = _described(entry.path, prefix + entry.name)
        if found.size is None and found.identity:
            if entry.is_dir():
                yield from _walk(entry.path, found.name + "/", include, avoided | {own})
        elif not include or any(fnmatch(entry.name, pattern) for pattern in include):
            yield found
