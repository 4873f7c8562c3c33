"""Which corpora there are, and where their files and models are kept once downloaded."""

import functools
import hashlib
import tomllib
from dataclasses import dataclass
from pathlib import Path

from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, cache_folder, sha256


@dataclass(frozen=True)
class File:
    role: str
    """`train`, or `dev` for what is held out."""
    url: str
    sha256: str | None = None
    git_blob: str | None = None

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def is_at(self, path: Path) -> bool:
        """Whether the path holds this file, whole and unchanged."""
        if not path.is_file():
            return False
        if self.sha256:
            return sha256(path) == self.sha256
        blob = b"blob %d\0%b" % (path.stat().st_size, path.read_bytes())
        return hashlib.sha1(blob).hexdigest() == self.git_blob


@dataclass(frozen=True)
class Corpus:
    name: str
    kind: str
    """What it trains: a `normaliser` or a `tagger`."""
    lang: str
    texts: str
    period: str
    makers: str
    licence: str
    files: tuple[File, ...]
    grammar: bool = False
    xpos: str | None = None

    @property
    def folder(self) -> Path:
        return cache_folder() / "corpora" / self.name

    @property
    def model(self) -> Path:
        return self.folder / "model.histnorm"

    @property
    def credit(self) -> str:
        return f"{self.texts}, {self.period}; {self.makers}; {self.licence}"

    def paths(self) -> list[str]:
        """The downloaded files to train on."""
        files = {self.folder / file.name: file for file in self.files if file.role == "train"}
        if not all(file.is_at(path) for path, file in files.items()):
            raise self.missing()
        return list(map(str, files))

    def missing(self) -> HistnormError:
        return HistnormError(f"{self.name}: not downloaded; run `histnorm download {self.name}`")


@functools.cache
def corpora() -> dict[str, Corpus]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        name: Corpus(name, **facts | {"files": tuple(File(**file) for file in facts["files"])})
        for name, facts in listed.items()
    }


def named(argument: PathLike | None) -> Corpus | None:
    """The corpus that an argument stands for. A file of the same name goes first."""
    if not isinstance(argument, str) or Path(argument).is_file():
        return None
    return corpora().get(argument)


def model_path(model: PathLike) -> PathLike:
    """The file of a model that is given by its path, or by a downloaded name."""
    if not (corpus := named(model)):
        return model
    if not corpus.model.is_file():
        raise corpus.missing()
    return corpus.model


def pair_files(*arguments: str) -> list[str]:
    """Paths of training pairs, with the files of a corpus in place of its name."""
    paths = []
    for argument in arguments:
        if (corpus := named(argument)) and corpus.kind != "normaliser":
            raise HistnormError(f"{argument}: this is tagged text, not pairs")
        paths += corpus.paths() if corpus else [argument]
    return paths
