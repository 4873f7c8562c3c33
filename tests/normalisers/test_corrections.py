"""Training on correction sheets, alone and with pairs."""

from pathlib import Path

import pytest

import histnorm
from histnorm.text.pairs import Pairs

HEADER = "original\tsuggestion\tcount\tconfidence\tcontext\tcorrection\n"
COURT = Path(__file__).parents[2] / "examples" / "correcting" / "court.txt"


@pytest.fixture
def corrected(cli):
    """The sheet of the example text, with some words corrected."""

    def corrected(**corrections):
        cli("normalise", COURT, "--changes", "sheet.tsv")
        lines = Path("sheet.tsv").read_text("utf-8").splitlines()
        filled = (line + corrections.get(line.split("\t")[0], "") + "\n" for line in lines)
        Path("sheet.tsv").write_text("".join(filled), "utf-8")
        return "sheet.tsv"

    return corrected


@pytest.mark.parametrize("method", ["lookup", "lev", "smt", "ensemble"])
@pytest.mark.parametrize("files", [("pairs.tsv", "sheet.tsv"), ("sheet.tsv", "pairs.tsv")])
def test_a_sheet_wins_a_conflict_in_either_order(cli, write, method, files):
    write("pairs.tsv", "hafva\thava\nthe\tde\nbref\tbrev\n" * 20 + "hafva\tha\n")
    write("sheet.tsv", HEADER + "hafva\thava\t\t\t\tha\nthe\tde\t\t\t\tthe\nbref\twrong\n")
    cli("train", *files, "-o", "model", "--method", method, "--lang", "sv")
    assert cli("normalise", "--model", "model", input="Hafva the bref").stdout == "Ha the brev"


@pytest.mark.parametrize("method", ["lev", "ensemble"])
def test_a_sheet_alone_keeps_the_language_and_the_profile(cli, corrected, method):
    before = cli("normalise", COURT).stdout
    cli("train", corrected(hadhe="hade"), "-o", "model", "--method", method)
    assert cli("normalise", COURT, "--model", "model").stdout == before


def test_a_corrected_word_goes_to_the_end_of_the_next_sheet(cli, corrected):
    cli("train", corrected(at="att"), "-o", "model", "--method", "lev")
    cli("normalise", COURT, "--model", "model", "--changes", "next.tsv")
    assert Path("next.tsv").read_text("utf-8").splitlines()[-1].startswith("at\tatt\t7\t")


def test_corrections_teach_edits():
    words = "kvinna", "kväll", "kvar", "kvist", "kvarn", "kväde"
    sheet = Pairs(corrections={word.replace("kv", "zx"): word for word in words})
    assert histnorm.LevenshteinNormaliser("sv").fit(sheet).normalise("zxinnor") == "kvinnor"


def test_a_text_without_the_corrected_spellings_is_not_taken_for_modern():
    normaliser = histnorm.LevenshteinNormaliser("sv").fit(Pairs(corrections={"oc": "och"}))
    assert normaliser.normalise("och " * 50 + "hvad").endswith(" vad")


def test_corrections_that_the_pairs_show_leave_the_model_as_it_was():
    pairs = Pairs.of([("the", "de"), ("the", "det"), ("the", "de"), ("hvad", "vad")] * 5)
    alone, both = (
        histnorm.EnsembleNormaliser("sv").fit(each).tokens("the hvem thet")
        for each in (pairs, pairs + Pairs(corrections={"the": "de", "hvad": "vad"}))
    )
    assert alone == both


def test_a_correction_sets_its_case_even_where_the_pairs_have_the_spelling():
    pairs = Pairs.of([("erich", "erik"), ("erich", "erik"), ("erich", "erich")])
    normaliser = histnorm.LookupNormaliser("sv").fit(pairs + Pairs(corrections={"erich": "Erik"}))
    assert normaliser.normalise("se erich") == "se Erik"


def test_a_sheet_with_nothing_filled_in_cannot_be_trained_on(cli, corrected):
    messages = cli("train", corrected(), "-o", "model", fail=True).stderr
    assert "sheet.tsv: nothing is written in the column `correction`" in messages
    assert not Path("model").exists()
