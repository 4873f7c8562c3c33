"""The neural tagger: accuracy beside the HMM pipeline, the paper's λ, and speed on the CPU."""

import histnorm
from histnorm.models import registry
from tests.benchmarks.bench_tagging import HISTORICAL, batch_of, score, write_inputs
from tests.benchmarks.harness import HISTNORM, cpu_seconds, table, timed


def run(bench):
    # Processes come first, since a child's peak memory is at least this process's.
    header = "training", "CPU s", "wall s", "MB", "model MB"
    table("Training the neural tagger", header, training(bench))
    table("Neural tagging speed", ("job", "CPU s", "tokens a CPU s", "× TnT", "MB"), speed(bench))
    header = "dev set", "tagger", "accuracy", "unknown words", "verb F"
    table("Neural tagging of historical text", header, accuracy(bench))


def models():
    for lang in HISTORICAL:
        yield lang, "neural", ()
    for weight in "0.8", "1":
        yield "de", f"paper, λ = {weight}", ("--paper", "--pos-weight", weight)


def files(bench, lang):
    treebank, pairs = HISTORICAL[lang]
    return bench.data / "tagged" / treebank / "train.tsv", bench.data / pairs / "train.tsv"


def training(bench):
    for lang, name, flags in models():
        (treebank, pairs), model = files(bench, lang), bench.scratch / f"{lang} {name}"
        data = treebank, "--pairs", pairs, "--lang", lang
        result = timed(*HISTNORM, "train-tagger", *data, "--method", "neural", *flags, "-o", model)
        size = model.stat().st_size / 1e6
        yield model.name, result.cpu, result.wall, round(result.megabytes), size


def speed(bench):
    novels, model = bench.data / "raw/sv-1840-1905.txt", bench.scratch / "sv neural"
    rows, endless, long, page = (
        bench.scratch / name for name in ("novels.tsv", "endless.tsv", "long.tsv", "page.txt")
    )
    tag = *HISTNORM, "tag", "--tagger", model
    as_text = timed(*tag, novels, output=rows)
    write_inputs(rows, endless, long)
    with rows.open("rb") as lines:
        tokens = sum(line != b"\n" for line in lines)
    with novels.open(encoding="utf-8") as file:
        page.write_text(file.read(2000), encoding="utf-8")
    tnt = timed(*bench.yardsticks, "tnt", bench.data / "tagged/sv-modern/train.tsv", rows)
    for job, result in [
        ("`tnt` yardstick, the novels as tsv", tnt),
        ("the novels as tsv", timed(*tag, rows)),
        ("the novels as text", as_text),
    ]:
        rate = round(tokens / result.cpu)
        yield job, result.cpu, rate, tnt.cpu / result.cpu, round(result.megabytes)
    result = timed(*tag, page)
    yield "a page", result.cpu, "", "", round(result.megabytes)
    pipeline, text = histnorm.Pipeline(None, histnorm.load(model)), page.read_text(encoding="utf-8")
    pipeline(text)
    tagged, seconds = cpu_seconds(pipeline, text)
    yield "a page, through `Pipeline`", seconds, round(len(tagged) / seconds), "", ""


def accuracy(bench):
    for lang in HISTORICAL:
        dev = histnorm.read_tagged(bench.data / f"tagged/{lang}-historical/dev.tsv")
        treebank = histnorm.read_tagged(files(bench, lang)[0])
        for name, tagger, batch in systems(bench, lang, treebank, dev):
            scores = score(tagger, dev, batch, treebank.words)
            figures = scores.accuracy, scores.unknown_accuracy, scores.verbs.f_score
            yield f"{lang}-historical", name, *figures


def systems(bench, lang, treebank, dev):
    hmm, pairs = histnorm.HMMTagger().fit(treebank), histnorm.read_pairs(files(bench, lang)[1])
    for method in "lev", "ensemble":
        normaliser, batch = registry.find("normaliser", method)(lang).fit(pairs), batch_of(dev)
        normaliser.annotate(batch, normaliser.variety_of(batch))
        yield f"hmm after {method}", hmm, batch
        yield f"neural after {method}", histnorm.load(bench.scratch / f"{lang} neural"), batch
    for name in (name for own, name, _ in models() if own == lang):
        yield name, histnorm.load(bench.scratch / f"{lang} {name}"), batch_of(dev)
