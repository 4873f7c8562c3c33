import json
import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"
GOLD = "hvad\tvad\naf\tav\nhan\than\n\t\nqvar\tkvar\nhon\thon\n"
PREDICTED = "hvad\tvad\naf\taf\nhan\tham\n\nqvar\tkvar\nhon\thon\n"


def test_words(cli, write):
    files = write("gold.tsv", GOLD), write("predicted.tsv", PREDICTED)
    scores = json.loads(cli("evaluate", *files, "--json", "--train", write("t", "af\tav\n")).stdout)
    assert scores == pytest.approx(
        {"tokens": 5, "accuracy": 60, "precision": 200 / 3, "recall": 200 / 3}
        | {"character_error_rate": 200 / 15}
        | {"unseen_tokens": 4, "seen_accuracy": 0, "unseen_accuracy": 75}
    )
    assert cli("evaluate", *files).stdout.split()[:4] == ["tokens", "5", "accuracy", "60.00"]


def test_tags_as_the_tag_command_writes_them(cli, write):
    gold = write("gold.tsv", "Han\tPN\ngaf\tVB\nbref\tNN\n")
    predicted = write("out.tsv", "Han\tHan\tPN\t0.9\ngaf\tgav\tVB\t0.8\nbref\tbrev\tVB\t0.5\n")
    result = cli("evaluate", "--tags", gold, predicted, "--train", write("t", "Han\tPN\n"))
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert {"accuracy 66.67", "unknown accuracy 50.00", "verb precision 50.00"} <= set(lines)
    assert lines[-2:] == ["gold predicted tokens", "NN VB 1"]


def test_tags_in_either_column_of_conllu(cli, write):
    row = "1\tgaf\t_\tVERB\t{}\t_\t_\t_\t_\t_\n".format
    arguments = (
        "evaluate",
        "--tags",
        "--json",
        write("a.conllu", row("VB")),
        write("b.conllu", row("NN")),
    )
    assert json.loads(cli(*arguments).stdout)["accuracy"] == 100
    assert json.loads(cli(*arguments, "--column", "xpos").stdout)["confusion"] == {"VB": {"NN": 1}}


@pytest.mark.parametrize("flags", [(), ("--tags",)])
@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (PREDICTED.replace("qvar", "x"), "b.tsv:5: the token is 'x', but a.tsv:5 has 'qvar'"),
        ("hvad\tvad\n", "a.tsv:2: the other file ends"),
        ("hvad\naf\n", "b.tsv:1: expected two columns"),
        ("", "b.tsv: no rows"),
    ],
)
def test_files_that_do_not_match_are_refused(cli, write, predicted, message, flags):
    write("a.tsv", GOLD), write("b.tsv", predicted)
    assert message in cli("evaluate", "a.tsv", "b.tsv", *flags, fail=True).stderr


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the corpora")
@pytest.mark.parametrize(
    ("kind", "folder", "train", "run"),
    [
        ("words", "pairs/sv", "train --method lookup", "normalise --model"),
        ("words", "pairs/sl-bohoric", "train --method lookup", "normalise --model"),
        ("tags", "tagged/sv-modern", "train-tagger", "tag --method none --tagger"),
    ],
)
def test_agreement_with_the_independent_scorer(cli, kind, folder, train, run):
    gold = SHARED / "data" / folder / "dev.tsv"
    cli(*train.split(), gold.with_name("train.tsv"), "-o", "model")
    cli(*run.split(), "model", gold, "-o", "out.tsv")
    flags = ["--tags"] if kind == "tags" else []
    ours = json.loads(cli("evaluate", gold, "out.tsv", "--json", *flags).stdout)
    command = sys.executable, SHARED / "score.py", kind, gold, "out.tsv"
    theirs = subprocess.check_output(command, text=True).split()
    assert theirs[1::2] == [f"{ours[name]:.2f}" for name in theirs[::2]] != []
