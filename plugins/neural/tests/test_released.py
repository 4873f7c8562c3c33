"""The taggers that were saved with a release still open, and tag as they did."""

import json
from pathlib import Path

import pytest

import histnorm

MODELS = sorted(Path(__file__).parents[3].glob("tests/released/format-*/neural*.model"))


@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem)
def test_a_released_tagger_gives_its_tags(path):
    pipeline = histnorm.Pipeline(None, histnorm.load(path, device="cpu"), tag_confidences=True)
    tokens = pipeline(path.with_name("text.txt").read_text("utf-8"))
    tags, confidences = zip(*json.loads(path.with_suffix(".json").read_text("utf-8")))
    assert tuple(token.tag for token in tokens) == tags
    assert [token.tag_confidence for token in tokens] == pytest.approx(confidences, abs=1e-3)
