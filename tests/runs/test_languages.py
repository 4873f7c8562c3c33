from pathlib import Path

import pytest

import histnorm

ARCHIVE = Path(__file__).parents[2] / "examples" / "archive"
SPANISH = "Le dixo que la casa de su padre estava en la villa y que no se podia hazer otra cosa."


def test_each_page_chooses_its_language(cli, tree):
    messages = cli("normalise", ARCHIVE, "-o", "out", "--lang", "de,fr").stderr
    written = tree("out")
    assert written["berlin/brief.txt"].startswith("Es tut mir sehr leid, dass ich bei")
    assert "était dans la ville, et il avait" in written["paris/lettre.txt"]
    assert written["paris/verso.txt"] == "— 17 —\n"
    assert "verso.txt: the language is unclear" in messages
    again = cli("normalise", ARCHIVE, "-o", "out", "--lang", "de,fr", "--resume").stderr
    assert "verso.txt: the language is unclear" in again


def test_a_page_in_another_language_is_passed_through(cli):
    result = cli("normalise", "--lang", "de,fr", input=SPANISH)
    assert result.stdout == SPANISH
    assert "unclear" in result.stderr
    with pytest.raises(histnorm.HistnormError, match="which of de, fr"):
        histnorm.LevenshteinNormaliser("de,fr").normalise(SPANISH)


def test_a_page_is_annotated_as_it_would_be_alone(cli, tree):
    cli("normalise", ARCHIVE, "-o", "out", "--lang", "de,fr", "--to", "jsonl")
    for name, written in tree("out").items():
        path = (ARCHIVE / name).with_suffix(".txt")
        assert written == cli("normalise", path, "--lang", "de,fr", "--to", "jsonl").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--lang xx", "language 'xx'"),
        ("--lang de,xx", "language 'xx'"),
        ("--lang de,", "language ''"),
        ("--lang sv --period 1066", "period '1066'"),
        ("--period 1066", "period '1066'"),
        ("--lang de,fr --period 1850", "period '1850'"),
        ("--lang de --inflections", "only Swedish"),
        ("--method lookup", "needs a model"),
    ],
)
def test_what_cannot_work_is_refused_even_without_input(cli, options, message):
    assert message in cli("normalise", *options.split(), input="", fail=True).stderr


def test_a_trained_model_has_two_periods(normalise):
    assert normalise("--period", "modern", input="af").stdout == "af"
    assert "trained, modern" in normalise("--period", "1066", input="", fail=True).stderr
