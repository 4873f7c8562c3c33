"""Reading profiles, and a user's own with `--period FILE`."""

import re

import pytest

import histnorm
from histnorm import HistnormError, LevenshteinNormaliser, Pipeline, toolkit
from histnorm.formats.text import TextSegment
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.edits import Edit
from histnorm.runs.job import Job, Part
from histnorm.strings.symbols import END, START

OWN = """\
# A scribe who writes zh for sh.
include\ten/1750
zh\tsh\t0
yclad → clothed
keep\tzhoe
"""
OLD = "The publick zhall see the zhip, yclad in a zhoe."
MODERN = "The public shall see the ship, clothed in a zhoe."


def parse(text):
    return profiles.parse("my.tsv", text)


def test_a_row_stands_for_all_its_combinations():
    assert set(parse("ck que\tc\t0.5\ti^_$").profile.edits) == {
        Edit(old, "c", 0.5, left, END) for old in ("ck", "que") for left in ("i", START)
    }
    assert parse("e\t∅\t1,5 # a decimal comma").profile.edits == [Edit("e", "", 1.5)]


def test_words_are_listed_in_lower_case_and_todays_letter_shapes():
    assert parse("Ile → I’ll | iſle").words == {"ile": ("i'll", "isle")}


def test_later_rows_replace_earlier_and_included_ones():
    found = parse("u\tv\t1\nu\tv\t2\ndoe → do\ndoe → doe")
    assert (found.profile.edits, found.words) == ([Edit("u", "v", 2)], {"doe": ("doe",)})
    included, found = profiles.load("en", "1750"), parse("include\ten/1750\nshew → shoe")
    assert found.words == included.words | {"shew": ("shoe",)}
    assert set(found.profile.edits) == set(included.profile.edits)


def test_settings_are_read():
    found = parse("token_penalty\t0.1\nprior_strength\t20\ncaution\t3")
    assert (found.profile.token_penalty, found.profile.prior_strength) == (0.1, 20)
    assert found.caution == 3


def test_edits_are_written_as_they_are_read():
    edits = parse("e\t∅\t1.5\t_$\n∅\th\t4\t^_ae\nu\tv\t0.3").profile.edits
    assert set(parse("\n".join(profiles.rows(edits))).profile.edits) == set(edits)


def test_a_plugin_gets_a_periods_edits():
    assert isinstance(toolkit.load_profile("en", "1600"), toolkit.Profile)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("u\tv", "a row is old⇥new⇥cost"),
        ("u v 1", "a row is old⇥new⇥cost"),
        ("doe -> do", "a row is old⇥new⇥cost"),
        ("u\tv\t1\t_\tmore", "a row is old⇥new⇥cost"),
        ("penalty\t1", "a row is old⇥new⇥cost"),
        ("u\tv\tlow", "'low' is not a number"),
        ("u\tv\tnan", "'nan' is not a number"),
        ("u\tv\t1\taeiou", "a context is written left_right, not 'aeiou'"),
        ("caution\t-1", "'-1' is not a number of 0 or more"),
        ("doe →", "a word is missing"),
        ("→ do", "a word is missing"),
        ("doe → do | | doe", "a word is missing"),
        ("include\ten/1066", "there is no built-in profile 'en/1066'"),
        ("include\tother.tsv", "there is no built-in profile 'other.tsv'"),
    ],
)
def test_a_bad_row_is_told_with_its_line_and_its_cause(cli, write, row, cause):
    write("my.tsv", f"# mine\n\n{row}\n")
    done = cli("normalise", "--lang", "en", "--period", "my.tsv", input=OLD, fail=True)
    assert f"my.tsv:3: {cause}" in done.stderr
    assert not done.stdout


@pytest.mark.parametrize("row", ["e\t\t1.5", "doe → do → does"])
def test_an_unclear_row_is_not_silently_misread(row):
    with pytest.raises(HistnormError, match=re.escape("my.tsv:1: ")):
        parse(row)


def test_a_missing_file_is_named(cli):
    done = cli("normalise", "--lang", "en", "--period", "my.tsv", input=OLD, fail=True)
    assert "my.tsv" in done.stderr


def test_a_file_in_another_encoding_is_to_be_saved_again(cli, write):
    write("my.tsv", "# mine\né\te\t1\n".encode("cp1252"))
    done = cli("normalise", "--lang", "en", "--period", "my.tsv", input=OLD, fail=True)
    assert "my.tsv:2: not valid UTF-8; save the file as UTF-8" in done.stderr


@pytest.mark.parametrize("lang", [("--lang", "en"), ()], ids=["given", "detected"])
def test_a_users_profile_is_used(cli, write, lang):
    write("my.tsv", OWN)
    assert cli("normalise", *lang, "--period", "my.tsv", input=OLD).stdout == MODERN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_may_be_saved_by_excel(cli, write, encoding):
    rows = [line + "\t" * (3 - line.count("\t")) for line in [*OWN.splitlines(), ""]]
    write("my.txt", "\r\n".join(rows).encode(encoding))
    assert cli("normalise", "--lang", "en", "--period", "my.txt", input=OLD).stdout == MODERN


def test_excels_quotes_are_not_part_of_a_cell():
    quoted = '"# Letters, and words"\t\t\r\nu\tv\t"0,5"\r\n"doe → do"\t\t\r\n'
    assert parse(quoted) == parse("u\tv\t0.5\ndoe → do")


def test_keep_overrules_an_included_entry(write):
    assert "musick" in profiles.load("en", "1750").words
    own = LevenshteinNormaliser("en", period=write("my.tsv", "include\ten/1750\nkeep\tmusick\n"))
    assert own.normalise("publick musick") == "public musick"


def test_a_profile_and_a_word_list_serve_a_language_that_is_not_built_in(write):
    path = write("my.tsv", "zh\tsh\t0\nyclad → clothed\n")
    own = LevenshteinNormaliser("sco", period=path, lexicon=["ship", "shall", "clothed"])
    assert own.normalise("zhip zhall yclad") == "ship shall clothed"


def test_a_saved_model_keeps_the_profile_when_the_file_is_gone(cli, write, tmp_path):
    path = write("my.tsv", OWN)
    LevenshteinNormaliser("en", period=path).save(tmp_path / "model")
    path.unlink()
    assert histnorm.load(tmp_path / "model").normalise(OLD) == MODERN
    assert cli("normalise", "--model", "model", input=OLD).stdout == MODERN


def test_a_worker_gets_the_profile_and_needs_no_file(write):
    path = write("my.tsv", OWN)
    packed = Job(Pipeline(LevenshteinNormaliser("en", period=path))).packed
    path.unlink()
    (outcome,) = Job.unpack(packed).annotate([Part(TextSegment("a.txt", OLD, 1, 0))])
    assert outcome.output.decode() == MODERN


def test_resuming_notices_an_edited_profile(cli, write, tmp_path):
    write("a.txt", OLD)
    for form in "clothed", "dressed":
        write("my.tsv", OWN.replace("clothed", form))
        cli("normalise", "a.txt", "-o", "out/", "--lang", "en", "--period", "my.tsv", "--resume")
        assert form in (tmp_path / "out/a.txt").read_text("utf-8")


def test_training_builds_on_a_users_profile(write):
    model = LevenshteinNormaliser("en", period=write("my.tsv", OWN)).fit([("vnto", "unto")])
    assert model.normalise("vnto the zhip") == "unto the ship"
