import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from histnorm import Candidate, LookupNormaliser, ProxinetteNormaliser
from histnorm.search.index import SpellingIndex
from histnorm.search.synonyms import synonym_groups
from histnorm.search.variants import pattern
from histnorm.text.batch import Batch
from tests.formats.test_tei import tei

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


@pytest.fixture
def folder(tmp_path, write):
    (tmp_path / "old").mkdir()
    write("old/a.txt", "Qvinnan skrifver bref, och hon skref hvad qvinnorna hafva skrifvit.")
    write("old/b.xml", tei("<p>Hvad skrifver hon? Hon gaf honom ett bref af sin qvinna.</p>"))
    write("old/c.txt", "12 zzxq")
    write("old/scan.pdf", "%PDF-1.4")
    return "--corpus", "old", "--include", "?.*"


def test_a_folder_is_searched_for_all_forms_of_a_word(cli, folder):
    assert cli("variants", "skriver", *folder).stdout == "skriver\tskrifver\t2\n"
    for word in "skriva", "skref", "skrev":
        found = json.loads(cli("variants", word, "--lemmas", "--json", *folder).stdout)
        assert found[word]["spellings"] == {"skrifver": 2, "skref": 1, "skrifvit": 1}
    assert "scan.pdf" in cli("variants", "av", *folder[:2], fail=True).stderr


def test_synonyms_have_a_line_for_each_form_or_lemma(cli, folder):
    assert "\nkvinnan, qvinnan\n" in cli("variants", "--synonyms", *folder).stdout
    lines = cli("variants", "--synonyms", "--lemmas", *folder).stdout.splitlines()
    assert "kvinna, qvinnan, qvinnorna, qvinna" in lines


def test_synonyms_leave_out_what_is_doubtful_or_no_word():
    rows = [
        ("vp", "up", 0.99), ("vppe", "up", 0.6), ("v,p", "up", 1), ("then", "than", 1),
        ("then", "then", 1), ("my", "myself", 1), ("self", "", 1), ("&", "and", 1),
    ]  # fmt: skip
    index = SpellingIndex()
    index.add(Batch([row[0] for row in rows], readings=[(Candidate(*row[1:]),) for row in rows]))
    assert synonym_groups(index) == {"up": ["vp"]}
