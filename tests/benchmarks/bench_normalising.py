"""Word accuracy of the normalisers. Dev sets are only scored."""

import re
from statistics import fmean

import Levenshtein
import numpy as np

import histnorm
from histnorm.evaluation.benchmark_form import benchmark_form
from histnorm.evaluation.calibration import errors_in_least_confident, expected_calibration_error
from histnorm.formats.corpus import read_sentences
from histnorm.models import registry
from histnorm.text.batch import Batch
from tests.benchmarks.harness import cpu_seconds, table

SETS = "sv", "de-anselm", "de-ridges", "es", "hu", "is", "sl-bohoric"


def annotated(normaliser, words, breaks=()):
    batch = Batch(list(words), list(breaks))
    normaliser.annotate(batch, normaliser.variety_of(batch))
    return batch


def scores(normaliser, pairs):
    return histnorm.evaluate(pairs, annotated(normaliser, pairs.originals, pairs.breaks).norms)


def changed(normaliser, path):
    words = [word for sentence in read_sentences(path) for word in sentence]
    return 100 * fmean(map(str.__ne__, words, normaliser.normalise_words(words)))


def row(name, figures):
    return [name, *figures, fmean(figures)]


def seven_sets(bench):
    def read(name, split):
        return benchmark_form(histnorm.read_pairs(bench.data / "pairs" / name / f"{split}.tsv"))

    data = {name: (read(name, "train"), read(name, "dev")) for name in SETS}

    def trial(method, size=None, **settings):
        for name, (train, dev) in data.items():
            normaliser, seconds = registry.find("normaliser", method)(name[:2], **settings), 0
            if size != 0:
                _, seconds = cpu_seconds(normaliser.fit, train[:size])
            batch = annotated(normaliser, dev.originals)
            yield (
                np.array(batch.norms) == np.array(dev.moderns),
                np.array(batch.confidences),
                seconds,
            )

    def accuracy(results):
        return [100 * right.mean() for right, _, _ in results]

    yield row("`lev`, untrained", accuracy(trial("lev", 0)))
    yield row("the same, `--period generic`", accuracy(trial("lev", 0, period="generic")))
    yield row("`lookup`", accuracy(trial("lookup")))
    yield row("`lookup --paper`", accuracy(trial("lookup", paper=True)))
    yield row("`lev --paper`", accuracy(trial("lev", paper=True)))
    for method in "lev", "smt", "ensemble":
        results = list(trial(method))
        yield row(f"`{method}`", accuracy(results))
        yield row("its training, CPU s", [seconds for _, _, seconds in results])
    calibration = [100 * expected_calibration_error(sure, right) for right, sure, _ in results]
    yield row("its calibration error, %", calibration)
    found = [100 * errors_in_least_confident(sure, right) for right, sure, _ in results]
    yield row("its errors in the least sure tenth, %", found)
    for size in 100, 1000:
        yield row(f"`ensemble`, {size} tokens", accuracy(trial("ensemble", size)))
        yield row(
            "the same, `--period generic`", accuracy(trial("ensemble", size, period="generic"))
        )


def other_texts(bench):
    pairs, tagged = bench.data / "pairs", bench.data / "tagged"
    novel = scores(
        histnorm.LevenshteinNormaliser("sv"), histnorm.read_pairs(pairs / "sv-1900/dev.tsv")
    )
    yield "`lev`, untrained, a novel of 1899: precision", novel.precision
    yield "the same: recall", novel.recall
    for lang, path in ("sv", "sv-modern/dev.tsv"), ("fr", "fr-modern/train.tsv"):
        yield (
            f"`lev`, untrained: tokens changed in {path}",
            changed(histnorm.LevenshteinNormaliser(lang), tagged / path),
        )

    train, dev = (histnorm.read_pairs(pairs / f"sv/{split}.tsv") for split in ("train", "dev"))
    for backend in histnorm.LevenshteinNormaliser, histnorm.EnsembleNormaliser:
        model = backend("sv").fit(train)
        yield (
            f"`{model.method}` on sv with case and punctuation: accuracy",
            scores(model, dev).accuracy,
        )
        running = model.normalise(
            " ".join(word.replace(" ", "\N{NBSP}") for word in dev.originals)
        ).split(" ")
        errors = Levenshtein.distance(running, dev.moderns)
        yield "the same as running text", 100 - 100 * errors / len(dev)
        yield (
            "the same: tokens changed in sv-modern/dev.tsv",
            changed(model, tagged / "sv-modern/dev.tsv"),
        )

    lines = (bench.data / "parallel/fr/dev.tsv").read_text(encoding="utf-8").splitlines()
    olds, news = zip(*(line.split("\t") for line in lines if "\t" in line))
    words = re.compile(r"[^\W_]+").findall
    for backend in histnorm.SMTNormaliser, histnorm.EnsembleNormaliser:
        model = backend("fr").fit(histnorm.read_pairs(bench.data / "parallel/fr/train.tsv"))
        outputs = model.normalise("\n".join(olds)).split("\n")
        errors = sum(
            Levenshtein.distance(words(got), words(new)) for got, new in zip(outputs, news)
        )
        yield (
            f"`{model.method}` on French sentences: word error rate",
            100 * errors / len(words(" ".join(news))),
        )


def run(bench):
    table("Word accuracy in benchmark form", ["", *SETS, "mean"], seven_sets(bench))
    table("Other texts", ["", "%"], other_texts(bench))
