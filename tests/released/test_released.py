"""What users stored with a release still opens, and does what it did. `save.py` made the files."""

import json
from pathlib import Path

import pytest

import histnorm
from histnorm.formats.word_lists import read_exceptions

FOLDER = Path(__file__).parent
MODELS = [
    pytest.param(path, marks=[pytest.mark.kenlm] * ("kenlm" in path.stem), id=path.stem)
    for path in sorted(FOLDER.glob("format-*/*.model"))
    if "neural" not in path.stem  # the plugin's own tests open these
    and "untrained" not in path.stem
]


def output(model, text):
    if model.kind == "normaliser":
        return [(token.norm, token.confidence) for token in model.tokens(text)]
    tokens = histnorm.Pipeline(None, model, tag_confidences=True)(text)
    return [(token.tag, token.tag_confidence) for token in tokens]


@pytest.mark.parametrize("path", MODELS)
def test_a_model_gives_its_output_also_after_it_is_saved_again(path, tmp_path):
    text = path.with_name("text.txt").read_text("utf-8")
    labels, confidences = zip(*json.loads(path.with_suffix(".json").read_text("utf-8")))
    histnorm.load(path).save(tmp_path / "again")
    for model in histnorm.load(path), histnorm.load(tmp_path / "again"):
        assert tuple(zip(*output(model, text))) == (labels, pytest.approx(confidences, abs=1e-3))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("format-*/lev-untrained.model")))
def test_an_untrained_model_keeps_its_settings_and_follows_todays_default(path, tmp_path):
    text, model = path.with_name("text.txt").read_text("utf-8"), histnorm.load(path)
    model.save(tmp_path / "again")
    today = histnorm.LevenshteinNormaliser("qaa", lexicon=model.lexicon, min_confidence=0.6)
    assert model.get_params() == today.get_params()
    assert output(model, text) == output(today, text)
    assert output(histnorm.load(tmp_path / "again"), text) == output(today, text)
    assert "rereko" in model.normalise(text)


@pytest.mark.parametrize("kind", ["xlsx", "csv", "tsv"])
def test_a_corrected_sheet_is_read(kind):
    assert read_exceptions(FOLDER / f"format-1/sheet.{kind}") == {"in": "inn", "fwita": "vita"}
