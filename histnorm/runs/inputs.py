"""The files that a command's arguments stand for."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TextIO

from histnorm.support import checks
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike

Identity = tuple[int, int] | str
"""A device and an inode, or on a file system that has no inodes the resolved path."""


Paths = PathLike | Iterable[PathLike]
"""One file or folder, or several."""


class Input(NamedTuple):
    path: str
    name: str
    """Its path below the folder that is mirrored."""
    size: int | None = None
    """In bytes, if it is a regular file."""


class FoundFiles(NamedTuple):
    inputs: list[Input]
    holds_output: bool
    """Whether the output is a folder among the sources, whose files were therefore left out."""


def paths_of(name: str, given: Paths) -> list[str]:
    several = (
        [given] if isinstance(given, str | os.PathLike) else checks.items(name, given, "paths")
    )
    return checks.strings(
        name, (os.fspath(p) if isinstance(p, os.PathLike) else p for p in several)
    )


def find(arguments: Sequence[str], include: Sequence[str], output: str) -> FoundFiles:
    """Files as they are given, and those in folders by name, except the hidden ones.

    One folder's files are named from inside it. Several arguments are named from the folder that
    they are all in.
    """
    places = [Path(os.path.abspath(argument)).parts[1:] for argument in arguments]  # noqa: PTH100
    is_one_folder = len(places) == 1 and Path(arguments[0]).is_dir()
    levels = zip(*(parts if is_one_folder else parts[:-1] for parts in places))
    root = list(takewhile(lambda names: len(set(names)) == 1, levels))
    walk, inputs = _Walk(include, identity(output)), list[Input]()
    for argument, parts in zip(arguments, places):
        name = "/".join(parts[len(root) :])
        if argument == "-" or not Path(argument).is_dir():
            inputs.append(Input(argument, name, _size(_status(argument))))
        elif found := list(walk.below(str(Path(argument)), name and name + "/", set())):
            inputs += found
        else:
            problem = "no file here matches --include" if include else "no file here"
            raise HistnormError(f"{argument}: {problem}")
    return FoundFiles(inputs, walk.met_output)


def without(inputs: list[Input], path: PathLike | None) -> list[Input]:
    """The inputs other than a file that is no source, but may lie in a folder of them."""
    own = identity(path) if path else None
    return [each for each in inputs if identity(each.path) != own] if own else inputs


def identity(path: PathLike) -> Identity | None:
    """What tells a file from all others, whatever links lead to it. None if there is no file."""
    if not (status := _status(path)):
        return None
    return _inode(status) or os.path.normcase(os.path.realpath(path))


def stream_identity(stream: TextIO | None) -> Identity | None:
    """That of the regular file which a standard stream has been led to, if any."""
    with suppress(OSError, ValueError):
        if stream and _size(status := os.fstat(stream.fileno())) is not None:
            return _inode(status)
    return None


@dataclass
class _Walk:
    """Follows links, but not into the output or back to a folder above."""

    include: Sequence[str]
    output: Identity | None
    met_output: bool = False

    def below(self, folder: str, prefix: str, above: set[Identity | None]) -> Iterator[Input]:
        if (own := identity(folder)) in above:
            return
        if above and own == self.output:
            self.met_output = True
            return
        try:
            entries = sorted(os.scandir(folder), key=attrgetter("name"))
        except OSError:
            yield Input(folder, prefix)
            return
        for entry in (entry for entry in entries if not entry.name.startswith(".")):
            status, name = _status(entry.path), prefix + entry.name
            if status and _size(status) is None:
                if entry.is_dir():
                    yield from self.below(entry.path, name + "/", above | {own})
            elif not self.include or any(fnmatch(entry.name, glob) for glob in self.include):
                yield Input(entry.path, name, _size(status))


def _status(path: PathLike) -> os.stat_result | None:
    try:
        return os.stat(path) if path != "-" else None  # noqa: PTH116
    except OSError:  # reading it will tell why
        return None


def _size(status: os.stat_result | None) -> int | None:
    return status.st_size if status and stat.S_ISREG(status.st_mode) else None


def _inode(status: os.stat_result) -> Identity | None:
    return (status.st_dev, status.st_ino) if status.st_ino else None
