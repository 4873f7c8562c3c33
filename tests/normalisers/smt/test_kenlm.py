import sys
from math import log
from pathlib import Path

import pytest

import histnorm
from histnorm import EnsembleNormaliser, HistnormError, SMTNormaliser
from histnorm.normalisers.smt import export
from histnorm.normalisers.smt.decoder import Beam
from histnorm.normalisers.smt.translator import SEARCH_WEIGHTS
from histnorm.strings.kenlm_model import KenLM, install_command, tokens
from histnorm.strings.ngrams import NgramModel
from histnorm.strings.symbols import Sequences

TINY = Path(__file__).with_name("tiny")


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
    with pytest.raises(HistnormError, match="MAX_ORDER=12 pip install"):
        KenLM.read(write("big.arpa", arpa_of(["abcdefghijklmno"], 12)))


@pytest.mark.kenlm
def test_a_binary_scores_as_its_arpa_file_does():
    """The binary was made with KenLM 0.3.0: `build_binary tiny.arpa tiny.binary`."""
    arpa, binary = (KenLM.read(TINY.with_suffix(suffix)) for suffix in (".arpa", ".binary"))
    sentences = ["a v", "v a", "x"]
    assert binary.costs(sentences) == pytest.approx(arpa.costs(sentences))
    assert binary.costs(["a v"]) == pytest.approx([0.6 * log(10)])


@pytest.mark.kenlm
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"hello\n", 'first non-empty line was "hello"'),
        (b"h\xe5\x00llo\n", "first non-empty line was"),
        (TINY.with_suffix(".arpa").read_bytes().replace(b"2=3", b"2=4"), "Could not parse"),
        (TINY.with_suffix(".binary").read_bytes()[:200], "Binary file has size 200"),
    ],
    ids=["text", "bytes", "miscounted", "truncated"],
)
def test_a_refusal_has_kenlms_own_reason_in_one_line(write, content, reason):
    with pytest.raises(
        HistnormError, match=f"notes: KenLM cannot read .* file: {reason}"
    ) as caught:
        KenLM.read(write("notes", content))
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(("version", "needs_cython"), [((3, 12, 9), False), ((3, 13, 0), True)])
def test_the_install_command_suits_the_running_python(monkeypatch, version, needs_cython):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        command = install_command()
    assert ("cython --cplus" in command) == needs_cython


def test_a_missing_kenlm_gets_the_install_command(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    pairs, lm = write("pairs.tsv", "hvad\tvad\n"), write("chars.arpa", arpa_of(["vad"], 3))
    result = cli("train", pairs, "-o", "m", "--method", "smt", "--lm", lm, fail=True)
    assert install_command() in result.stderr
