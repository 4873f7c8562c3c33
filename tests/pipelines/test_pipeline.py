import pickle
from pathlib import Path

import pytest

import histnorm
from histnorm import HMMTagger, LookupNormaliser, Pipeline

EXAMPLE = Path(__file__).parents[2] / "examples" / "tagging"


@pytest.fixture(scope="module")
def tagger():
    abbreviated = [("Han", "PRON"), ("såg", "VERB"), ("bl.a.", "ADV"), ("Anna", "PROPN")]
    return HMMTagger().fit([*histnorm.read_tagged(EXAMPLE / "modern.tsv"), abbreviated])


@pytest.fixture(scope="module")
def normaliser():
    return LookupNormaliser().fit(
        [*histnorm.read_pairs(EXAMPLE / "pairs.tsv"), ("ibref", "i brev")]
    )


def test_tokens_have_forms_tags_and_offsets(normaliser, tagger):
    text = "Hvad skrifver qvinnan ibref?"
    tokens = Pipeline(normaliser, tagger)(text)
    assert [token.norm for token in tokens] == ["Vad", "skriver", "kvinnan", "i brev", "?"]
    assert [token.tag for token in tokens[:3]] == ["PRON", "VERB", "NOUN"]
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert tokens[0].tag_confidence is None


def test_either_stage_may_be_left_out(normaliser, tagger):
    assert [(t.norm, t.tag) for t in Pipeline(normaliser)("gaf")] == [("gav", None)]
    (token,) = Pipeline(tagger=tagger, tag_confidences=True)("havet")
    assert (token.norm, token.tag) == ("havet", "NOUN") and token.tag_confidence > 0.5


@pytest.mark.parametrize("text", ["", " \n"])
def test_no_text_has_no_tokens(normaliser, tagger, text):
    assert Pipeline(normaliser, tagger)(text) == []


def test_the_taggers_abbreviations_keep_their_full_stop(tagger):
    assert Pipeline(None, tagger)("Hon såg Bl.a. Erik.")[2].text == "Bl.a."


def test_a_used_pipeline_can_be_sent_to_another_process(normaliser, tagger):
    pipeline = Pipeline(normaliser, tagger)
    tokens = pipeline("Han gaf henne ett bref.")
    assert pickle.loads(pickle.dumps(pipeline))("Han gaf henne ett bref.") == tokens
