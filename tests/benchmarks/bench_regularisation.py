"""Regularisation: what it does for tagging Middle Low German, how strict it is, and its speed."""

from collections import Counter, defaultdict
from statistics import mean

import histnorm
from histnorm.formats.corpus import read_sentences
from histnorm.text.batch import Batch
from tests.benchmarks.harness import HISTNORM, table, timed

MODES = {"no normaliser": None, "--paper": {"paper": True}, "default": {}}


def run(bench):
    # Speed comes first, since a child's peak memory is never below its parent's.
    header = ["job", "CPU s", "÷ symspell", "MB"]
    table("Speed of regularisation", header, speed(bench))
    header = ["", "griseldis → sifrit", "sifrit → griseldis", "mean"]
    table("Tagging Middle Low German with hmm: accuracy", header, tagging(bench.data))
    header = [
        "originals of",
        "words",
        "merged",
        "% with the same modern form",
        "% of variants found",
    ]
    table("Regularisation without known words", header, strictness(bench.data))


def tagging(data):
    texts = [tagged(data / f"tagged/gml/{name}.tsv") for name in ("griseldis", "sifrit")]
    raw = [*read_sentences(data / "raw/gml.txt"), *words_of(texts[0]), *words_of(texts[1])]
    for name, settings in MODES.items():
        scores = [accuracy(raw, *pair, settings) for pair in (texts, texts[::-1])]
        yield name, *scores, mean(scores)


def tagged(path):
    sentences = histnorm.read_tagged(path)
    rows = (
        [(word.lower(), tag) for word, tag in sentence if tag != "$;"] for sentence in sentences
    )
    return list(filter(None, rows))


def words_of(sentences):
    return [[word for word, _ in sentence] for sentence in sentences]


def accuracy(raw, train, test, settings):
    normaliser = None
    if settings is not None:
        normaliser = histnorm.ProxinetteNormaliser(**settings).fit(raw, words_of(train))
    pipeline = histnorm.Pipeline(normaliser, histnorm.HMMTagger().fit(train))
    batch, tags = Batch([]), []
    for sentence in test:
        batch.breaks.append(len(batch))
        batch.words += [word for word, _ in sentence]
        tags += [tag for _, tag in sentence]
    pipeline.annotate(batch, pipeline.variety_of(batch))
    return 100 * mean(got == wanted for got, wanted in zip(batch.tags, tags))


def strictness(data):
    """The modern side of the pairs is only used for scoring, by distinct words."""
    for path in sorted(data.glob("pairs/*/train.tsv")):
        pairs, moderns = histnorm.read_pairs(path).map(str.lower), defaultdict(Counter)
        for old, new in pairs:
            moderns[old][new] += 1
        normaliser = histnorm.ProxinetteNormaliser().fit([pairs.originals])
        forms = zip(moderns, normaliser.normalise_words(moderns))
        merged = [(old, form) for old, form in forms if form != old]
        right = sum(bool(moderns[old].keys() & moderns.get(form, {})) for old, form in merged)
        variants = len(moderns) - len({max(new, key=new.get) for new in moderns.values()})
        shares = 100 * right / max(len(merged), 1), 100 * right / variants
        yield path.parent.name, len(moderns), len(merged), *shares


def speed(bench):
    gml, swedish = bench.data / "raw/gml.txt", bench.data / "raw/sv-1840-1905.txt"
    known = "--known", bench.data / "tagged/gml/griseldis.tsv"
    model, page = bench.scratch / "model", bench.scratch / "page.txt"
    page.write_text(gml.read_text("utf-8")[-3000:], "utf-8")
    train = *HISTNORM, "train", "--method", "proxinette", "-o", model
    apply = *HISTNORM, "normalise", "--model", model
    jobs = {
        "train on raw/gml.txt": (*train, gml),
        "normalise a page with it": (*apply, page),
        "normalise raw/gml.txt with it": (*apply, gml),
        "variants of a word": (*HISTNORM, "variants", "vnde", "--model", model),
        "train with --known": (*train, gml, *known),
        "normalise raw/gml.txt with that": (*apply, gml),
        "train with --known --paper": (*train, gml, *known, "--paper"),
        "normalise raw/gml.txt with the paper's": (*apply, gml),
        "train with --clusters 200": (*train, gml, "--clusters", 200),
        "train on raw/sv-1840-1905.txt": (*train, swedish),
    }
    for command in jobs.values():  # compile the kernels
        timed(*(page if part in (gml, swedish) else part for part in command))
    yardstick = timed(*bench.yardsticks, "symspell", "sv", swedish)
    yield "symspell", yardstick.cpu, 1.0, round(yardstick.megabytes)
    for name, command in jobs.items():
        job = timed(*command)
        yield name, job.cpu, job.cpu / yardstick.cpu, round(job.megabytes)
