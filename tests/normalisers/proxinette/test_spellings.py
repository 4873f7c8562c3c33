import random
from itertools import chain, product
from pathlib import Path

import pytest

import histnorm
from histnorm import HistnormError, ProxinetteNormaliser
from histnorm.normalisers.proxinette import spellings
from histnorm.text.folding import fold_token

TESTS = Path(__file__).parents[2]
KNOWN, LETTER = (
    (TESTS.parent / f"examples/gml-{name}.txt").read_text("utf-8") for name in ("known", "letter")
)
STEMS = random.Random(0).sample(list(map("".join, product(*["bdlmprs", "aeo"] * 3, "lrt"))), 240)
# Each of these differences occurs once, so the regulariser cannot learn it.
RARE = {"thalimar": "talimar", "borrelant": "borelant", "winterol": "vinterol"}


@pytest.fixture(scope="module")
def invented():
    """A language whose plural is `-n`, and whose articles agree with the noun."""
    rng, nouns, text = random.Random(0), [*STEMS, *RARE.values()], []
    for _ in range(7000):
        number, plural = rng.randrange(len(nouns)), rng.random() < 0.5
        article = "fghj"[number % 4] + "yö"[plural]
        text.append([article, nouns[number] + "n" * plural, "z" + article])
    for rare, usual in RARE.items():
        text += [[first, rare, last] for first, noun, last in text if noun == usual][:3]
    return ProxinetteNormaliser().fit([*text, ["1400", "1401", "xiij", "xiiij", "."]])


def test_the_search_finds_spellings_that_the_regulariser_keeps_apart(invented):
    assert invented.normalise_words(RARE) == list(RARE)
    commonest_first = [[usual, rare] for rare, usual in RARE.items()]
    assert invented.spellings_of(list(RARE)) == commonest_first
    assert invented.spellings_of(list(RARE.values())) == commonest_first


def test_inflections_are_not_spellings_and_other_words_rarely_are(invented):
    found = invented.spellings_of(STEMS)
    assert not any(word.endswith("n") for word in chain.from_iterable(found))
    assert sum(each == [stem] for stem, each in zip(STEMS, found)) >= 0.95 * len(STEMS)


def test_a_query_may_have_any_case_or_shape_and_need_not_be_attested(invented):
    stem = next(stem for stem in STEMS if "s" in stem)
    assert invented.spellings_of([stem.upper(), stem.replace("s", "ſ")]) == [[stem]] * 2
    assert invented.normalise("vinnterol") == "vinnterol"
    assert "vinterol" in invented.spellings_of(["vinnterol"])[0]


def test_numbers_and_signs_find_only_themselves(invented):
    found = invented.spellings_of(["1400", "xiij", ".", "1402", "", " ", "a" * 5000, "щука"])
    assert found == [["1400"], ["xiij"], ["."], [], [], [], [], []]


def test_the_queries_are_a_list_which_may_be_empty(invented):
    assert invented.spellings_of([]) == []
    with pytest.raises(HistnormError, match="words"):
        invented.spellings_of("talimar")


def test_an_answer_does_not_depend_on_the_other_queries(invented, monkeypatch):
    words = [*RARE, *STEMS[:10], *RARE, "tallimar"]
    alone = [invented.spellings_of([word])[0] for word in words]
    monkeypatch.setattr(spellings, "_CHUNK", 4)
    assert invented.spellings_of(words) == alone


@pytest.mark.parametrize(
    ("settings", "known"),
    [
        ({}, None),
        ({"exceptions": {"stat": "bref", "epistel": "bref"}, "min_confidence": 0.9}, None),
        ({}, KNOWN),
        ({"paper": True, "clusters": 8}, KNOWN),
    ],
    ids=["strict", "exceptions", "known", "paper"],
)
def test_all_that_gets_the_same_form_is_found(settings, known):
    model = ProxinetteNormaliser(**settings).fit([KNOWN, LETTER], known)
    words = [*model.attested, "wyll", "epistel"]
    forms = dict(zip(words, map(fold_token, model.normalise_words(words))))
    for word, found in zip(words, model.spellings_of(words)):
        merged = {fold_token(other) for other in model.attested if forms[other] == forms[word]}
        assert merged <= set(found)


@pytest.mark.parametrize("name", ["proxinette", "proxinette-known", "proxinette-paper"])
def test_a_released_model_can_be_searched(name):
    model = histnorm.load(TESTS / f"released/format-1/{name}.model")
    words = list(model.attested)
    assert all(fold_token(word) in found for word, found in zip(words, model.spellings_of(words)))


def test_the_search_follows_a_new_fit():
    model = ProxinetteNormaliser().fit(LETTER)
    assert "wyl" in model.spellings_of(["wyl"])[0]
    assert model.fit("Ganz andere Worte.").spellings_of(["wyl"]) == [[]]
