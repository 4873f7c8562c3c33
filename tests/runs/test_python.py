"""What the commands do, done from Python."""

import contextlib
import io
import subprocess
import sys
from pathlib import Path

import pytest

import histnorm
from histnorm import HistnormError

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_each_file_has_a_result_and_the_output_of_the_command(normalise, model, folder, tree):
    folder({"in/a.txt": "hvad", "in/b.txt": b"\xff"})
    good, bad = histnorm.annotate_files([Path("in")], "python", normaliser=histnorm.load(model))
    assert (good.source, good.output, good.error) == (Path("in/a.txt"), Path("python/a.txt"), None)
    assert bad.output is None and "b.txt:1: not valid UTF-8" in str(bad.error)
    normalise("in", "-o", "command", fail=True)
    assert tree("python") == tree("command") == {"a.txt": "vad"}
    assert histnorm.annotate_files("in", "python", normaliser=model, resume=True)[0].done_before


def test_a_tagger_gets_the_default_normaliser_unless_none_is_asked_for(cli, write):
    tagger = histnorm.train_tagger(EXAMPLES / "tagging/modern.tsv", "tagger", lang="sv")
    for normaliser, form in (None, "kvinnan"), (False, "qvinnan"):
        histnorm.annotate_files(write("a", "qvinnan"), "out", normaliser=normaliser, tagger=tagger)
        assert Path("out").read_text().split()[:2] == ["qvinnan", form]


def test_a_source_is_protected(cli, model, write):
    with pytest.raises(HistnormError, match="also an input"):
        histnorm.annotate_files(write("a.txt", "af"), "a.txt", normaliser=model)


@pytest.mark.parametrize(
    "argument", [{"jobs": 0}, {"write_as": "pdf"}, {"skip": "note"}, {"normaliser": 5}], ids=str
)
def test_a_bad_argument_is_named(cli, model, write, argument):
    with pytest.raises(HistnormError, match=f"{next(iter(argument))} must be"):
        histnorm.annotate_files(write("a.txt", "af"), "out", **{"normaliser": model} | argument)


def test_a_script_needs_no_main_guard_to_use_several_cores(model, folder, tree, tmp_path):
    call = f"histnorm.annotate_files('in', 'out', normaliser={str(model)!r}, jobs=2)"
    folder({"in/a.txt": "af", "script.py": f"import histnorm\nprint(len({call}))"})
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path).split() == [b"1"]
    assert tree("out") == {"a.txt": "av"}


@pytest.mark.parametrize(
    "name", ["letter.txt", "letter-gold.tsv", "scene.tei.xml", "scan.alto.xml"]
)
def test_the_tokens_of_any_format_have_addresses(model, name):
    tokens = histnorm.read_tokens(EXAMPLES / name, normaliser=model)
    assert all(token.norm for token in tokens) and len(tokens) > 3
    assert len({token.address for token in tokens} - {None}) == len(tokens)


def test_training_describing_and_searching(cli, write):
    model = histnorm.train(write("pairs.tsv", "hafva\thava\n"), "model", method="lookup")
    assert histnorm.describe("model")["provenance"]["pairs"] == 1
    found = histnorm.variants(["hava"], write("a.txt", "hafva hava hafva"), model)
    assert found == {"hava": {"hafva": 2, "hava": 1}}


def test_a_notebooks_standard_output_gets_text(model, folder, tmp_path):
    folder({"a.txt": "hvad ö"})
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        histnorm.annotate_files(tmp_path / "a.txt", None, normaliser=model)
    assert printed.getvalue() == "vad ö"


def test_a_model_is_exported_to_a_folder_that_is_named_by_a_string(tmp_path):
    histnorm.train(EXAMPLES / "tagging/pairs.tsv", tmp_path / "model", method="smt", lang="xx")
    written = histnorm.export(tmp_path / "model", str(tmp_path / "parts"))
    assert sorted(written) == sorted((tmp_path / "parts").iterdir()) != []
