import hashlib
from pathlib import Path

import pytest

import histnorm
from histnorm.models import registry

EXAMPLE = Path(__file__).parents[2] / "examples" / "tagging"
MODERN = EXAMPLE / "modern.tsv"


@pytest.fixture
def tag(cli):
    cli("train-tagger", MODERN, "-o", "tagger", "--lang", "sv")
    return lambda *arguments, **keywords: cli("tag", "--tagger", "tagger", *arguments, **keywords)


def test_text_becomes_rows_and_is_normalised_by_default(tag):
    result = tag(input="Hvad skrifver qvinnan? Hon gaf")
    assert result.stdout == (
        "Hvad\tVad\tPRON\nskrifver\tskriver\tVERB\nqvinnan\tkvinnan\tNOUN\n?\t?\tPUNCT\n\n"
        "Hon\tHon\tPRON\ngaf\tgav\tVERB\n\n"
    )
    assert "normalising with lev for sv" in result.stderr


def test_method_none_leaves_the_spelling(tag):
    assert tag("--method", "none", input="Hon gaf").stdout.startswith("Hon\tHon\tPRON\ngaf\tgaf\t")
    result = tag("--method", "none", "--model", "x", input="", fail=True)
    assert "--model does not apply" in result.stderr


@pytest.mark.parametrize(
    ("training", "lang", "reason"),
    [(EXAMPLE / "gold.tsv", "sv", "trained on old spelling"), (MODERN, "gml", "no lexicon")],
)
def test_other_taggers_get_no_normaliser_by_default(cli, training, lang, reason):
    cli("train-tagger", training, "-o", "tagger", "--lang", lang)
    result = cli("tag", "--tagger", "tagger", input="qvinnan")
    assert result.stdout.startswith("qvinnan\tqvinnan\t") and reason in result.stderr


def test_hunpos_input_keeps_its_rows_and_line_ends(tag, write):
    result = tag(write("a.tsv", "Hon\r\nlever\r\n\r\n\r\nHan\r\n"), "--method", "none")
    assert (
        result.stdout_bytes == b"Hon\tHon\tPRON\r\nlever\tlever\tVERB\r\n\r\n\r\nHan\tHan\tPRON\r\n"
    )


@pytest.mark.parametrize("text", ["", "\n\n"])
def test_empty_input(tag, text):
    assert tag("--method", "none", input=text).stdout == ""


def test_probabilities_are_a_fourth_column(tag):
    row = tag("--method", "none", "--probabilities", input="havet").stdout.split()
    assert row[2] == "NOUN" and 0.5 < float(row[3]) <= 1


def test_a_morphological_table_is_saved_or_given_when_tagging(cli, tag, write):
    cli("train-tagger", MODERN, "-o", "tagger", "--morph-table", write("a", "xa\tADV\nxb\tADV\n"))
    result = tag("--method", "none", "--morph-table", write("b", "xb\tNUM\n"), input="xa xb")
    assert result.stdout.split()[2::3] == ["ADV", "NUM"]


def test_the_model_records_its_files_and_is_never_overwritten(tag):
    files = histnorm.load("tagger").provenance["files"]
    assert files == {"modern.tsv": hashlib.sha256(MODERN.read_bytes()).hexdigest()}
    assert "also an input" in tag("-o", "tagger", input="a", fail=True).stderr


@pytest.mark.parametrize("option", ["--pairs x", "--raw x", "--paper", "--seed 0", "--device cpu"])
def test_hmm_refuses_other_taggers_options(cli, option):
    result = cli("train-tagger", MODERN, "-o", "tagger", *option.split(), fail=True)
    assert f"{option.split()[0]} does not apply to hmm" in result.stderr


class Echo(histnorm.Tagger):
    """Tags every word with what it was trained with."""

    method = "echo"

    def __init__(self, lang=None, *, paper=False, seed=0, device=None, **shared):
        super().__init__(lang, **shared)
        self.given = [paper, seed, device]

    def fit(self, sentences, pairs=(), raw=()):
        self.given += [len(self.prepare(sentences)), len(pairs), len(raw)]
        return self

    def annotate(self, batch, confidences=False):
        batch.tags = [str(self.given)] * len(batch)

    def state(self):
        return {"given": self.given}

    def restore(self, state):
        self.given = state["given"]


def test_a_plugin_gets_its_options_and_no_normaliser(cli, monkeypatch):
    monkeypatch.setattr(registry, "find", lambda kind, method: Echo)
    data = "--pairs", EXAMPLE / "pairs.tsv", "--raw", EXAMPLE / "letter.txt"
    settings = "--method", "echo", "--lang", "sv", "--paper", "--seed", 3, "--device", "cpu"
    cli("train-tagger", MODERN, "-o", "echo", *data, *settings)
    output = cli("tag", "--tagger", "echo", input="hvad").stdout
    assert output == "hvad\thvad\t[True, 3, 'cpu', 20, 29, 2]\n\n"


@pytest.mark.parametrize("lang", ["swe", "SV", "sv-FI"])
def test_any_code_of_the_language_gets_its_normaliser(tag, lang):
    assert tag("--lang", lang, input="qvinnan").stdout.startswith("qvinnan\tkvinnan\t")
