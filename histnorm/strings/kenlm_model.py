"""A user's own KenLM model, kept as the bytes of its ARPA or binary file."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable
from functools import cached_property
from math import log
from pathlib import Path
from textwrap import shorten
from typing import Any, Self

import numpy as np

from histnorm.strings.symbols import END, START
from histnorm.support.arrays import Floats
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source

_TOKENS = {START: "<s>", END: "</s>", " ": "<space>"}
_SOURCE_PLACE = re.compile(r"^.*? threw \w+(?: because `.*?')?\.\s", re.DOTALL)
# KenLM may quote a whole line of the file, so its message is cut after this many characters.
_LONGEST_REASON = 300


def tokens(text: str) -> str:
    """For a character model: `a b` as `a <space> b`, and other invisible ones like `<U+00A0>`."""
    if text.isalpha():
        return " ".join(text)
    return " ".join(
        _TOKENS.get(letter) or (letter if letter.isprintable() else f"<U+{ord(letter):04X}>")
        for letter in text
    )


def install_command(order: int = 10) -> str:
    """How to build kenlm here. Its source package has C++ that was generated for Python < 3.13."""
    if sys.version_info < (3, 13):
        return f"MAX_ORDER={order} pip install --no-cache-dir --force-reinstall kenlm"
    return (
        'cd "$(mktemp -d)" && pip install cython && '
        "pip download --no-deps --no-binary kenlm kenlm && tar xf kenlm-*.tar.gz && "
        f"cython --cplus kenlm-*/python/kenlm.pyx && MAX_ORDER={order} pip install ./kenlm-*/"
    )


class KenLM:
    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content

    @classmethod
    def read(cls, path: PathLike) -> Self:
        """Read a file, and make sure at once that it can be used."""
        model = cls(os.fspath(path), b"".join(Source(path).blocks()))
        model.costs([""])
        return model

    def costs(self, sentences: Iterable[str], whole: bool = True) -> Floats:
        """Negative natural logs for tokens between spaces. A `whole` sentence has its two ends."""
        score = self._model.score
        return np.fromiter((-log(10) * score(text, whole, whole) for text in sentences), float)

    def state(self) -> dict[str, Any]:
        return {"name": Path(self.name).name, "content": self.content}

    def __reduce__(self) -> tuple[type[Self], tuple[str, bytes]]:
        return type(self), (self.name, self.content)

    @cached_property
    def _model(self) -> Any:
        try:
            import kenlm
        except ImportError:
            raise HistnormError(f"{self.name} needs kenlm: {install_command()}") from None
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        config.load_method = kenlm.LoadMethod.READ
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model")
            path.write_bytes(self.content)
            try:
                return kenlm.Model(str(path), config)
            except (OSError, UnicodeError) as error:
                problem = _problem(error, path)
                raise HistnormError(f"{self.name}: {problem}") from None


def _problem(error: OSError | UnicodeError, path: Path) -> str:
    """Why KenLM refused a file, in one line and without its place in KenLM's source code."""
    message = str(error)
    if isinstance(error, UnicodeDecodeError):  # the message quotes bytes of the file
        message = error.object.decode(errors="replace")
    if order := re.search(r"has order (\d+) but KenLM was compiled", message):
        command = install_command(max(10, int(order[1])))
        return f"kenlm was built for an order below {order[1]}: {command}"
    if wrapped := re.fullmatch(r"Cannot read model '.*?' \((.*)\)", message, re.DOTALL):
        message = wrapped[1]
    reason = _SOURCE_PLACE.sub("", message).replace(str(path), "the file")
    reason = "".join(letter if letter.isprintable() else " " for letter in reason)
    return f"KenLM cannot read this as an ARPA or binary file: {shorten(reason, _LONGEST_REASON)}"
