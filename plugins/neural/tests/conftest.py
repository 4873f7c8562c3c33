import pytest
import torch
from click.testing import CliRunner

from histnorm.cli import main
from histnorm_neural import NeuralTagger

torch.set_num_threads(1)

# A toy language that has no built-in word lists. `sav` is a noun or a verb.
WORDS = {
    "DET": ["en", "den"],
    "NOUN": ["kvinna", "kalv", "brev", "hav", "sav"],
    "VERB": ["skriver", "gav", "lever", "sav"],
    "PRON": ["hon", "vem"],
    "PUNCT": ["."],
}
OLD = {"en": "ith", "den": "thz", "hon": "hwn", "vem": "hwem", "gav": "gaff", "kalv": "kalff"}
PATTERNS = ["DET NOUN VERB PUNCT", "PRON VERB DET NOUN PUNCT", "PRON VERB PRON", "DET NOUN"]


@pytest.fixture(scope="session")
def treebank():
    return [
        [(WORDS[tag][(n + at) % len(WORDS[tag])], tag) for at, tag in enumerate(pattern.split())]
        for n in range(20)
        for pattern in PATTERNS
    ]


@pytest.fixture(scope="session")
def pairs(treebank):
    """Aligned by sentence."""
    sentences = [[word for word, _ in sentence] for sentence in treebank]
    return [(" ".join(OLD.get(w, w) for w in words), " ".join(words)) for words in sentences]


@pytest.fixture(scope="session", params=[False, True], ids=["default", "paper"])
def tagger(request, treebank, pairs):
    return NeuralTagger("zxx", paper=request.param, steps=80).fit(treebank, pairs)


@pytest.fixture
def cli(tmp_path, monkeypatch, treebank, pairs):
    """Run `histnorm ARGUMENTS` in a folder with modern.tsv and pairs.tsv."""
    monkeypatch.chdir(tmp_path)
    blocks = ("".join(f"{word}\t{tag}\n" for word, tag in sentence) for sentence in treebank)
    (tmp_path / "modern.tsv").write_text("\n".join(blocks))
    (tmp_path / "pairs.tsv").write_text("".join(f"{old}\t{new}\n" for old, new in pairs))

    def run(arguments, input=None, fail=False):
        result = CliRunner().invoke(main, arguments, input, catch_exceptions=False)
        assert bool(result.exit_code) == fail, result.output
        return result

    return run
