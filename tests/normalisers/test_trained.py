"""What holds for every backend that learns from pairs. The pairs are model-labelled."""

import pytest

import histnorm
from histnorm import HistnormError
from histnorm.models import registry

SENTENCES = [
    ("Der Man gieng zu ſammen mit jhm.", "Der Mann ging zusammen mit ihm."),
    ("Er nam ein ſtucke brot & ſprach.", "Er nahm ein Stück Brot und sprach."),
    ("Das iſt ſehr thewr, vnd zuviel.", "Das ist sehr teuer, und zu viel."),
    ("Sie kamen zu ſammen vnd aßen Das brot.", "Sie kamen zusammen und aßen das Brot."),
]
THREE = [("hvad", "vad"), ("qvinna", "kvinna"), ("hvit", "vit")]


@pytest.fixture(scope="module", params=["lookup", "lev", "smt", "ensemble"])
def backend(request):
    return registry.find("normaliser", request.param)


@pytest.fixture(scope="module")
def german(backend):
    return backend("gmh").fit(SENTENCES)


def test_words_are_learnt_from_sentences(german):
    assert german.normalise("vnd jhm & ſprach") == "und ihm und sprach"


def test_the_targets_case_is_learnt_but_a_sentence_keeps_its_capital(german):
    assert german.normalise("Das ſtucke vnd Das brot") == "Das Stück und das Brot"


def test_words_split_and_join_with_offsets_into_the_original(german):
    text = "Zu ſammen, zuviel"
    assert german.normalise(text) == "Zusammen, zu viel"
    tokens = german.tokens(text)
    assert [token.norm for token in tokens] == ["Zusammen", "", ",", "zu viel"]
    assert [text[token.start : token.end] for token in tokens] == ["Zu", "ſammen", ",", "zuviel"]


def test_a_learnt_sign_stays_where_it_is_part_of_a_word(german):
    assert german.normalise("vnd & jhm &c.") == "und und ihm &c."


def test_a_new_hyphen_is_not_doubled_at_the_end_of_a_line(backend):
    model = backend("xx").fit([("wellbeloued", "well-beloved")])
    assert model.normalise("well-\nbeloued wellbeloued") == "well-\nbeloved well-beloved"


def test_an_exception_undoes_a_join(backend):
    normaliser = backend("gmh", exceptions={"sammen": "Samen"}).fit(SENTENCES)
    assert normaliser.normalise("zu ſammen") == "zu Samen"


def test_a_saved_model_gives_the_same_tokens(german, tmp_path):
    german.save(tmp_path / "model")
    text = "Der Man iſt zu ſammen mit vnſerm ſtucke."
    assert histnorm.load(tmp_path / "model").tokens(text) == german.tokens(text)


def test_the_same_pairs_give_the_same_file(backend, german, tmp_path):
    german.save(tmp_path / "first")
    backend("gmh").fit(SENTENCES).save(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_a_words_reading_does_not_depend_on_the_other_words(backend, german):
    words, variety = ["vnſer", "thewre", "jhn", "ſtucken"], german.adapt([])
    fresh = backend("gmh").fit(SENTENCES)
    assert (
        german.read(words, variety)
        == [fresh.read([word], variety)[0] for word in words[::-1]][::-1]
    )


@pytest.mark.parametrize("size", [1, 3])
def test_a_few_pairs_are_enough(backend, size):
    assert backend("sv").fit(THREE[:size]).normalise("Hvad? Ja.") == "Vad? Ja."


def test_signs_of_other_tools_are_ordinary_text(backend):
    pairs = [
        (f"h{sign}a", f"{sign}a") for sign in ["|", "#", "$", "_", "÷", "[", "]", "<s>", "|||"]
    ]
    assert backend("xx").fit(pairs).normalise_words(old for old, _ in pairs) == [
        new for _, new in pairs
    ]


def test_unseen_letters_are_copied(german):
    assert german.normalise("λόγος 漢字") == "λόγος 漢字"


def test_a_learnt_abbreviation_keeps_its_full_stop(backend):
    normaliser = backend("xx").fit([("Kongl.", "Kungl."), *THREE])
    assert [token.norm for token in normaliser.tokens("Kongl. hvad.")] == ["Kungl.", "vad", "."]


def test_a_plainly_modern_text_is_left_alone(backend):
    pairs = [("thet", "det"), ("medh", "med"), ("at", "att"), ("än", "en")] * 20
    normaliser, modern = backend("xx").fit(pairs), "det med att en " * 10 + "än"
    assert normaliser.normalise(modern) == modern
    assert normaliser.normalise("thet medh än") == "det med en"


def test_no_pairs_are_refused(backend):
    with pytest.raises(HistnormError, match="no pairs"):
        backend("xx").fit([])


@pytest.mark.parametrize("method", ["lookup", "smt", "ensemble"])
def test_an_untrained_backend_says_how_to_get_a_model(cli, method):
    assert "histnorm train" in cli("normalise", "--method", method, input="x", fail=True).stderr


@pytest.mark.parametrize(
    ("settings", "pairs", "message"),
    [
        ({"lang": "sv,de"}, THREE, "one language"),
        ({"period": "modern"}, THREE, "change nothing"),
        ({}, "pairs.tsv", "read_pairs"),
    ],
)
def test_a_model_that_could_not_work_is_refused(backend, settings, pairs, message):
    with pytest.raises(HistnormError, match=message):
        backend(**settings).fit(pairs)


def test_a_case_that_varies_in_the_pairs_is_left_alone():
    pairs = [("wir", "wir"), ("leben", "leben"), *[("das", "das"), ("leben", "Leben")] * 2]
    assert histnorm.LookupNormaliser().fit(pairs).normalise("wir leben") == "wir leben"
