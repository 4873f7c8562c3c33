import pickle
from pathlib import Path

import pandas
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


def test_sentences_may_come_tokenised_and_tokens_know_theirs(normaliser, tagger):
    pipeline = Pipeline(normaliser, tagger)
    running, given = pipeline("Hon gaf. Han gaf"), pipeline([["Hon", "gaf", "."], ["Han", "gaf"]])
    assert [token.sentence for token in running] == [t.sentence for t in given] == [0, 0, 0, 1, 1]
    assert [(t.norm, t.tag) for t in running] == [(t.norm, t.tag) for t in given]
    assert pipeline([]) == []
    with pytest.raises(histnorm.HistnormError, match="list of strings, not 'Hon'"):
        pipeline(["Hon", "gaf"])


def test_a_pipeline_is_saved_as_one_file(normaliser, tagger, tmp_path):
    for pipeline in Pipeline(normaliser, tagger, tag_confidences=True), Pipeline(None, tagger):
        pipeline.save(tmp_path / "pipeline")
        assert histnorm.load(tmp_path / "pipeline")("Hon gaf bl.a.") == pipeline("Hon gaf bl.a.")


def test_a_model_that_is_exchanged_after_use_takes_effect(tagger):
    pipeline = Pipeline()
    assert len(pipeline("Bl.a.")) == 2
    pipeline.tagger = tagger
    assert len(pipeline("Bl.a.")) == 1


class Measurer(histnorm.Tagger):
    method = "measurer"
    fit = state = restore = None

    def annotate(self, batch, confidences=False):
        batch.annotations["length"] = list(map(len, batch.words))


def test_tokens_go_into_a_data_frame_with_any_annotation(normaliser):
    tokens = Pipeline(normaliser, Measurer())("Hon gaf")
    row = pandas.DataFrame(tokens).iloc[1]
    assert row[["norm", "start", "end", "sentence", "length"]].tolist() == ["gav", 4, 7, 0, 3]
    assert pickle.loads(pickle.dumps(tokens)) == tokens


def test_an_empty_sentence_keeps_its_number(normaliser, tagger):
    tokens = Pipeline(normaliser, tagger)([[], ["Hon"], [], ["gaf", "."], []])
    assert [token.sentence for token in tokens] == [1, 3, 3]


def test_a_saved_pipeline_is_not_called_damaged_where_one_model_is_wanted(tagger, tmp_path):
    Pipeline(None, tagger).save(tmp_path / "pipeline")
    with pytest.raises(histnorm.HistnormError, match="this is a pipeline, not a normaliser"):
        histnorm.export(tmp_path / "pipeline", tmp_path / "parts")
