import json
import os
import subprocess
import sys

import pytest

OLD, MODERN = "Hvad skrifver qvinnan i sitt bref?\r\n", "Vad skriver kvinnan i sitt brev?\r\n"


@pytest.mark.parametrize("command", ["normalise", "normalize"])
def test_it_works_with_no_option_and_names_the_language(cli, write, command):
    result = cli(command, write("in.txt", OLD))
    assert result.stdout_bytes == MODERN.encode()
    assert "language sv" in result.stderr


@pytest.mark.parametrize("options", [[], ["--lang", "sv"], ["--from", "tsv"], ["--to", "jsonl"]])
def test_empty_input_gives_empty_output(cli, options):
    assert cli("normalise", *options, input="").stdout == ""


def test_exceptions_a_lexicon_and_a_threshold_come_from_the_options(cli, write):
    def run(*options):
        return cli("normalise", "--lang", "sv", *options, input="hvad blef af").stdout

    assert run("--exceptions", write("own.tsv", "hvad\naf\tutav\n")) == "hvad blev utav"
    assert run("--lexicon", write("words.txt", "blef\n")) == "vad blef av"
    assert run("--min-confidence", "1") == "hvad blef af"


def test_a_trained_model_keeps_one_tsv_row_for_each_input_row(cli, write):
    pairs = write("pairs.tsv", "Wir kamen zu ſammen\tWir kamen zusammen\n")
    cli("train", pairs, "-o", "model", "--lang", "xx")
    result = cli("normalise", "--model", "model", write("in.tsv", "zu\nſammen\n\nWir\n"))
    assert result.stdout == "zu\tzusammen\nſammen\t\n\nWir\tWir\n"
    facts = json.loads(cli("info", "model", "--json").stdout)
    assert (facts["method"], list(facts["provenance"]["files"])) == ("ensemble", ["pairs.tsv"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("normalise missing.txt", "missing.txt: No such file"),
        ("normalise in.txt --method magic", "choose from ensemble, lev"),
        ("normalise in.txt --lang xx", "no built-in lexicon for the language 'xx'"),
        ("normalise latin.txt", "latin.txt: cannot tell the language; name it with --lang"),
        ("normalise in.txt --model in.txt", "in.txt: damaged, or not a histnorm model"),
        ("normalise in.txt --lang de --inflections", "only Swedish"),
        ("normalise in.txt --exceptions in.txt", "in.txt:1: expected a word"),
        ("train latin.txt", "latin.txt:1: expected two columns"),
        ("train in.txt --method smt --paper", "--paper does not apply to smt"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_output_alone(
    cli, write, tmp_path, arguments, message
):
    write("in.txt", OLD)
    write("latin.txt", "Gallia est omnis divisa in partes tres\n")
    output = write("out", "earlier work")
    assert message in cli(*arguments.split(), "-o", "out", fail=True).stderr
    assert output.read_text() == "earlier work"
    assert len(list(tmp_path.iterdir())) == 3


def test_info_lists_methods_and_periods(cli):
    listing = cli("info").stdout
    assert "ensemble, lev, lookup, proxinette, smt" in listing
    assert "sv: 1650, 1850, 1900" in listing


def test_help_imports_nothing_slow():
    script = (
        "import sys; from histnorm.cli import main; "
        "main(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "nltk", "sklearn", "torch", "rich"} & set(modules)


@pytest.mark.parametrize("command", ["train --help", "tag --help", "download"])
def test_output_is_utf_8_whatever_the_locale(command):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = sys.executable, "-m", "histnorm", *command.split()
    assert not subprocess.check_output(run, env=environment).decode().isascii()


def test_encoding_applies_to_the_text_and_not_to_the_users_lists(cli, write):
    lists = (
        "--exceptions",
        write("own.tsv", "öfver\tövan\n"),
        "--lexicon",
        write("w.txt", "häfva\n"),
    )
    text = write("in.txt", "öfver häfva af".encode("cp1252"))
    result = cli("normalise", text, "--lang", "sv", "--encoding", "cp1252", *lists)
    assert result.stdout == "övan häfva av"
