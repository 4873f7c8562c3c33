from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import histnorm
from histnorm import SMTNormaliser
from histnorm.normalisers.smt import mert
from histnorm.normalisers.smt.decoder import Beam
from histnorm.normalisers.smt.translator import SEARCH_WEIGHTS, NBest, Tables, Translator
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import Sequences
from histnorm.text.pairs import Pairs

words = st.text("abc", min_size=1, max_size=4)


def translator_of(pairs):
    translator = Translator(
        Tables.estimate(Pairs.of(pairs)), [Lexicon.of({new: 1 for _, new in pairs})]
    )
    return translator.tuned(translator.weights, Beam(3000, 1e9, 0.0))


def costs_of(translator, found):
    return translator.search_features(found) @ translator.weights[: len(SEARCH_WEIGHTS)]


@given(
    st.lists(st.tuples(words, words), min_size=1, max_size=4),
    st.text("abcx", min_size=1, max_size=14),
)
def test_the_decoders_costs_are_the_weighted_features(pairs, word):
    translator = translator_of(pairs)
    found = translator.tuned(translator.weights, Beam()).n_best([word])
    assert found.search_costs == pytest.approx(costs_of(translator, found), abs=1e-3)
    assert all(form.count("x") == word.count("x") for form in found.forms.strings())


@pytest.mark.parametrize("word", ["a", "ab", "bab", "caba"])
def test_a_wide_beam_finds_the_best_of_all_paths(word):
    translator = translator_of([("ab", "b"), ("ba", "bca"), ("cab", "cab"), ("ac", "bc")])
    units, marked = translator.tables.units, Sequences.marked([word])
    every = list(product(*(np.flatnonzero(units.olds == letter) for letter in marked.symbols)))
    paths = Sequences(
        np.array(every, np.int32).ravel(), np.arange(len(every) + 1) * (len(word) + 2)
    )
    written = units.write(paths, np.tile(marked.symbols, len(every)))
    forms = Sequences.of([form[1:-1] for form in written.strings()])
    least = costs_of(translator, NBest(None, paths, written, forms, None, None)).min()
    assert translator.n_best([word]).search_costs[0] == pytest.approx(least, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_the_line_search_finds_the_fewest_errors_on_its_line(seed):
    rng = np.random.default_rng(seed)
    features, owners = rng.normal(size=(400, 2)), np.repeat(np.arange(80), 5)
    truth = (features @ [1, 0.5]).reshape(-1, 5)
    lists = mert.Lists.of(owners, features, (truth == truth.min(1, keepdims=True)).ravel())

    def right(step):
        return lists.is_right[np.arange(80), lists.costs(np.array([1, step])).argmin(1)].sum()

    step = mert.line_search(lists, np.array([1.0, 0.0]), 1, -np.inf)
    assert right(step) == max(map(right, np.linspace(-1, 1, 500))) == 80


@pytest.mark.parametrize("with_dev", [False, True])
def test_unseen_words_are_translated_without_any_lexicon(invented, with_dev):
    train, test = invented
    smt = SMTNormaliser("xx").fit(train[100:], dev=train[:100] if with_dev else None)
    assert histnorm.evaluate(test, smt.normalise_words(old for old, _ in test)).accuracy > 95


def test_modern_text_settles_what_the_pairs_leave_open():
    pairs = [("xa", "pa"), ("xe", "be"), ("xi", "pi"), ("xu", "bu")]
    for letter in "pb":
        modern = [[f"{letter}o{end}" for end in "lmnrs"]]
        assert SMTNormaliser("xx").fit(pairs, modern=modern).normalise("xol") == f"{letter}ol"


def test_the_phrase_table_is_in_the_format_of_moses(cli, write, tmp_path):
    cli(
        "train",
        write("pairs.tsv", "hvad\tvad\nhvit\tvit\nidag\ti dag\n"),
        "-o",
        "m",
        "--method",
        "smt",
    )
    cli("export", "m", "out")
    lines = (tmp_path / "out/phrase-table").read_text(encoding="utf-8").splitlines()
    rows = {
        (source, target): scores.split()
        for source, target, scores in (line.split(" ||| ") for line in lines)
    }
    assert {("<s> h v", "<s> v"), ("i d a g </s>", "i <space> d a g </s>")} <= rows.keys()
    assert all(
        len(scores) == 4 and all(0 < float(p) <= 1 for p in scores) for scores in rows.values()
    )
