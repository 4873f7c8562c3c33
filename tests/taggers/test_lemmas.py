from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import histnorm
from histnorm import Candidate, HistnormError, HMMTagger, LevenshteinNormaliser, Pipeline
from histnorm.taggers.lemmas.built_in import without_boundaries
from histnorm.taggers.lemmas.endings import EndingModel
from histnorm.taggers.lemmas.lemmatiser import Lemmatiser
from histnorm.text.batch import Batch

TREEBANK = Path(__file__).parents[2] / "examples/tagging/treebank.conllu"


def lemmas(text, lang, tagger=None):
    pipeline = Pipeline(LevenshteinNormaliser(lang), tagger, lemmas=True)
    return " ".join(token.lemma for token in pipeline(text))


@pytest.fixture(scope="module")
def tagger():
    return HMMTagger("sv").fit(histnorm.read_tagged(TREEBANK))


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "It groweth, and hee taketh the bookes", "it grow , and he take the book"),
        ("en", "Thou art of London, and this is no art", "thou be of London , and this be no art"),
        ("sv", "De gingo öfver bron år 1850", "de gå över bro år 1850"),
        ("de", "Er ward mit den Kindern ausgeführet", "er werden mit der Kind ausführen"),
        ("en", "I saw him, and he me", "I see he , and he I"),
        ("sv", "Hon såg Göran", "hon se Göran"),
        ("fr", "Il ne le sçaura jamais, dit-il", "il ne le savoir jamais , dire"),
        ("fr", "Les cheuaux estoient beaux", "le cheval être beau"),
    ],
)
def test_old_words_get_their_lemmas_with_no_model(lang, text, expected):
    assert lemmas(text, lang) == expected


def test_a_latin_quotation_gets_latin_lemmas():
    text = "Il estoit dit en la loy: quod omnia sunt communia inter amicos, et le Roy le sçavoit."
    assert "amicus , et le" in lemmas(text, "fr")


def test_the_tag_decides_between_lemmas_also_after_saving(tagger, tmp_path):
    tagger.save(tmp_path / "model")
    for each in tagger, histnorm.load(tmp_path / "model"):
        assert lemmas("Hon såg en såg.", "sv", each) == "hon se en såg ."
    assert lemmas("Hon såg en såg.", "sv") == "hon se en se ."


def test_a_treebank_is_the_dictionary_of_a_language_that_has_none(write):
    stems = "tal mur sik pon lav kut".split()
    rows = (f"1\t{stem}umu\t{stem}a\tVERB\t_\t_\t_\t_\t_\t_\n\n" for stem in stems)
    tagger = HMMTagger("xx").fit(histnorm.read_tagged(write("a.conllu", "".join(rows))))
    tokens = Pipeline(None, tagger, lemmas=True)("talumu rebumu")
    assert [token.lemma for token in tokens] == ["tala", "reba"]


def test_without_a_dictionary_or_a_treebank_the_language_is_refused():
    with pytest.raises(HistnormError, match="no built-in lemmas for the language 'xx'"):
        Pipeline(histnorm.LookupNormaliser("xx").fit([("a", "b")]), lemmas=True)("a word")


def test_other_candidates_split_forms_and_joined_tokens():
    doubtful = Candidate("hussr", 0.6), Candidate("houses", 0.4)
    forms = [(Candidate(form),) for form in ("it is", "myself", "", "Church-yards")]
    batch = Batch(["hussr", "tis", "my", "selfe", "Church-yards"], readings=[doubtful, *forms])
    Lemmatiser().annotate(batch, "en")
    assert batch.lemmas == ["house", "it be", "myself", None, "churchyard"]


@given(st.lists(st.text(min_size=1, max_size=8), max_size=6))
def test_any_tokens_get_one_value_each(tagger, words):
    pipeline = Pipeline(None, tagger, lemmas=True, features=True)
    assert len(pipeline([words])) == len(words)


@pytest.mark.parametrize(
    ("form", "marked", "expected"),
    [
        ("afgelopen", "af_lopen", "aflopen"),
        ("regeringsleiders", "regering_leider", "regeringsleider"),
        ("kirjakaupassa", "kirja#kauppa", "kirjakauppa"),
        ("a_b", "a_b", "a_b"),
    ],
)
def test_a_compounds_lemma_is_written_solid(form, marked, expected):
    assert without_boundaries(form, marked) == expected


WORDS = st.text("abc", min_size=1, max_size=5)


@given(st.lists(st.tuples(WORDS, st.integers(0, 3)), min_size=1, max_size=30), WORDS)
def test_the_ending_model_is_successive_abstraction(rows, word):
    strings, labels = zip(*rows)
    model, expected = EndingModel.fit(strings, np.array(labels), 3, 2), np.zeros(4)
    for length in range(min(len(word), 3) + 1):
        seen = Counter(label for each, label in rows if each.endswith(word[len(word) - length :]))
        if length and seen.total() < 2:
            break
        expected = ([seen[label] for label in range(4)] + 2 * expected) / (seen.total() + 2)
    assert model.probability([word] * 4, np.arange(4)) == pytest.approx(expected, abs=1e-6)
