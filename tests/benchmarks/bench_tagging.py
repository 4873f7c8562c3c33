"""The HMM tagger: accuracy with and without a normaliser, speed beside TnT, and memory."""

from itertools import accumulate

import histnorm
from histnorm.models import registry
from histnorm.text.batch import Batch
from tests.benchmarks.harness import HISTNORM, cpu_seconds, table, timed

METHODS = ("lookup", "lev", "smt", "ensemble")
HISTORICAL = {
    "de": ("de-modern", "pairs/de-ridges"),
    "sv": ("sv-upos", "pairs/sv"),
    "fr": ("fr-modern", "parallel/fr"),
}


def run(bench, methods=METHODS):
    # Speed comes first, since a child's peak memory is at least this process's.
    table("Tagging speed", ("job", "CPU s", "× TnT", "MB"), speed(bench))
    header = "dev set", "accuracy", "known words", "unknown words", "verb F", "training s"
    table("Tagging modern text", header, [modern(bench)])
    header = "dev set", "normaliser", "no normaliser", "first guess", "all candidates", "verb F"
    table("Tagging historical text", header, historical(bench, methods))


def score(tagger, gold, batch, known=None):
    from histnorm.evaluation.tags import evaluate_tags

    tagger.annotate(batch)
    return evaluate_tags(zip(gold.words, gold.tags), batch.tags, known)


def batch_of(gold, words=None):
    return Batch(words or gold.words, list(accumulate(map(len, gold))))


def modern(bench):
    folder = bench.data / "tagged/sv-modern"
    train, dev = (histnorm.read_tagged(folder / name) for name in ("train.tsv", "dev.tsv"))
    histnorm.HMMTagger().fit(dev)  # loads the kernels
    tagger, seconds = cpu_seconds(histnorm.HMMTagger().fit, train)
    scores = score(tagger, dev, batch_of(dev), train.words)
    accuracies = scores.accuracy, scores.known_accuracy, scores.unknown_accuracy
    return folder.name, *accuracies, scores.verbs.f_score, seconds


def historical(bench, methods):
    for lang, (treebank, folder) in HISTORICAL.items():
        tagged = bench.data / "tagged"
        tagger = histnorm.HMMTagger().fit(histnorm.read_tagged(tagged / treebank / "train.tsv"))
        dev = histnorm.read_tagged(tagged / f"{lang}-historical/dev.tsv")
        pairs = histnorm.read_pairs(bench.data / folder / "train.tsv")
        for method in methods:
            normaliser = registry.find("normaliser", method)(lang=lang).fit(pairs)
            read = batch_of(dev)
            normaliser.annotate(read, normaliser.variety_of(read))
            guessed = batch_of(dev, [norm or word for norm, word in zip(read.norms, read.words)])
            scores = [score(tagger, dev, batch) for batch in (batch_of(dev), guessed, read)]
            accuracies = (each.accuracy for each in scores)
            yield f"{lang}-historical", method, *accuracies, scores[-1].verbs.f_score


def speed(bench):
    train, novels = bench.data / "tagged/sv-modern/train.tsv", bench.data / "raw/sv-1840-1905.txt"
    model, rows, endless, long, page = (
        bench.scratch / name
        for name in ("hmm", "novels.tsv", "endless.tsv", "long.tsv", "page.txt")
    )
    timed(*HISTNORM, "train-tagger", train, "-o", model, "--lang", "sv")
    tag = *HISTNORM, "tag", "--tagger", model
    alone = *tag, "--method", "none"
    timed(*alone, novels, output=rows)
    write_inputs(rows, endless, long)
    with novels.open(encoding="utf-8") as file:
        page.write_text(file.read(2000), encoding="utf-8")
    timed(*tag, page)

    tnt = timed(*bench.yardsticks, "tnt", train, rows)
    yield "`tnt` yardstick, the novels as tsv", tnt.cpu, 1.0, round(tnt.megabytes)
    for job, command, same_work in [
        ("the novels as tsv", (*alone, rows), True),
        ("with probabilities", (*alone, rows, "--probabilities"), True),
        ("with no break and no punctuation", (*alone, endless), False),
        ("four times that", (*alone, long), False),
        ("the novels as text", (*alone, novels), False),
        ("the novels as text, through `lev`", (*tag, novels), False),
        ("a page", (*alone, page), False),
        ("a page, through `lev`", (*tag, page), False),
    ]:
        result = timed(*command)
        yield job, result.cpu, tnt.cpu / result.cpu if same_work else "", round(result.megabytes)


def write_inputs(rows, endless, long):
    """Keep only the first column of `rows`, and write its words once and four times."""
    tagged = rows.replace(rows.with_suffix(".tagged"))
    with tagged.open("rb") as lines, rows.open("wb") as tokens, endless.open("wb") as words:
        for line in lines:
            token = line.rstrip(b"\n").partition(b"\t")[0] + b"\n"
            tokens.write(token)
            if token.decode()[0].isalpha():
                words.write(token)
    long.write_bytes(endless.read_bytes() * 4)
