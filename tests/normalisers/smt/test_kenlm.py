import sys
from math import log

import pytest

import histnorm
from histnorm import EnsembleNormaliser, HistnormError, SMTNormaliser
from histnorm.normalisers.smt import export
from histnorm.normalisers.smt.decoder import Beam
from histnorm.normalisers.smt.translator import SEARCH_WEIGHTS
from histnorm.strings.kenlm_model import KenLM, tokens
from histnorm.strings.ngrams import NgramModel
from histnorm.strings.symbols import Sequences


def arpa_of(words, order):
    return "".join(export.arpa(NgramModel.of(Sequences.marked(words), order)))


@pytest.mark.kenlm
@pytest.mark.parametrize("size", [3, 600])
def test_kenlm_scores_the_exported_model_as_the_decoder_does(invented, tmp_path, size):
    import kenlm

    train, test = invented
    smt = SMTNormaliser("xx").fit(
        [*train[:size], ("a|b#", "a|b #$"), ("qaqaqaqaqaqa", "kakakakakaka")]
    )
    model = kenlm.Model(str(smt.export(tmp_path)[0]))
    assert model.order == 10
    weights = 0 * smt._trained.weights
    weights[list(SEARCH_WEIGHTS).index("target")] = 1
    found = smt._trained.tuned(weights, Beam()).n_best([old for old, _ in test] + ["a|b#", "qaλ"])
    scores = [
        sum(p for p, _, _ in model.full_scores(tokens(form))) for form in found.forms.strings()
    ]
    assert scores == pytest.approx(-found.search_costs / log(10), abs=1e-4)


@pytest.mark.kenlm
def test_a_users_character_model_is_tuned_and_travels_with_the_model(write, tmp_path):
    stems = [a + b + c for a in "aeiou" for b in "lmnrst" for c in "aeiou"]
    pairs = [
        ("x" + stem, "pb"[(stem.encode()[0] * 7 + sum(stem.encode()) * 11) % 3 % 2] + stem)
        for stem in stems
    ]
    train, test = [pair for n, pair in enumerate(pairs) if n % 7], pairs[::7]
    lm = write("chars.arpa", arpa_of([new for _, new in pairs] * 5, 10))
    SMTNormaliser("xx").fit(train, lm=lm).save(tmp_path / "model")
    lm.unlink()

    def accuracy(smt):
        return histnorm.evaluate(test, smt.normalise_words(old for old, _ in test)).accuracy

    assert (
        accuracy(histnorm.load(tmp_path / "model")) > accuracy(SMTNormaliser("xx").fit(train)) + 10
    )


@pytest.mark.kenlm
def test_a_users_word_model_is_a_feature_of_the_ensemble(write, tmp_path, monkeypatch):
    monkeypatch.setattr("histnorm.normalisers.ensemble.normaliser._ENOUGH_WORDS", 1)
    lefts = [chr(0x4E00 + n) for n in range(1500)]  # each is seen once, so only the model knows it
    text = [(left, "pb"[n * n // 3 % 2]) for n, left in enumerate(lefts)]
    lm = write("words.arpa", arpa_of([left + form for left, form in text] * 3, 2))
    pairs = [pair for left, form in text for pair in [(left, left), ("x", form)]]
    EnsembleNormaliser("xx").fit(pairs[200:], word_lm=lm).save(tmp_path / "model")
    forms = histnorm.load(tmp_path / "model").normalise_words(old for old, _ in pairs[:200])
    assert histnorm.evaluate(pairs[:200], forms).recall > 90


@pytest.mark.kenlm
def test_too_high_an_order_gets_the_install_command(write):
    with pytest.raises(HistnormError, match="MAX_ORDER=12 pip install --no-cache-dir"):
        KenLM.read(write("big.arpa", arpa_of(["abcdefghijklmno"], 12)))


@pytest.mark.kenlm
def test_another_kind_of_file_is_named(write):
    with pytest.raises(HistnormError, match=r"notes.txt: not an ARPA file"):
        KenLM.read(write("notes.txt", "hello\n"))


def test_a_missing_kenlm_gets_the_install_command(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    pairs, lm = write("pairs.tsv", "hvad\tvad\n"), write("chars.arpa", arpa_of(["vad"], 3))
    result = cli("train", pairs, "-o", "m", "--method", "smt", "--lm", lm, fail=True)
    assert "MAX_ORDER=10 pip install --no-cache-dir" in result.stderr
