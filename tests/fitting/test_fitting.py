import json
import sys
from pathlib import Path

import numpy as np
import pytest

import histnorm
from histnorm.fitting import __main__ as command
from histnorm.fitting import alternations, profiles, regression, sheet
from histnorm.text.pairs import Pairs

DATA = Path(__file__).parents[3] / "shared" / "data"
PAIRS = [("vnde", "unde"), ("unde", "unde"), ("dat", "dat"), ("dar", "dar"), ("af", "av")] * 20


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["fitting", *map(str, arguments)])
    command.main()


def test_the_weights_that_made_the_labels_are_found_by_name():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 20_000))
    labels = rng.random(len(a)) < 1 / (1 + np.exp(-(1 + 2 * a - b)))
    rows = regression.Observations({"a": a, "b": b}, labels, np.ones(len(a)))
    found = json.loads(regression.fit_weights([rows]))
    assert found == pytest.approx({"bias": 1, "a": 2, "b": -1}, abs=0.1)


def test_a_suggestion_is_wrong_unless_it_is_the_commonest_gold_form():
    normaliser = histnorm.LookupNormaliser().fit([("af", "av"), ("hvad", "vad")])
    gold = Pairs.of([("af", "av")] * 2 + [("af", "utav"), ("hvad", "vilket")])
    features, labels, weights = sheet.observe(normaliser, gold)
    assert (labels.tolist(), weights.tolist()) == ([False, True], [3, 1])
    assert ["bias", *features] == list(json.loads(sheet.WEIGHTS.read_bytes()))


def test_the_command_writes_the_weights_that_training_reads(tmp_path, monkeypatch):
    for name in alternations.CORPORA:
        (folder := tmp_path / "pairs" / name).mkdir(parents=True)
        (folder / "train.tsv").write_text("".join(f"{old}\t{new}\n" for old, new in PAIRS))
    shipped = json.loads(alternations.WEIGHTS.read_bytes())
    monkeypatch.setattr(alternations, "WEIGHTS", path := tmp_path / "weights.json")
    run(monkeypatch, tmp_path, "alternations")
    assert json.loads(path.read_bytes()).keys() == shipped.keys()

    monkeypatch.setattr("histnorm.normalisers.proxinette.alternations.WEIGHTS", path)
    for bias, form in (20, "unde"), (-20, "vnde"):
        path.write_text(json.dumps(dict.fromkeys(shipped, 0) | {"bias": bias}))
        model = histnorm.ProxinetteNormaliser().fit([["unde", "unde", "vnde"]])
        assert model.normalise("vnde") == form


@pytest.mark.parametrize(
    ("part", "message"), [("sheet", "no such file"), ("shet", "no part 'shet'")]
)
def test_a_missing_corpus_or_part_is_named(tmp_path, monkeypatch, capsys, part, message):
    with pytest.raises(SystemExit):
        run(monkeypatch, tmp_path, part)
    assert message in capsys.readouterr().err


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the corpora")
def test_a_shipped_profile_is_what_its_corpus_gives():
    path, table = next(profiles.refit(DATA))
    assert path.read_text("utf-8") == table
