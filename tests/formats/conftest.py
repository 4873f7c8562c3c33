import json
from itertools import pairwise
from pathlib import Path

import pytest

from histnorm import Candidate, HistnormError, Normaliser, Pipeline, Tagger, formats
from histnorm.formats.base import Options
from histnorm.formats.selectors import selectors
from histnorm.runs.job import Job, Part
from histnorm.support.files import Source
from histnorm.text.folding import fold

BINARY = ".html", ".docx"
RULES = {"hv": "v", "fv": "v", "qv": "kv", "vnd": "und", "th": "t", "&": "och"}


class Respeller(Normaliser):
    """Applies a few rules, and joins `till baka`."""

    def candidates(self, words, variety):
        for form in map(fold, words):
            for old, new in RULES.items():
                form = form.replace(old, new)
            yield [Candidate(form)]

    def knows(self, word):
        return word == "&"

    def choose(self, batch, readings, variety):
        for index, pair in enumerate(pairwise(batch.words)):
            if pair == ("till", "baka"):
                readings[index : index + 2] = (Candidate("tillbaka"),), (Candidate(""),)


class ShapeTagger(Tagger):
    """Tags words as X, and all else as PUNCT."""

    fit = state = restore = None

    def annotate(self, batch, confidences=False):
        batch.tags = ["X" if word[0].isalnum() else "PUNCT" for word in batch.words]


@pytest.fixture(scope="session")
def convert(tmp_path_factory):
    """Normalise, or also `tag`, a file with this content. A page or a .docx stays bytes."""
    folder = tmp_path_factory.mktemp("formats")

    def convert(content, name="in.xml", to=None, tag=False, normalise=True, skip=(), **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        pipeline = Pipeline(Respeller() if normalise else None, ShapeTagger() if tag else None)
        job = Job(pipeline, None, to, Options(skip=selectors(skip), **options))
        source, pieces = Source(path), []
        for segment in formats.module(job.input_format(source)).segments(source, job.options):
            (outcome,) = job.annotate([Part(segment, pieces[0].variety if pieces else None)])
            if isinstance(outcome, HistnormError):
                raise outcome
            pieces.append(outcome)
        output = b"".join(piece.output for piece in pieces)
        return (
            output.decode()
            if to or isinstance(content, str) or not name.endswith(BINARY)
            else output
        )

    return convert


@pytest.fixture(scope="session")
def records(convert):
    """The objects of a file's `jsonl`."""

    def records(*arguments, **options):
        lines = convert(*arguments, to="jsonl", **options).split("\n")
        return list(map(json.loads, lines[:-1]))

    return records


@pytest.fixture(scope="session")
def corpora():
    folder = Path(__file__).parents[3] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the corpora are not beside the checkout")
    return folder
