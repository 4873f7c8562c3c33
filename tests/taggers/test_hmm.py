import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

import histnorm
from histnorm import HistnormError, HMMTagger
from histnorm.models import store
from histnorm.text.batch import Batch, Candidate

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data" / "tagged"


def corpus(*sentences):
    return [[tuple(token.rsplit("_", 1)) for token in line.split()] for line in sentences]


def annotated(tagger, words, readings=None):
    """Tag words, of which some have `readings`: {word: {form: confidence}}."""
    batch = Batch(words.split())
    if readings:
        batch.readings = [
            tuple(map(Candidate._make, readings.get(word, {word: 1}).items()))
            for word in batch.words
        ]
    tagger.annotate(batch, confidences=True)
    return batch


@pytest.fixture(scope="module")
def tagger():
    return HMMTagger().fit(histnorm.read_tagged(ROOT / "examples/tagging/modern.tsv"))


def test_context_decides_between_a_words_tags(tagger):
    assert tagger.tag(["Vi", "såg", "en", "såg", "."]) == ["PRON", "VERB", "DET", "NOUN", "PUNCT"]


def test_unknown_words_are_guessed_from_their_letters_and_case(tagger):
    tags = tagger.tag(["Fiskaren", "hälsade", "på", "Olof", "."])
    assert tags == ["NOUN", "VERB", "ADP", "PROPN", "PUNCT"]


def test_letter_shapes_and_capitals_do_not_hide_a_known_word(tagger):
    tags = tagger.tag(["ERIK", "ſade", "att", "han", "Var", "ſjuk", "oͤver", "havet"])
    assert tags == ["PROPN", "VERB", "SCONJ", "PRON", "AUX", "ADJ", "ADP", "NOUN"]


def test_capitals_count_for_less_in_a_text_that_gives_them_to_nouns(tagger):
    sentence, nouns = ["Han", "talade", "om", "Skog"], ["i", "Staden", "vid", "Havet"] * 40
    assert tagger.tag(sentence)[-1] == "PROPN"
    assert tagger.tag_sentences([sentence, nouns])[0][-1] == "NOUN"


def test_old_numerals_are_numbers():
    tagger = HMMTagger().fit(
        corpus("has_V 3_NUM cows_N", "has_V fat_A cows_N", "has_V red_A hens_N")
    )
    assert [tagger.tag(["has", n, "cows"])[1] for n in ("7", ".v.", "xiiij")] == ["NUM"] * 3


def test_probabilities_show_doubt_and_leave_the_tags_alone(tagger):
    batch = annotated(tagger, "Han gav xq zzy .")
    assert batch.tags == tagger.tag(batch.words)
    assert batch.tag_confidences[0] > 0.95 and 0 < batch.tag_confidences[2] < 0.9


def test_a_second_candidate_wins_where_the_context_wants_it(tagger):
    readings = {"hest": {"hade": 0.6, "häst": 0.4}}
    assert annotated(tagger, "Han gav en vit hest .", readings).tags[4] == "NOUN"
    assert annotated(tagger, "Han hest köpt en kalv .", readings).tags[1] == "AUX"


def test_the_original_can_overrule_a_wrong_normalisation(tagger):
    batch = annotated(tagger, "Han talade med kungen .", {"kungen": {"och": 0.7}})
    assert batch.tags[3] == "NOUN"


def test_a_token_that_becomes_two_words_gets_the_tag_of_their_head(tagger):
    batch = annotated(
        tagger, "Hanhar lånat ensåg .", {"Hanhar": {"Han har": 1}, "ensåg": {"en yxa": 1}}
    )
    assert batch.tags == ["PRON", "VERB", "NOUN", "PUNCT"]
    assert len(batch.tag_confidences) == 4


def test_joined_tokens_share_their_tag(tagger):
    batch = annotated(tagger, "Han be talade skatten", {"be": {"betala": 1}, "talade": {"": 1}})
    assert batch.tags == ["PRON", "VERB", "VERB", "NOUN"]


@pytest.mark.parametrize(("slash", "wanted"), [("$(", "$("), ("APPR", "$,")])
def test_a_virgule_is_the_context_that_a_comma_is(slash, wanted):
    clauses = ["Mann_NN ,_$, der_PRELS geht_V"] * 12 + ["(_$( der_ART Mann_NN geht_V"] * 30
    tagger = HMMTagger().fit(corpus(*clauses, f"Mann_NN /_{slash} der_ART Mann_NN"))
    assert tagger.tag(["Mann", "/", "der", "geht"]) == ["NN", wanted, "PRELS", "V"]


def test_the_morphological_table_binds_only_unknown_words():
    table = {"glorp": ["V", "no such tag"], "dog": ["V"]}
    tagger = HMMTagger(morph_table=table).fit(corpus("the_D dog_N runs_V", "a_D cat_N sits_V"))
    assert tagger.tag(["the", "glorp", "runs"])[1] == "V"
    assert tagger.tag(["the", "dog", "runs"])[1] == "N"
    with pytest.raises(HistnormError, match="morphological table"):
        HMMTagger(morph_table={"a": ["NN"]}).fit(corpus("a_D"))


@pytest.mark.parametrize(
    "sentences",
    [
        ["the_D dog_N runs_V", "a_D cat_N sits_V"],
        ["THE_D DOG_N RUNS_V"],
        ["word_N"],
        ["1_NUM ._P"],
        ["犬_N が_P 走る_V"],
    ],
)
def test_training_needs_no_capital_numeral_or_second_sentence(sentences):
    tagged = corpus(*sentences)
    tagger = HMMTagger().fit(tagged)
    words, tags = map(list, zip(*tagged[0]))
    assert tagger.tag(words) == tags
    assert set(tagger.tag(["Åke", "42", "§", "x"])) <= {tag for s in tagged for _, tag in s}


def test_six_hundred_tags():
    rng = random.Random(0)

    def sentence():
        kinds = [rng.randrange(300) for _ in range(4)]
        return [
            token
            for kind in kinds
            for token in (
                (f"d{chr(0x4E00 + kind)}", f"D{kind}"),
                (f"n{chr(0x4E00 + rng.randrange(10) + kind // 30 * 10)}", f"N{kind}"),
            )
        ]

    tagger, test = HMMTagger().fit([sentence() for _ in range(1500)]), sentence()
    assert tagger.provenance["tags"] == 600
    assert tagger.tag([word for word, _ in test]) == [tag for _, tag in test]


@given(st.lists(st.lists(st.text(max_size=4), max_size=5), max_size=4))
def test_any_words_get_one_tag_each(tagger, sentences):
    tagged = tagger.tag_sentences(sentences)
    assert list(map(len, tagged)) == list(map(len, sentences))
    assert all(map(all, tagged))


@given(
    st.lists(st.lists(st.sampled_from(["", "en", "en såg", "d'un x", "?"]), min_size=1), min_size=1)
)
def test_any_candidates_give_one_tag_a_token(tagger, forms):
    batch = Batch(["ord"] * len(forms), [len(forms) // 2])
    batch.readings = [tuple(Candidate(form, 1 / len(row)) for form in row) for row in forms]
    tagger.annotate(batch, confidences=True)
    assert len(batch.tags) == len(forms) and all(batch.tags)
    assert all(0 < p <= 1 for p in batch.tag_confidences)


def test_an_endless_sentence_is_tagged(tagger):
    assert tagger.tag(["vid", "havet"] * 5000).count("NOUN") == 5000


def test_a_saved_model_tags_the_same_and_training_repeats_itself(tagger, tmp_path):
    tagger.save(tmp_path / "a")
    HMMTagger().fit(histnorm.read_tagged(ROOT / "examples/tagging/modern.tsv")).save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    for copy in histnorm.load(tmp_path / "a"), pickle.loads(pickle.dumps(tagger)):
        assert annotated(copy, "Hvem såg Olof ?") == annotated(tagger, "Hvem såg Olof ?")


@pytest.mark.parametrize("damage", [lambda a: a + 10**6, lambda a: a[:-1], lambda a: -1 - a * 99])
@pytest.mark.parametrize("part", ["counts", "trigrams", "guesser"])
def test_damaged_arrays_are_refused(tagger, tmp_path, part, damage):
    tagger.save(path := tmp_path / "model")
    manifest, state = store.read_manifest(path), store.read_state(path)
    for name, array in state[part].items():
        if name == "counts" and np.min(damage(array)) >= 10**6:
            continue  # these are merely large
        store.write(path, manifest, state | {part: state[part] | {name: damage(array)}})
        with pytest.raises(HistnormError, match="damaged"):
            histnorm.load(path)


@pytest.mark.parametrize("part", ["words", "tags"])
@pytest.mark.parametrize("damage", [lambda a: a[:-1], lambda a: a[:-1] + a[:1], lambda a: [*a, 1]])
def test_lists_that_do_not_fit_the_arrays_are_refused(tagger, tmp_path, part, damage):
    state = tagger.state()
    store.write(tmp_path / "model", tagger.manifest(), state | {part: damage(state[part])})
    with pytest.raises(HistnormError, match="damaged"):
        histnorm.load(tmp_path / "model")


def test_a_morphological_table_that_is_set_later_takes_effect():
    tagger = HMMTagger().fit(corpus("the_D dog_N runs_V", "a_D cat_N sits_V"))
    assert tagger.predict([["the", "glorp", "runs"]]) == [["D", "N", "V"]]
    tagger.morph_table = {"glorp": ["V"]}
    assert tagger.predict([["the", "glorp", "runs"]]) == [["D", "V", "V"]]


def test_a_second_fit_and_a_clone_infer_the_column_again():
    tagger = HMMTagger(morph_table={"b": ["NOUN", "NN"]}).fit(corpus("a_NOUN"))
    assert tagger.column == "upos"
    assert clone(tagger).get_params() == {
        "lang": None,
        "column": None,
        "morph_table": {"b": ["NOUN", "NN"]},
    }
    assert tagger.fit(corpus("a_NN")).column == "xpos"
    assert HMMTagger(column="xpos").fit(corpus("a_NN")).fit(corpus("a_NOUN")).column == "xpos"


def test_an_editors_forms_are_used_without_a_normaliser(tagger):
    tagger.annotate(batch := Batch(["xqz"], given={0: "och"}))
    assert batch.tags == tagger.tag(["och"]) != tagger.tag(["xqz"])


def test_the_nltk_adapter(tagger):
    from nltk.tag.api import TaggerI

    adapter, gold = tagger.to_nltk(), corpus("Vi_PRON såg_VERB havet_NOUN", "Han_PRON kom_X")
    assert isinstance(adapter, TaggerI)
    assert adapter.tag(["Vi", "såg", "havet"]) == gold[0]
    assert adapter.accuracy(gold) == 0.8


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: HMMTagger().tag(["a"]), "not trained"),
        (lambda: HMMTagger().tag("a b"), "list of words"),
        (lambda: HMMTagger().fit([]), "no tagged words"),
        (lambda: HMMTagger().fit([("in", "PP")]), "sentences of"),
        (lambda: HMMTagger().fit([[("N", str(n)) for n in range(4000)]]), "first column"),
        (lambda: HMMTagger(column="feats"), "upos or xpos"),
        (lambda: HMMTagger(colum="upos"), "no setting 'colum'"),
        (lambda: HMMTagger(morph_table={"a": "NN"}), "list of strings"),
        (lambda: HMMTagger().tag(["a", float("nan")]), "a string, not nan"),
        (lambda: HMMTagger().tag_sentences(["a b"]), "list of strings"),
        (lambda: HMMTagger().predict("a b"), "lists of words"),
        (lambda: HMMTagger().to_nltk().tag("a b"), "list of strings"),
        (lambda: HMMTagger().to_nltk().tag_sents(["a b"]), "list of strings"),
        (lambda: HMMTagger().fit("modern.tsv"), "sentences of"),
        (lambda: HMMTagger().fit([[("a", float("nan"))]]), "sentences of"),
        (lambda: HMMTagger().fit([[("a", "")]]), "sentences of"),
        (lambda: HMMTagger().fit([["a"]], [["N"]]), "fit takes"),
    ],
)
def test_misuse_is_explained(misuse, message):
    with pytest.raises(HistnormError, match=message):
        misuse()


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the corpora")
def test_accuracy_on_modern_swedish():
    train, dev = (histnorm.read_tagged(DATA / f"sv-modern/{part}.tsv") for part in ("train", "dev"))
    tagged = HMMTagger().fit(train).tag_sentences([word for word, _ in row] for row in dev)
    assert np.mean(np.hstack(tagged) == dev.tags) >= 0.96
