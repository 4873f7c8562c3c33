import ast
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import torch
from sklearn.base import clone

import histnorm
import histnorm_neural
from histnorm.toolkit import Batch, read_state, write_state
from histnorm_neural import NeuralTagger, devices


def test_old_spelling_is_tagged_with_no_normaliser(tagger):
    tokens = histnorm.Pipeline(None, tagger, tag_confidences=True)("hwem gaff ith kalff.")
    assert [token.tag for token in tokens] == ["PRON", "VERB", "DET", "NOUN", "PUNCT"]
    assert all(0.5 < token.tag_confidence <= 1 for token in tokens)


def test_context_decides_an_ambiguous_word(tagger):
    assert tagger.tag(["hon", "sav", "den", "sav", "."]) == ["PRON", "VERB", "DET", "NOUN", "PUNCT"]


def test_tags_do_not_depend_on_the_other_sentences(tagger, treebank):
    rng, words = Random(0), [word for sentence in treebank for word, _ in sentence]
    words += ["ſtoor", "x" * 90, "1648", "/", "Ж"]
    sentences = [rng.choices(words, k=rng.choice([1, 2, 7, 40, 200])) for _ in range(30)]
    together = Batch([], [])
    for sentence in sentences:
        together.words += sentence
        together.breaks.append(len(together.words))
    tagger.annotate(together, True)
    for sentence, end in zip(sentences, together.breaks):
        tagger.annotate(alone := Batch(sentence), True)
        rows = slice(end - len(sentence), end)
        assert alone.tags == together.tags[rows]
        assert alone.tag_confidences == pytest.approx(together.tag_confidences[rows], abs=1e-4)


def test_every_odd_token_gets_a_tag(tagger):
    words = ["", " ", "\0", "\ud800", "a b", "😀", "\u0301", "x" * 100_000]
    assert len(tagger.tag(words)) == len(words)
    assert tagger.tag_sentences([[], ["hon"], []]) == [[], ["PRON"], []]
    assert len(tagger.tag(["hon"] * 5000)) == 5000


def test_a_saved_model_answers_exactly_as_before(tagger, tmp_path):
    tagger.save(tmp_path / "model")
    loaded = histnorm.load(tmp_path / "model", device="cpu")
    batches = [Batch(["hwem", "ſkrifwer", "qwinna"]) for _ in range(2)]
    tagger.annotate(batches[0], True)
    histnorm.load(tmp_path / "model").annotate(batches[1], True)
    assert batches[0] == batches[1]
    assert loaded.tag(batches[0].words) == batches[0].tags
    assert (loaded.paper, loaded.column) == (tagger.paper, "upos")
    assert "device" not in loaded.settings()


@pytest.mark.parametrize("damage", ["weights", "tags", "blueprint"])
def test_a_damaged_model_gets_one_line(tagger, tmp_path, damage):
    tagger.save(path := tmp_path / "model")
    state = read_state(path)
    state[damage] = state[damage][:2] if damage == "tags" else {}
    manifest = {"kind": "tagger", "method": "neural", "settings": tagger.settings()}
    write_state(path, manifest | {"provenance": {}}, state)
    with pytest.raises(histnorm.HistnormError, match="model: damaged"):
        histnorm.load(path)


@pytest.mark.parametrize("value", [float("nan"), float("inf")])
def test_weights_that_are_not_numbers_are_refused(tagger, tmp_path, value):
    state = tagger.state()
    state["weights"]["output.bias"][0] = value
    write_state(tmp_path / "model", tagger.manifest(), state)
    with pytest.raises(histnorm.HistnormError, match="model: damaged"):
        histnorm.load(tmp_path / "model")


def test_a_change_of_network_waits_for_the_next_fit(tagger, treebank, pairs, tmp_path):
    tagger.save(path := tmp_path / "model")
    changed = histnorm.load(path).set_params(paper=not tagger.paper, steps=1)
    changed.save(path)
    words = ["hwem", "gaff", "ith", "kalff"]
    assert changed.tag(words) == histnorm.load(path).tag(words) == tagger.tag(words)
    assert type(changed.fit(treebank, pairs).network) is not type(tagger.network)
    assert changed.pos_weight != tagger.pos_weight


def test_a_change_of_device_moves_the_network(treebank, monkeypatch):
    tagger = NeuralTagger("zxx", steps=1, device="cpu").fit(treebank)
    assert tagger.network.output.weight.device.type == "cpu"
    monkeypatch.setattr("histnorm_neural.tagger.choose_device", lambda _: torch.device("meta"))
    tagger.device = None
    assert tagger.network.output.weight.device.type == "meta"


def test_a_clone_has_the_settings_as_they_were_given(tagger):
    assert (
        clone(tagger).get_params() == NeuralTagger("zxx", paper=tagger.paper, steps=80).get_params()
    )


def test_an_editors_forms_count_without_a_normaliser(tagger):
    edited, normalised = Batch(["sav"], given={0: "skriver"}), Batch(["sav"])
    normalised.readings = [(histnorm.Candidate("skriver"),)]
    for batch in edited, normalised:
        tagger.annotate(batch, True)
    assert edited.annotations == normalised.annotations


def test_one_tagged_word_is_enough_to_train():
    assert NeuralTagger(steps=1).fit([[("ja", "INTJ")]]).tag(["nej"]) == ["INTJ"]


@pytest.mark.parametrize(
    ("settings", "data", "message"),
    [
        ({"pos_weight": 0}, {}, "above 0"),
        ({"steps": 0}, {}, "steps must be"),
        ({"device": "tpu"}, {}, "no device 'tpu' here"),
        ({"paper": True}, {}, "needs --pairs"),
        ({"paper": True}, {"raw": [["a"]]}, "does not apply"),
        ({}, {"pairs": []}, "no pairs"),
        ({}, {"raw": []}, "no words"),
        ({}, {"raw": ["a string of words"]}, "list of strings"),
        ({}, {"raw": [["a", float("nan")]]}, "a string"),
        ({}, {"pairs": "pairs.tsv"}, "pairs must be"),
        ({}, {"pairs": ["af", "av"]}, "pairs must be"),
        ({"step": 1}, {}, "no setting 'step'"),
    ],
)
def test_bad_settings_and_data_are_explained(treebank, settings, data, message):
    with pytest.raises(histnorm.HistnormError, match=message):
        NeuralTagger(**settings).fit(treebank, **data)


def test_an_untrained_tagger_says_so():
    with pytest.raises(histnorm.HistnormError, match="not trained"):
        NeuralTagger().tag(["hon"])


@pytest.mark.parametrize(
    ("cuda", "mps", "best"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]
)
def test_the_best_device_is_the_default(monkeypatch, cuda, mps, best):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.mps, "is_available", lambda: mps)
    assert devices.choose_device(None).type == best
    assert devices.choose_device("cpu").type == "cpu"


def test_the_plugin_imports_only_public_modules():
    files = Path(histnorm_neural.__file__).parent.glob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    used = {module for module in modules if module.partition(".")[0] == "histnorm"}
    assert used == {"histnorm", "histnorm.toolkit"}


def test_the_core_never_imports_torch():
    script = (
        "import sys, histnorm, histnorm.toolkit, histnorm.cli\n"
        "[getattr(histnorm, name) for name in dir(histnorm)]\n"
        "histnorm.cli.main(['info'], standalone_mode=False)\n"
        "sys.exit('torch' in sys.modules)"
    )
    listing = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert b"taggers: hmm, neural" in listing.stdout
