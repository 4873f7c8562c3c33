"""A user's own KenLM model, kept as the bytes of its ARPA or binary file."""

import os
import re
import tempfile
from collections.abc import Iterable
from functools import cached_property
from math import log
from pathlib import Path
from typing import Any, Self

import numpy as np

from histnorm.strings.symbols import END, START
from histnorm.support.arrays import Floats
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source

_INSTALL = "MAX_ORDER={} pip install --no-cache-dir --force-reinstall kenlm"
_TOKENS = {START: "<s>", END: "</s>", " ": "<space>"}


def tokens(text: str) -> str:
    """For a character model: `a b` as `a <space> b`, and other invisible ones like `<U+00A0>`."""
    if text.isalpha():
        return " ".join(text)
    return " ".join(
        _TOKENS.get(letter) or (letter if letter.isprintable() else f"<U+{ord(letter):04X}>")
        for letter in text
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
            raise HistnormError(f"{self.name} needs kenlm: {_INSTALL.format(10)}") from None
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        config.load_method = kenlm.LoadMethod.READ
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model")
            path.write_bytes(self.content)
            try:
                return kenlm.Model(str(path), config)
            except (OSError, UnicodeError) as error:
                if order := re.search(r"has order (\d+) but KenLM was compiled", str(error)):
                    command = _INSTALL.format(max(10, int(order[1])))
                    problem = f"kenlm was built for an order below {order[1]}: {command}"
                else:
                    problem = "not an ARPA file or a KenLM binary"
                raise HistnormError(f"{self.name}: {problem}") from None
