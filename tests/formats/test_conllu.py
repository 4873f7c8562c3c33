import re
from pathlib import Path

import pytest

from histnorm import HistnormError, read_pairs, read_tagged
from histnorm.text import passage

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT.parent / "shared" / "data" / "formats" / "conllu"

TREEBANK = """\
# newdoc
# a plain comment
# sent_id = s1
1-2\tHvadhar\t_\t_\t_\t_\t_\t_\t_\t_
1\tHvad\tvad\t_\tHP\t_\t2\tobj\t_\tNote=a|Note=b
2\thar\tha\t_\tVB\tMood=Ind\t0\troot\t_\t_
2.1\tgaf\tge\tVERB\tVB\t_\t_\t_\t2:conj\tCopyOf=2
3\tqvinnan\tkvinna\tX\tNN\t_\t2\tnsubj\t_\t_

# sent_id = s2
1\tgaf\t_\t_\t_\t_\t_\t_\t_\tModernForm=gavs
2\t10 000\t_\t_\t_\t_\t_\t_\t_\t_
"""
NORMALISED = TREEBANK.replace("Note=b", "Note=b|ModernForm=Vad").replace(
    "nsubj\t_\t_", "nsubj\t_\tModernForm=kvinnan"
)


@pytest.fixture
def models(cli):
    cli("train", ROOT / "examples/tagging/pairs.tsv", "-o", "norm", "--method", "lookup")
    cli("train-tagger", ROOT / "examples/tagging/modern.tsv", "-o", "tagger")
    return "--model", "norm", "--tagger", "tagger"


def without(text, *positions):
    rows = (line.split("\t") for line in text.split("\n"))
    return [[cell for at, cell in enumerate(row) if at not in positions] for row in rows]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_normalise_adds_only_modern_forms_and_only_once(cli, write, models, newline):
    wanted = NORMALISED.replace("\n", newline).encode()
    for text in TREEBANK.replace("\n", newline), wanted:
        assert cli("normalise", write("a.conllu", text), "--model", "norm").stdout_bytes == wanted


def test_tags_go_to_the_column_that_was_trained_on(cli, write, models):
    path = write("a.conllu", TREEBANK)
    output = cli("tag", path, *models).stdout
    assert without(output, 3) == without(NORMALISED, 3)
    assert [row[0] for row in without(output, 0, 1, 2)[3:8]] == ["_", "PRON", "AUX", "VERB", "NOUN"]
    cli("train-tagger", write("b.tsv", "har\tV|PRS\n"), "-o", "tagger")
    output = cli("tag", path, *models).stdout
    assert without(output, 4) == without(NORMALISED, 4) and output.count("\tV|PRS\t") == 5


def test_probabilities_replace_earlier_ones(cli, write, models):
    once = cli("tag", write("a.conllu", TREEBANK), *models, "--probabilities").stdout
    assert once.count("TagConfidence=") == 5
    twice = cli("tag", write("b.conllu", once), *models, "--probabilities").stdout
    assert re.sub(r"\d\.\d{4}", "P", twice) == re.sub(r"\d\.\d{4}", "P", once)


def test_plus_columns_hold_in_every_segment_and_missing_ones_are_added(
    cli, write, models, monkeypatch
):
    monkeypatch.setattr(passage, "SEGMENT_SIZE", 64)
    path = write("a.conllup", "# global.columns = FORM ID MWE\n" + "gaf\t1\t*\n\n" * 50)
    assert cli("tag", path, *models).stdout == (
        "# global.columns = FORM ID MWE UPOS MISC\n" + "gaf\t1\t*\tVERB\tModernForm=gav\n\n" * 50
    )


def test_other_input_is_written_with_its_places(cli, write, models):
    write("my letter.txt", "Han kom.\nHvad?")
    output = cli("tag", "my letter.txt", *models, "--to", "conllu").stdout
    first, second = (block.split("\n") for block in output.removesuffix("\n\n").split("\n\n"))
    assert first[0].startswith("# sent_id = my_letter-") and first[0] != second[0]
    assert second[1:] == [
        "# source = my letter.txt",
        "# text = Hvad?",
        "1\tHvad\t_\tPRON\t_\t_\t_\t_\t_\tSpaceAfter=No|Line=2|Start=9|End=13|ModernForm=Vad",
        "2\t?\t_\tPUNCT\t_\t_\t_\t_\t_\tLine=2|Start=13|End=14",
    ]
    assert cli("tag", write("b.conllu", output), *models).stdout == output


def test_a_bar_in_a_form_does_not_start_another_item(cli, write, models):
    arguments = "--model", "norm", "--exceptions", write("mine.tsv", "gaf\ta|b\n"), "--to", "conllu"
    assert "ModernForm=a\\pb\n" in cli("normalise", write("a.tsv", "gaf\n"), *arguments).stdout


def test_jsonl_cites_the_line_and_the_sentence(cli, write, models):
    output = cli("tag", write("a.conllu", TREEBANK), *models, "--to", "jsonl").stdout
    assert '"line": 12, "sentence": "s2"' in output.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TREEBANK.replace("2\thar\t", "2 har "), "a.conllu:6: not CoNLL-U: expected 10 fields"),
        (TREEBANK.replace("3\tq", "x\tq"), "a.conllu:8: not CoNLL-U: 'x' is not an ID"),
        ("# global.columns = ID WORD\n", "a.conllu:1: global.columns has no FORM"),
    ],
)
def test_bad_lines_are_named(cli, write, models, text, message):
    assert message in cli("tag", write("a.conllu", text), *models, fail=True).stderr


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the corpora")
def test_real_treebanks_survive(cli, models):
    for path in SAMPLES.iterdir():
        original = path.read_text(encoding="utf-8")
        assert without(cli("tag", path, *models).stdout, 3, 9) == without(original, 3, 9)
        output = cli("tag", path, "--tagger", "tagger", "--method", "none").stdout
        assert without(output, 3) == without(original, 3)


def sentences(*texts):
    """CoNLL-U from sentences in which `old>new` is a word with a `ModernForm`."""
    lines = []
    for text in texts:
        for number, (word, _, form) in enumerate((w.partition(">") for w in text.split()), 1):
            lines.append(
                f"{number}\t{word}" + "\t_" * 7 + (f"\tModernForm={form}" if form else "\t_")
            )
        lines.append("")
    return "\n".join([*lines, ""])


EDITED = sentences(r"Hvad>Vadå kom till>tillbaka baka>_", r"x>a\pb\\p y>i\ndag _>_")


@pytest.mark.parametrize("normalise", [True, False])
def test_an_editors_forms_reach_every_output(convert, records, normalise):
    def output(to):
        return convert(EDITED, "a.conllu", to, tag=True, normalise=normalise)

    norms = ["Vadå", "kom", "tillbaka", "", r"a|b\p", "i dag", "_"]
    assert [row["norm"] for row in records(EDITED, "a.conllu", normalise=normalise)] == norms
    assert [row.split("\t")[1] for row in output("tsv").splitlines() if row] == norms
    assert output("text") == "Vadå kom tillbaka\na|b\\p i dag _\n"
    assert ">Vadå</ins>" in output("html")
    assert without(output("conllu"), 3) == without(EDITED, 3)


def test_the_first_word_of_a_sentence_is_joined_to_nothing(convert):
    assert convert(sentences("kom", "hvad>_"), "a.conllu", "text") == "kom\nhvad\n"


@pytest.mark.parametrize("name", ["a.conllu", "a.tsv", "a.txt"])
def test_pairs_are_forms_with_their_modern_forms(write, monkeypatch, name):
    monkeypatch.setattr(passage, "SEGMENT_SIZE", 100)
    text = "# a comment\n" + sentences("Hvad>Vad kom", "till>tillbaka baka>_ .") * 9
    pairs = read_pairs(write(name, text))
    assert (
        list(pairs) == [("Hvad", "Vad"), ("kom", "kom"), ("till baka", "tillbaka"), (".", ".")] * 9
    )
    assert pairs.breaks == list(range(2, 36, 2))


def test_a_wide_table_is_not_taken_for_conllu(write):
    path = write("a.tsv", "id\toriginal\tmodern" + "\tx" * 7 + "\n1\taf\tav" + "\t_" * 7)
    assert list(read_pairs(path)) == [("af", "av")]


def test_a_treebank_without_modern_forms_is_no_training_data(write):
    with pytest.raises(HistnormError, match=r"a\.conllu: no word has its modern form"):
        read_pairs(write("a.conllu", sentences("Hvad kom")))


@pytest.mark.parametrize("read", [read_pairs, read_tagged])
def test_ocr_output_is_no_training_data(read):
    with pytest.raises(HistnormError, match=r"not read from ALTO; write it with --to tsv"):
        read(ROOT / "examples/scan.alto.xml")


def test_evaluate_scores_the_modern_forms(cli, write):
    gold = write("gold.conllu", sentences("Hvad>Vad gaf>gav hon af>av"))
    for name, content, accuracy in [
        ("a.conllu", sentences("Hvad>Vad gaf hon af>av"), "75.00"),
        ("b.conllu", sentences("Hvad gaf hon af"), "25.00"),
        ("c.tsv", "Hvad\tVad\ngaf\tgaf\nhon\thon\naf\taf\n", "50.00"),
    ]:
        output = cli("evaluate", gold, write(name, content)).stdout
        assert re.search(rf"^accuracy +{accuracy}", output, re.MULTILINE)
    assert "no word has" in cli("evaluate", "b.conllu", gold, fail=True).stderr


def test_what_is_written_is_composed_and_has_no_stray_spaces(convert):
    rows = convert(" o\u0308fver  allt \nnu\n", "in.tsv", to="conllu").split("\n")
    assert "# text = öfver allt nu" in rows
    assert "1\töfver allt\t_\t_\t_\t_\t_\t_\t_\tLine=1|ModernForm=över allt" in rows
