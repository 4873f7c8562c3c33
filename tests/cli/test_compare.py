import hashlib
import json
import sys
from pathlib import Path

import pytest
from lxml import etree

import histnorm
from histnorm.evaluation.plots import plots
from histnorm.evaluation.results import SystemResult
from histnorm.evaluation.significance import Estimate
from histnorm.models import registry

EXAMPLES = Path(__file__).parents[2] / "examples"
TRAIN, TEST = EXAMPLES / "comparing/train.tsv", EXAMPLES / "comparing/test.tsv"
PAIRS = "--train", TRAIN, "--test", TEST
LOOKUP = "--methods", "none,lookup"


@pytest.fixture
def compare(cli):
    """The JSON of a comparison, with its rows by name."""

    def compare(*arguments):
        found = json.loads(cli("compare", *arguments, "--json").stdout)
        return found | {"rows": {row["name"]: row for row in found["rows"]}}

    return compare


def test_one_table_is_printed(cli):
    header, baseline, lookup = cli("compare", *PAIRS, *LOOKUP).stdout.splitlines()
    columns = "method accuracy 95% interval p seen unseen CER precision recall ECE train s tokens/s"
    assert header.split() == columns.split()
    assert (baseline.split()[3], lookup.split()[3]) == ("<0.001", "best")


def test_the_scores_are_those_of_train_normalise_and_evaluate(cli, compare, write):
    rows = map("\t".join, histnorm.read_pairs(TEST))
    gold = write("gold.tsv", "\n".join(rows))
    cli("train", TRAIN, "--method", "lev", "--lang", "en", "-o", "model")
    cli("normalise", gold, "--model", "model", "-o", "out.tsv")
    expected = json.loads(cli("evaluate", gold, "out.tsv", "--train", TRAIN, "--json").stdout)
    found = compare(
        "--train", TRAIN, "--test", gold, "--lang", "en", "--methods", "lev", "--model", "model"
    )
    assert found["rows"]["lev"]["words"] == found["rows"]["model"]["words"] == expected
    assert found["rows"]["lev"]["training_seconds"] >= 0
    assert found["rows"]["model"]["training_seconds"] is None


def test_saved_models_need_no_training_data(cli, compare):
    cli("train", TRAIN, "--method", "lookup", "-o", "letters.histnorm")
    found = compare("--test", TEST, "--model", "letters.histnorm")
    assert list(found["rows"]) == ["none", "letters"]
    assert found["rows"]["letters"]["words"]["seen_accuracy"] == 100
    assert not found["warnings"]


def test_json_has_what_it_takes_to_get_the_same_table_again(compare):
    first, second = (compare(*PAIRS, *LOOKUP, "--seed", 3) for _ in range(2))
    assert first["versions"]["histnorm"] == histnorm.__version__
    assert first["settings"]["seed"] == 3
    sha256 = hashlib.sha256(TEST.read_bytes()).hexdigest()
    assert first["inputs"][1] == {"role": "test", "name": str(TEST), "sha256": sha256}
    assert first["rows"]["none"]["estimate"] == second["rows"]["none"]["estimate"]


def test_the_benchmark_form_applies_to_both_files(compare, write):
    train, test = write("a.tsv", "Idag\ti dag\n"), write("b.tsv", "IDAG\tI dag\n!\t!\n")
    found = compare("--train", train, "--test", test, *LOOKUP, "--benchmark-form")
    words = found["rows"]["lookup"]["words"]
    assert (words["tokens"], words["seen_accuracy"]) == (1, 100)


def test_a_learning_curve_ends_with_all_the_pairs(cli, compare):
    row = compare(*PAIRS, *LOOKUP, "--curve", "100,10,99999")["rows"]["lookup"]
    assert list(row["curve"]) == ["10", "100", str(len(histnorm.read_pairs(TRAIN)))]
    few, more, most = row["curve"].values()
    assert few < more < most == row["estimate"]["accuracy"]
    assert "training pairs" in cli("compare", *PAIRS, *LOOKUP, "--curve", 10).stdout


def test_a_curve_starts_from_no_built_in_profile_and_the_table_names_those_used(cli, compare):
    arguments = *PAIRS, "--lang", "en", "--methods", "lookup,lev,smt", "--curve", 1
    found, generic = compare(*arguments), compare(*arguments, "--period", "generic")
    lookup, lev, smt = found["rows"].values()
    assert lev["curve"] == generic["rows"]["lev"]["curve"]
    assert lev["curve"]["1"] < compare(*arguments, "--period", 1600)["rows"]["lev"]["curve"]["1"]
    assert [row["built_in"] for row in (lookup, lev, smt)] == [[], ["en/1500"], ["lexicon"]]
    assert generic["rows"]["lev"]["built_in"] == ["lexicon"]
    done = cli("compare", *arguments)
    assert "en/1500" in done.stdout and "Built-in profiles help lev." in done.stderr


def test_folds_score_each_pair_once_with_a_model_that_has_not_seen_it(compare, write):
    corpus = write("all.tsv", "".join(f"old{n}\tnew{n}\nvs\tus\n\n" for n in range(90)))
    found = compare("--train", corpus, "--folds", 3, *LOOKUP, "--curve", 2)
    words = found["rows"]["lookup"]["words"]
    assert (words["tokens"], words["seen_accuracy"], words["unseen_accuracy"]) == (180, 100, 0)
    assert (words["accuracy"], found["settings"]["folds"], found["warnings"]) == (50, 3, [])
    assert found["rows"]["lookup"]["curve"] == {"2": 50, "120": 50}


def test_folds_keep_each_document_whole(cli, compare, write):
    files = [each for n in range(3) for each in ("--train", write(f"{n}.tsv", f"a{n}\tb{n}\n" * 9))]
    assert compare(*files, "--folds", 2, *LOOKUP)["rows"]["lookup"]["words"]["accuracy"] == 0
    assert "only 3 documents" in cli("compare", *files, "--folds", 5, *LOOKUP).stderr


def test_a_saved_model_that_has_seen_the_folds_is_warned_of(cli):
    cli("train", TRAIN, "--method", "lookup", "-o", "model")
    done = cli("compare", "--train", TRAIN, "--folds", 2, *LOOKUP, "--model", "model")
    assert f"warning: model: trained on {TRAIN}" in done.stderr


def test_the_papers_lookup_folds_no_letter_shapes(compare, write):
    train, test = write("a.tsv", "ſey\tsei\n"), write("b.tsv", "ſey\tsei\nsey\tsei\nſo\tso\n")
    rows = compare("--train", train, "--test", test, "--methods", "lookup,lookup:paper")["rows"]
    assert [round(row["words"]["accuracy"]) for row in rows.values()] == [100, 33]


@pytest.mark.parametrize(("others", "reason"), [(5, "10 blocks"), (2000, "fewer than 6 tokens")])
def test_it_says_why_there_is_no_verdict(cli, write, others, reason):
    train, test = write("a.tsv", "af\tav\n"), write("b.tsv", "af\tav\n" * 5 + "nu\tnu\n" * others)
    done = cli("compare", "--train", train, "--test", test, *LOOKUP, "--report", "page.html")
    assert reason in done.stderr and reason in Path("page.html").read_text("utf-8")


def test_a_new_model_is_set_against_the_last_one_or_else_the_default(cli, compare, write):
    text = write("t.txt", "Hvad skrifver qvinnan?")
    for name, form in ("a", "vad"), ("b", "va"), ("c", "vilket"):
        histnorm.LevenshteinNormaliser("sv", exceptions={"hvad": form}).save(name)

    def changes(*names):
        models = (each for name in names for each in ("--model", name))
        return [each["answers"] for each in compare("--text", text, *models)["disagreements"]]

    assert changes(*"abc") == [{"b": "Va", "c": "Vilket"}]
    assert changes("b") == [{"lev:untrained": "Vad", "b": "Va"}]


@pytest.mark.parametrize("speeds", [[50_000], [11_000, 900_000], [1, 2], [90, 2e7]])
def test_both_axes_of_a_plot_have_at_least_two_values(speeds):
    rows = [
        SystemResult(str(speed), "lev", {}, tokens_per_second=speed, estimate=Estimate(100, True))
        for speed in speeds
    ]
    (plot,) = plots(rows)
    for axis in "xy":
        ticks = etree.fromstring(plot.svg).xpath(f"//*[starts-with(@id, '{axis}tick')]")
        assert len({"".join(tick.itertext()).strip() for tick in ticks} - {""}) >= 2


def test_variants_of_a_method(compare):
    rows = compare(*PAIRS, "--lang", "en", "--methods", "lev:paper,lev:untrained")["rows"]
    assert rows["lev:paper"]["settings"]["paper"]
    assert rows["lev:untrained"]["training_seconds"] is None


def test_without_gold_data_it_tells_what_changed_and_where_methods_disagree(cli, compare, write):
    cli("train", write("a.tsv", "hvad\tvad\naf\tav\n"), "--method", "lookup", "-o", "a")
    cli("train", write("b.tsv", "hvad\tvad\n"), "--method", "lookup", "-o", "b")
    arguments = "--text", write("t.txt", "hvad af det af oss"), "--model", "a", "--model", "b"
    found = compare(*arguments)
    a, b = found["rows"].values()
    assert (a["tokens_changed"], a["types_changed"], b["tokens_changed"]) == (60, 50, 20)
    assert a["disagreement"] == {"a": 0, "b": 40}
    assert found["disagreements"] == [
        {
            "word": "af",
            "answers": {"a": "av", "b": "af"},
            "count": 2,
            "before": "hvad",
            "after": "det af oss",
        }
    ]
    assert cli("compare", *arguments).stdout.split()[-4:] == ["af", "av", "af", "2"]


def test_tagging_accuracy_is_that_of_tag_and_evaluate(cli, compare):
    gold, pairs = EXAMPLES / "tagging/gold.tsv", EXAMPLES / "tagging/pairs.tsv"
    cli("train-tagger", EXAMPLES / "tagging/modern.tsv", "-o", "hmm")
    cli("train", pairs, "--method", "lookup", "-o", "model")
    rows = compare("--tagged", gold, "--tagger", "hmm", "--train", pairs, *LOOKUP)["rows"]
    for name, options in {"none": ["--method", "none"], "lookup": ["--model", "model"]}.items():
        cli("tag", gold, "--tagger", "hmm", *options, "-o", f"{name}.tsv")
        expected = json.loads(cli("evaluate", gold, f"{name}.tsv", "--tags", "--json").stdout)
        assert rows[name]["tagging"]["hmm"]["by_text"] == {"gold": expected["accuracy"]}


def test_with_no_tagger_each_text_is_tagged_from_the_others(cli, compare, write):
    arguments = ["--raw", EXAMPLES / "gml-known.txt", "--raw", EXAMPLES / "gml-letter.txt"]
    for name, (i, will) in {"a": ("ik", "wil"), "b": ("ick", "wyl")}.items():
        text = f"{i}\tPRON\n{will}\tVERB\n\n{will}\tVERB\n{i}\tPRON\n\n"
        arguments += "--tagged", write(f"{name}.tsv", text * 3)
    rows = compare(*arguments, "--methods", "none,proxinette")["rows"]
    assert rows["none"]["tagging"]["hmm"]["estimate"]["accuracy"] < 100
    assert rows["proxinette"]["tagging"]["hmm"]["by_text"] == {"a": 100, "b": 100}
    assert cli("compare", *arguments, "--methods", "none").stdout.split()[:4] == [
        "method",
        "a",
        "b",
        "mean",
    ]


def test_a_model_that_was_trained_on_the_test_file_is_warned_of(cli, write):
    cli("train", write("copy.tsv", TEST.read_bytes()), "--method", "lookup", "-o", "model")
    assert f"model: trained on {TEST}" in cli("compare", "--test", TEST, "--model", "model").stderr
    result = cli("compare", "--train", TEST, "--test", TEST, *LOOKUP)
    assert f"warning: lookup: trained on {TEST}" in result.stderr


def test_so_is_one_whose_training_file_holds_the_test_text(cli, write):
    both = write("all.tsv", TRAIN.read_bytes() + TEST.read_bytes())
    result = cli("compare", "--train", both, "--test", TEST, *LOOKUP)
    assert "lookup: nearly every test word is known" in result.stderr


def test_so_is_a_tagger(cli):
    gold = EXAMPLES / "tagging/gold.tsv"
    cli("train-tagger", gold, "-o", "hmm")
    result = cli("compare", "--tagged", gold, "--tagger", "hmm", "--methods", "none")
    assert f"hmm: trained on {gold}" in result.stderr


def test_by_default_every_installed_method_runs_that_can(cli, monkeypatch):
    class Reverser(histnorm.Normaliser):
        method = "reverser"

        def candidates(self, words, variety):
            return [[histnorm.Candidate(word[::-1])] for word in words]

    def find(kind, method):
        if method == "broken":
            raise ImportError("no module named torch")
        return {"lookup": histnorm.LookupNormaliser, "reverser": Reverser}[method]

    monkeypatch.setattr(registry, "methods", lambda kind: ["broken", "lookup", "reverser"])
    monkeypatch.setattr(registry, "find", find)
    for arguments, names in [(PAIRS, "none lookup reverser"), (PAIRS[2:], "none reverser")]:
        result = cli("compare", *arguments)
        assert [line.split()[0] for line in result.stdout.splitlines()[1:]] == names.split()
        assert "left out broken: no module named torch" in result.stderr


def test_without_matplotlib_the_report_says_that_it_has_no_plots(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = cli("compare", *PAIRS, *LOOKUP, "--report", "report.html")
    page = Path("report.html").read_text("utf-8")
    assert "no plots" in result.stderr
    assert "no plots" in page
    assert "Commonest errors" in page


def test_the_report_has_plots(cli):
    cli("compare", *PAIRS, *LOOKUP, "--curve", 10, "--report", "report.html")
    assert Path("report.html").read_text("utf-8").count("data:image/svg+xml") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--train", TRAIN], "give --test, --folds, --tagged or --text"),
        ([*PAIRS, "--methods", "moses"], "unknown normaliser 'moses'"),
        ([*PAIRS, "--methods", "smt:paper"], "smt has no such variant"),
        (["--test", TEST, *LOOKUP], "lookup needs a model"),
        (["--test", TEST, "--curve", 10], "--curve needs --train"),
        ([*PAIRS, "--folds", 2], "give that and no --test"),
        (["--train", "marks.tsv", "--folds", 2], "needs at least as many pairs"),
        ([*PAIRS, "--curve", "ten"], "not a valid integer"),
        (["--tagged", EXAMPLES / "tagging/gold.tsv"], "needs a --tagger"),
        (["--test", EXAMPLES / "comparing/letter.txt"], "letter.txt:1: expected two columns"),
        (["--test", "marks.tsv", "--benchmark-form"], "marks: --test has no words"),
        (["--text", "empty.txt"], "empty.txt: --text has no words"),
        (["--test", TEST, "--model", "marks.tsv"], "not a histnorm model"),
    ],
)
def test_a_bad_request_gets_one_line_and_no_report(cli, write, arguments, message):
    write("marks.tsv", ".\t.\n")
    write("empty.txt", "\n")
    assert message in cli("compare", *arguments, "--report", "report.html", fail=True).stderr
    assert sorted(path.name for path in Path().iterdir()) == ["empty.txt", "marks.tsv"]


def test_the_report_never_replaces_an_input(cli, write):
    test = write("test.tsv", "af\tav\n")
    assert "also an input" in cli("compare", "--test", test, "--report", test, fail=True).stderr
