import multiprocessing
from itertools import repeat
from pathlib import Path
from types import SimpleNamespace

import pytest

from histnorm import HistnormError, LevenshteinNormaliser, Pipeline, load
from histnorm.formats.text import TextSegment
from histnorm.normalisers.variety import Variety
from histnorm.runs import workers
from histnorm.runs.job import Job, Part
from histnorm.runs.workers import TASKS_AHEAD, on_cores

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_jobs_write_the_same_bytes_and_name_the_same_bad_files(cli, library, folder, tree):
    folder({"in/bad.xml": "<TEI>", "in/scene.xml": (EXAMPLES / "scene.tei.xml").read_bytes()})
    folder({"own.tsv": "dem\tdom\n", "words.txt": "brev\nhava\n"})
    cli("train-tagger", EXAMPLES / "tagging/modern.tsv", "-o", "tagger", "--lang", "sv")
    options = "--tagger", "tagger", "--probabilities", "--exceptions", "own.tsv"
    options += "--lexicon", "words.txt"
    for jobs in 1, 2:
        messages = cli("tag", "in", "-o", jobs, *options, "--jobs", jobs, fail=True).stderr
        assert "bad.xml:1" in messages
    assert len(tree("1")) == 502
    assert tree("1", hidden=True) == tree("2", hidden=True)


def test_every_segment_of_a_large_file_has_the_variety_of_the_first(normalise):
    text = "vad skriver kvinnan av dem.\n" * 20_000 + "hvad skrifver qvinnan.\n" * 60_000
    assert normalise("--jobs", 2, input=text).stdout == normalise(input=text).stdout == text
    assert "hvad" not in normalise("--jobs", 2, input=text[-1_000_000:]).stdout


def test_input_is_taken_only_as_fast_as_it_is_done_and_a_killed_worker_is_told(model):
    tasks = repeat([Part(TextSegment("a.txt", "hvad", 1, 0))], 1000)
    before = set(multiprocessing.active_children())
    outcomes = on_cores(2, Job(Pipeline(load(model))), tasks)
    assert next(outcomes)[0].output == b"vad"
    assert tasks.__length_hint__() == 1000 - 2 * TASKS_AHEAD
    (set(multiprocessing.active_children()) - before).pop().kill()
    with pytest.raises(HistnormError, match="a worker was killed"):
        list(outcomes)


def test_a_worker_with_other_versions_refuses_the_job(model, monkeypatch):
    packed = Job(Pipeline(load(model))).packed
    monkeypatch.setattr("histnorm.runs.job.__version__", "0.0")
    with pytest.raises(HistnormError, match=r"a worker has histnorm 0\.0"):
        Job.unpack(packed)


def test_a_worker_can_be_handed_a_variety_that_it_has_never_judged():
    job = Job.unpack(Job(Pipeline(LevenshteinNormaliser())).packed)
    (outcome,) = job.annotate([Part(TextSegment("a.txt", "Theil", 1, 0), Variety("de", "1850"))])
    assert outcome.output == b"Teil"


def test_windows_gets_no_more_workers_than_it_allows(model, monkeypatch):
    job, sizes = Job(Pipeline(load(model))), []
    pool = SimpleNamespace(shutdown=lambda **_: None)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda n, *_: sizes.append(n) or pool)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    assert (list(on_cores(64, job, [])), sizes) == ([], [61])
