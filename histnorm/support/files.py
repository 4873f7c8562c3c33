"""Reading text from files, and writing files whole or not at all."""

import codecs
import hashlib
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import platformdirs
import webencodings

from histnorm.support.errors import HistnormError

PathLike = str | os.PathLike[str]

DRAFT_SUFFIX = ".histnorm-part"
"""Ends the name of a hidden file that is still being written."""

WORD = "a Word file"

_BLOCK_BYTES = 1 << 16
_NOT_TEXT = {
    rb"%PDF-": "a PDF file",
    rb"PK\x03\x04.*word/(?:document|_rels)": WORD,
    rb"PK\x03\x04.*xl/(?:work|_rels)": "an Excel workbook",
    rb"PK\x03\x04.*vnd\.oasis\.opendocument": "an OpenDocument file",
    rb"PK\x03\x04": "a zip archive, such as a Word file",
    rb"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    rb"\{\\rtf": "an RTF file",
    rb"\x1f\x8b": "a gzip archive",
    rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*": "an image",
}


@dataclass
class Source:
    """An input file, or standard input if the path is `-`."""

    path: PathLike
    encoding: str = "utf-8"
    utf8_only: bool = False
    """True for a file that `--encoding` does not apply to, so that no error suggests it."""

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == "-" else os.fspath(self.path)

    @property
    def suffix(self) -> str:
        return Path(self.path).suffix.lower()

    @property
    def head(self) -> bytes:
        """The first bytes. Looking at them does not use them up, even in a pipe."""
        return self._opened[0]

    def blocks(self) -> Iterator[bytes]:
        """The bytes, in blocks of a fixed size."""
        head, rest = self._opened
        del self._opened
        yield head
        yield from rest

    def opening(self) -> str:
        """Roughly how the text begins, to tell its format by."""
        return str(webencodings.decode(self.head, self._codec(), errors="ignore")[0])

    def chunks(self) -> Iterator[str]:
        """The text in pieces, with its line ends as they are. A byte-order mark wins."""
        if kind := binary_kind(self.head):
            raise HistnormError(f"{self.name}: this is {kind}, not text; save it as plain text")
        line = 1
        try:
            for chunk in webencodings.iter_decode(self.blocks(), self._codec(), errors="strict")[0]:
                if "\0" in chunk:
                    line += chunk.count("\n", 0, chunk.index("\0"))
                    raise HistnormError(
                        f"{self.name}:{line}: a NUL character, so this is not text; "
                        + self._advice("if it was saved as UTF-16, add --encoding utf-16-le")
                    )
                line += chunk.count("\n")
                yield chunk
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            name = self.encoding if error.encoding == "charmap" else error.encoding
            raise HistnormError(
                f"{self.name}:{line}: not valid {name.upper()}; "
                + self._advice(
                    "name its encoding, such as --encoding cp1252 if it was saved on Windows"
                )
            ) from None
        except UnicodeError as error:
            raise HistnormError(f"{self.name}:{line}: {error}; check --encoding") from None

    def text(self) -> str:
        return "".join(self.chunks())

    def _advice(self, about_encoding: str) -> str:
        return "save the file as UTF-8" if self.utf8_only else about_encoding

    def _codec(self) -> object:
        try:
            "a".encode(self.encoding)  # codecs such as base64 are refused here
        except (LookupError, UnicodeError):
            raise HistnormError(f"unknown encoding {self.encoding!r}") from None
        return webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))

    @cached_property
    def _opened(self) -> tuple[bytes, Iterator[bytes]]:
        blocks = _read_blocks(self.path)
        return next(blocks, b""), blocks


def binary_kind(head: bytes) -> str | None:
    """What a file that begins with these bytes is, if it is a known kind that is not text."""
    return next((kind for start, kind in _NOT_TEXT.items() if re.match(start, head, re.S)), None)


def _read_blocks(path: PathLike) -> Iterator[bytes]:
    if path == "-":
        yield from iter(lambda: sys.stdin.buffer.read(_BLOCK_BYTES), b"")
        return
    with explained(path), Path(path).open("rb") as file:
        yield from iter(lambda: file.read(_BLOCK_BYTES), b"")


@contextmanager
def explained(path: PathLike) -> Iterator[None]:
    """Report what the system refuses as one line that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise HistnormError(f"{os.fspath(path)}: {error.strerror or error}") from None


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error."""
    if os.fspath(path).endswith(("/", os.sep)):
        raise HistnormError(f"{os.fspath(path)}: this names a folder, but a file is to be written")
    with explained(path):
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe
            with Path(path).open("wb") as device:
                yield device
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{uuid.uuid4().hex}{DRAFT_SUFFIX}")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    target.open("ab").close()  # a rename would ignore write protection
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def has_content(path: PathLike) -> bool:
    """Whether this is a regular file that is not empty."""
    return os.path.isfile(path) and os.path.getsize(path) > 0  # noqa: PTH113, PTH202


def sha256(path: PathLike) -> str:
    with explained(path), Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hashes_by_name(path: PathLike) -> dict[str, str]:
    """What a model records of a file that it was trained on. A pipe cannot be read again."""
    return {Path(path).name: sha256(path)} if Path(path).is_file() else {}


def cache_folder() -> Path:
    """Where compiled kernels and lexicons are kept. All of it can be rebuilt."""
    return Path(os.environ.get("HISTNORM_CACHE") or platformdirs.user_cache_dir("histnorm"))
