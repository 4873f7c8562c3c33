import subprocess
import sys
from pathlib import Path

import pytest

import histnorm
from histnorm.evaluation.benchmark_form import benchmark_form, tagged_benchmark_form
from histnorm.text.pairs import Pairs
from histnorm.text.tagged import Tagged

SHARED = Path(__file__).parents[3] / "shared"


def test_pairs_lose_case_punctuation_and_breaks():
    originals = ["Hvad", "?", "&", "1650", "2:ne", "idag", "a\u030ar"]
    moderns = ["Vad", "?", "och", "1650", "två", "i dag", "år"]
    folded = benchmark_form(Pairs(originals, moderns, [2], {"a.tsv": "hash"}))
    assert folded == Pairs(
        ["hvad", "0000", "2:ne", "idag", "år"],
        ["vad", "0000", "två", "i÷dag", "år"],
        files={"a.tsv": "hash"},
    )


def test_tagged_text_keeps_its_sentences():
    tagged = Tagged([[("Ik", "PPER"), (".", "$;")], [("¶", "$;")], [("Wil", "VMFIN")]])
    assert tagged_benchmark_form(tagged).sentences == [[("ik", "PPER")], [("wil", "VMFIN")]]


@pytest.mark.skipif(
    not (SHARED / "data").is_dir(), reason="the corpora are not beside the checkout"
)
@pytest.mark.parametrize("corpus", ["sv", "es", "de-ridges"])
def test_it_equals_the_independent_scorer(corpus):
    path = SHARED / "data/pairs" / corpus / "dev.tsv"
    command = sys.executable, "-X", "utf8", SHARED / "score.py", "fold", path
    expected = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert list(map("\t".join, benchmark_form(histnorm.read_pairs(path)))) == expected
