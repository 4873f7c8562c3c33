import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import histnorm
from tests.formats.test_tei import tei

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


EXAMPLES = Path(__file__).parents[2] / "examples"


def test_lemmas_tags_and_features_are_set_on_request_and_saved(tmp_path):
    assert [token.lemma_ for token in pipeline("sv", lemmas=True)("De gingo")] == ["de", "gå"]
    histnorm.train_tagger(EXAMPLES / "tagging/treebank.conllu", path := tmp_path / "sv", lang="sv")
    nlp = pipeline("sv", tagger=str(path), lemmas=True, features=True)
    nlp.to_disk(tmp_path / "saved")
    path.unlink()
    for each in (
        nlp,
        import_module("spacy").load(tmp_path / "saved"),
        pickle.loads(pickle.dumps(nlp)),
    ):
        doc = each.make_doc("Han gaf")
        doc[0].lemma_ = "own"
        assert [(t.lemma_, t.pos_, str(t.morph)) for t in each(doc)] == [
            ("own", "PRON", "Case=Nom|Number=Sing"),
            ("ge", "VERB", "Mood=Ind|Tense=Past"),
        ]


def test_the_example_carries_a_parse_back_to_the_old_tokens(tmp_path, write):
    """The parser knows one modern sentence by heart. One old token is two of its words."""
    spacy = import_module("spacy")
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    gold = {"heads": [1, 2, 2, 4, 2], "deps": ["det", "nsubj", "ROOT", "mark", "xcomp"]}
    examples = [spacy.training.Example.from_dict(nlp.make_doc("The King loves to run"), gold)]
    nlp.initialize(lambda: examples)
    for _ in range(30):
        nlp.update(examples)
    nlp.to_disk(tmp_path / "parser")
    old = write("old.xml", tei('<p>The Kinge loues <w norm="to run">torunne</w></p>'))
    command = [sys.executable, EXAMPLES / "parsing/parse.py", tmp_path / "parser", old]
    rows = [row.split("\t") for row in subprocess.check_output(command, text=True).splitlines()]
    assert [(word, relation, head) for _, word, relation, _, head in rows] == [
        ("The", "det", "Kinge"),
        ("Kinge", "nsubj", "loues"),
        ("loues", "ROOT", "loues"),
        ("torunne", "xcomp", "loues"),
    ]
