import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from histnorm import LookupNormaliser, ProxinetteNormaliser
from histnorm.search.variants import pattern

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = [EXAMPLES / "gml-known.txt", EXAMPLES / "gml-letter.txt"]


@pytest.fixture
def models(cli):
    ProxinetteNormaliser().fit(path.read_text("utf-8") for path in TEXTS).save("gml")
    LookupNormaliser().fit([("hafva", "hava"), ("hafwa", "hava"), ("af", "av")]).save("sv")


@pytest.mark.parametrize("word", ["wil", "Wyl"])
def test_a_proxinette_model_lists_the_spellings_of_its_own_text(cli, models, word):
    assert cli("variants", word, "--model", "gml").stdout == f"{word}\twil\t3\n{word}\twyl\t3\n"


def test_a_corpus_alone_is_enough_for_proxinette(cli):
    result = cli("variants", "wil", "--method", "proxinette", *(f"--corpus={t}" for t in TEXTS))
    assert result.stdout == "wil\twil\t3\nwil\twyl\t3\n"


@pytest.mark.parametrize("word", ["hava", "hafwa"])
def test_another_backend_counts_in_the_corpus_by_the_old_or_the_modern_word(
    cli, models, write, word
):
    write("a.txt", "Hafva af hafva, hafwa.")
    write("b.tsv", "hafva\tVB\nhafwa\tVB\n\nhava\tVB\n")
    result = cli(
        "variants", word, "--model", "sv", "--corpus", "a.txt", "--corpus", "b.tsv", "--json"
    )
    assert list(json.loads(result.stdout)[word]["spellings"].items()) == [
        ("hafva", 3), ("hafwa", 2), ("hava", 1),
    ]  # fmt: skip


def test_the_regular_expression_finds_as_many_tokens_as_were_counted(cli, models):
    lines = cli("variants", "wil", "min", "--model", "gml", "--regex").stdout.splitlines()
    text = "".join(path.read_text("utf-8") for path in TEXTS)
    assert [len(re.findall(line, text)) for line in lines] == [6, 5]


def test_a_pattern_matches_whole_words_literally():
    assert re.findall(pattern(["v[n]d", "duͦ"]), "V[n]d vnd duͦ, duͦt") == ["V[n]d", "duͦ"]


def grep(expression, text):
    command, environment = ["grep", "-oP", expression], os.environ | {"LC_ALL": "C.UTF-8"}
    found = subprocess.run(command, input=text.encode(), env=environment, capture_output=True)
    return found.stdout.decode().splitlines()


@pytest.mark.parametrize(
    "find",
    [
        re.findall,
        pytest.param(
            grep, marks=pytest.mark.skipif(sys.platform != "linux", reason="needs GNU grep")
        ),
    ],
)
def test_a_pattern_knows_letters_and_marks_beyond_ascii(find):
    text = "öde deſ duͦ ꝛde мир мирѣ de\uf1acs «De» —du… ÖFVER v[n]d"
    expression = pattern(["de", "du", "мир", "öfver", "v[n]d"])
    assert find(expression, text) == ["мир", "De", "du", "ÖFVER", "v[n]d"]


def test_an_unattested_word_is_reported(cli, models):
    result = cli("variants", "zzz", "--model", "gml")
    assert not result.stdout and "zzz: no spelling" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--model, --corpus"),
        (["--model", "sv"], "add --corpus"),
        (["--model", "sv", "--corpus", "absent.txt"], "absent.txt"),
        (["--model", "sv", "--method", "smt"], "is lookup, not smt"),
    ],
)
def test_a_bad_request_is_explained(cli, models, arguments, message):
    assert message in cli("variants", "af", *arguments, fail=True).stderr
