"""A trained model stands on the default. The texts and their labels are model-written."""

import pickle
import random

import pytest

import histnorm
from histnorm import EnsembleNormaliser, LevenshteinNormaliser, SMTNormaliser
from histnorm.normalisers.combination.edits import EditCounts
from histnorm.toolkit import Pairs, builtin_lexicon, frequencies

BOOK = """\
Vpon the seuenth daye wee came vnto a faire towne, where euery man had giuen ouer his worke.
The olde gouernour receiued vs with great ioy, and had his seruants bring vs wine and fruite.
Hee gaue vs also a booke of their lawes, which I doe keepe by mee euen vnto this houre.
"""
MODERN = """\
This edition follows the copy that the county library bought at an auction several years ago.
The editors checked each page against photographs, and then compared it with two later printings.
"""
FRENCH = """\
Cette édition reproduit le texte que la bibliothèque de la ville a acheté il y a quelques années.
On ne sait pas qui a écrit ces lettres, mais il est certain que leur auteur a vu le pays.
"""
BACKENDS = pytest.mark.parametrize("backend", [LevenshteinNormaliser, EnsembleNormaliser])
# A scribe's own ways. In any other text, these changes would be wrong.
HABITS = {"the": "ye", "and": "ant", "who": "had", "of": "on", "to": "a"}


def ledger(words, seed):
    """Pairs from a scribe with a vocabulary of his own, who writes x for sh."""
    ranked = [word for word in list(frequencies("en"))[3000:9000:8] if word.isalpha()]
    listed = builtin_lexicon("en").listed_costs(ranked) < 20
    vocabulary = [word for word, is_listed in zip(ranked, listed) if is_listed]
    moderns = random.Random(seed).choices(vocabulary + 60 * list(HABITS), k=words)
    olds = [HABITS.get(word, word.replace("sh", "x")) for word in moderns]
    return Pairs(olds, moderns, list(range(12, words, 12)))


@pytest.fixture(scope="module", params=[LevenshteinNormaliser, EnsembleNormaliser, SMTNormaliser])
def model(request):
    return request.param("en").fit(ledger(8000, 0))


def fallback(model, text):
    return text if model.method == "smt" else LevenshteinNormaliser("en").normalise(text)


def test_a_text_like_the_pairs_gets_their_conventions(model):
    gold = ledger(1000, 1)
    assert histnorm.evaluate(gold, model.normalise_words(gold.originals)).accuracy > 98


@pytest.mark.parametrize("text", [BOOK * 8, MODERN * 8], ids=["old", "modern"])
def test_an_unlike_text_gets_the_default_or_is_left_alone(model, text):
    assert model.normalise(text) == fallback(model, text)


def test_text_in_another_language_is_never_touched(model):
    assert model.normalise(FRENCH * 4) == FRENCH * 4


def test_each_passage_is_judged_by_itself(model):
    gold = ledger(1000, 1)
    words = (MODERN * 12).split() + gold.originals + (FRENCH * 6).split()
    found, start = model.normalise_words(words), len((MODERN * 12).split())
    assert found[: start - 5] == words[: start - 5] and found[-200:] == words[-200:]
    assert histnorm.evaluate(gold, found[start:][: len(gold)]).accuracy > 97


def test_the_period_trained_gives_the_unguarded_method(model, tmp_path):
    model.save(tmp_path / "model")
    unguarded = histnorm.load(tmp_path / "model", period="trained")
    assert "who his" in unguarded.normalise(BOOK * 8)
    assert histnorm.load(tmp_path / "model").tokens(BOOK * 8) == model.tokens(BOOK * 8)


def test_so_does_the_papers_method():
    paper = LevenshteinNormaliser("en", paper=True).fit(ledger(2000, 0))
    assert "who his" in paper.normalise(BOOK * 8)


def test_the_run_says_when_the_model_backs_off(model, cli, write):
    model.save("model")
    outcome = "nothing was respelt" if model.method == "smt" else "the built-in default decided"
    unlike, alike = write("a.txt", BOOK * 8), write("b.txt", " ".join(ledger(500, 1).originals))
    said = cli("normalise", unlike, "--model", "model").stderr
    assert "100% of the words are in passages unlike the training text" in said and outcome in said
    assert "unlike" not in cli("normalise", alike, "--model", "model").stderr
    said = cli("normalise", unlike, alike, "--model", "model", "-o", "out/").stderr
    assert f"{outcome}: 1 file" in said
    results = histnorm.annotate_files([unlike, alike], "python/", normaliser=model)
    assert [result.unlike_share for result in results] == [1, 0]


@BACKENDS
@pytest.mark.parametrize("repeats", [1, 10])
def test_a_few_pairs_teach_their_own_words_and_the_default_does_the_rest(backend, repeats):
    model = backend("en").fit([("qwan", "when"), ("hath", "has"), ("maide", "maid")] * repeats)
    assert model.normalise(f"{BOOK * 4}qwan hee hath") == fallback(model, BOOK * 4) + "when he has"


@BACKENDS
def test_one_pair_does_not_settle_a_homograph_or_spoil_similar_words(backend):
    model = backend("en").fit([("then", "than"), ("lnd", "and"), ("faide", "fade")])
    old = "And then hee did lend the maide a booke."
    assert model.normalise(BOOK + old).endswith("And then he did lend the maid a book.")


@BACKENDS
def test_a_sheets_corrections_stop_at_another_language(backend):
    model = backend("en").fit(Pairs(corrections={"a": "he"}))
    found = model.normalise(BOOK * 4 + "\n" + FRENCH * 4)
    assert "unto he fair town" in found and found.endswith(FRENCH * 4)


@BACKENDS
def test_a_short_modern_text_keeps_the_words_that_look_old(backend):
    old, modern = "wee haue a bee of loue vnto the doe", "we have a be of love unto the do"
    model = backend("en").fit(list(zip(old.split(), modern.split())) * 20)
    text = "We have seen a bee, and we love the doe. We have come to love them, and we have time."
    assert model.normalise(text) == text


def test_a_used_model_can_be_sent_to_another_process(model):
    tokens = model.tokens(BOOK)
    assert pickle.loads(pickle.dumps(model)).tokens(BOOK) == tokens


@pytest.mark.parametrize("text", ["", "?", "1650", "'", "\0", "z\0z"])
def test_text_without_words_passes_through(model, text):
    assert model.normalise(text) == text


def test_an_edit_is_as_well_borne_out_as_its_words_and_its_counterexamples_say():
    edits = EditCounts({"xip": "ship", "xall": "shall", "box": "box", "daye": "day"})
    assert edits.support("xoe", "shoe") == (2, pytest.approx(2.1 / 4))
    assert edits.support("waye", "way")[0] == 1
    assert edits.support("xoe", "sho")[0] == 1
    assert edits.support("eat", "at")[0] == 0
