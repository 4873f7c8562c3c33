import pickle
from importlib import import_module

import pytest

import histnorm

pytestmark = pytest.mark.extras


def pipeline(lang, **config):
    nlp = import_module("spacy").blank(lang)
    nlp.add_pipe("histnorm", config=config)
    return nlp


def norms(doc):
    return [token.norm_ for token in doc]


@pytest.fixture
def model(tmp_path):
    pairs = [("hvad", "vad"), ("til baka", "tillbaka"), ("zuthun", "zu tun"), ("och", "och")]
    histnorm.LookupNormaliser("sv").fit(pairs).save(path := tmp_path / "model")
    return path


def test_it_sets_norms_in_the_pipelines_language_and_changes_nothing_else():
    text = "Hvad skrifver\n\n qvinnan?"
    doc = pipeline("sv")(text)
    assert (doc.text, norms(doc)) == (text, ["Vad", "skriver", "\n\n ", "kvinnan", "?"])


def test_a_matcher_finds_old_spellings_by_their_norm():
    nlp = pipeline("sv", lower=True, settings={"exceptions": {"qwinna": "kvinna"}})
    matcher = import_module("spacy.matcher").Matcher(nlp.vocab)
    matcher.add("woman", [[{"NORM": "kvinna"}]])
    found = matcher(nlp("Qvinna och qwinna och kvinna"), as_spans=True)
    assert [span.text for span in found] == ["Qvinna", "qwinna", "kvinna"]


def test_a_multilingual_pipeline_leaves_an_unclear_text_alone():
    texts = ["Hvad skrifver qvinnan till honom och henne", "xq", "", " "]
    docs = list(pipeline("xx").pipe(texts))
    assert [norms(doc)[:1] for doc in docs] == [["Vad"], ["xq"], [], [" "]]


def test_joined_tokens_share_their_form_and_a_split_one_has_both_words(model):
    assert norms(pipeline("sv", model=str(model))("til baka zuthun")) == ["till", "baka", "zu tun"]


def test_a_saved_pipeline_carries_its_model(model, tmp_path):
    nlp = pipeline("sv", model=str(model))
    nlp.to_disk(tmp_path / "pipeline")
    model.unlink()
    for copy in (
        import_module("spacy").load(tmp_path / "pipeline"),
        pipeline("sv").from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ):
        assert norms(copy("Hvad qvinnan")) == ["Vad", "qvinnan"]


def test_it_runs_in_several_processes(model):
    docs = pipeline("sv", model=str(model)).pipe(["hvad", "Hvad"], n_process=2, batch_size=1)
    assert list(map(norms, docs)) == [["vad"], ["Vad"]]


def test_an_unchanged_word_keeps_spacys_own_norm():
    nlp = pipeline("en", settings={"period": "1600"})
    assert norms(nlp("I don't loue")) == ["i", "do", "not", "love"]


def test_a_form_whose_case_was_learnt_is_a_plain_string(tmp_path):
    histnorm.LookupNormaliser().fit([("vnd", "und"), ("brot", "Brot")]).save(tmp_path / "model")
    assert norms(pipeline("de", model=str(tmp_path / "model"))("vnd brot")) == ["und", "Brot"]


def test_the_pieces_of_a_contraction_are_not_taken_for_old_spellings():
    text = "I don't know, and she can't say what we'll do with John's book, or why he's gone."
    assert norms(pipeline("en")(text)) == norms(import_module("spacy").blank("en")(text))
    assert norms(pipeline("en")("I don't loue vs"))[2] == "not"
    assert norms(pipeline("en", settings={"exceptions": {"n't": "NOT"}})("I don't"))[2] == "NOT"
