"""Lemmas of old text, features of held-out modern text, and the time that both add to a run."""

from collections import Counter
from itertools import chain

import simplemma

import histnorm
from histnorm.evaluation.answers import score_lemmas
from histnorm.evaluation.morphology import evaluate_features, evaluate_lemmas
from histnorm.text.batch import Batch
from tests.benchmarks.harness import HISTNORM, table, timed

LANGUAGES = "de", "en", "fr", "nl"
REPEATS = 3


def run(bench):
    taggers = {lang: bench.scratch / f"{lang}.tagger" for lang in LANGUAGES}
    for lang, path in taggers.items():
        histnorm.train_tagger(bench.data / "lemmas" / lang / "modern.conllu", path)
    header = "language", "simplemma after lev", "no tagger", "tagger"
    table("Lemmas, caseless", header, (lemmas(bench, *each) for each in taggers.items()))
    header = "language", "most frequent", "gold tags", "own tags", "precision", "recall"
    table("Features", header, (features(bench, lang) for lang in LANGUAGES))
    header = "text", "command", "CPU s", "× --lemmas", "× --features", "MB", "MB with them"
    table(f"Time, best of {REPEATS}", header, speed(bench, taggers))


def lemmas(bench, lang, tagger):
    gold, output = bench.data / "lemmas" / lang / "dev.tsv", bench.scratch / "lemmas.tsv"
    scores = []
    for command in ["normalise"], ["tag", "--tagger", tagger]:
        timed(*HISTNORM, *command, "--lemmas", gold, output=output)
        scores.append(score_lemmas(gold, output, "utf-8").caseless_accuracy)
    rows = zip(*(path.read_text("utf-8").splitlines() for path in (gold, output)))
    cells = [(want.split("\t")[1], got.split("\t")) for want, got in rows if "\t" in want]
    wanted, given = zip(*((lemma, got) for lemma, got in cells if lemma != "_"))
    peer = evaluate_lemmas(wanted, [simplemma.lemmatize(row[1] or "_", lang) for row in given])
    return lang, peer.caseless_accuracy, *scores


def features(bench, lang):
    """The last tenth is held out. The baseline has the same tags, and gives a word its commonest
    features with that tag, or else the tag's."""
    treebank = histnorm.read_tagged(bench.data / "lemmas" / lang / "modern.conllu")
    cut = len(treebank) * 9 // 10
    tagger, held_out = histnorm.HMMTagger(lang).fit(treebank[:cut]), treebank[cut:]
    gold = [each.features for each in chain(*held_out.analysed)]
    tokens = histnorm.Pipeline(None, tagger, features=True)([w for w, _ in s] for s in held_out)
    own = evaluate_features(gold, [token.features or "" for token in tokens])

    counts = Counter()
    for word, tag, _, bundle in chain(*treebank[:cut].analysed):
        counts.update([((word.lower(), tag), bundle), (tag, bundle)])
    usual = dict(pair for pair, _ in reversed(counts.most_common()))
    guessed = [usual.get((each.text.lower(), each.tag), usual[each.tag]) for each in tokens]

    batch = Batch(held_out.words, annotations={"tag": held_out.tags})
    tagger.feature_tagger.annotate(batch)
    with_gold = evaluate_features(gold, [each or "" for each in batch.features])
    baseline = evaluate_features(gold, guessed)
    return lang, baseline.accuracy, with_gold.accuracy, own.accuracy, own.precision, own.recall


def speed(bench, taggers):
    def best(*command):
        return min((timed(*HISTNORM, *command) for _ in range(REPEATS)), key=lambda run: run.cpu)

    page = bench.scratch / "page.txt"
    page.write_text((bench.data / "modern/de.txt").read_text("utf-8")[:2000], "utf-8")
    texts = [
        ("a German page", page, taggers["de"]),
        ("German plays", bench.data / "modern/de.txt", taggers["de"]),
        ("Swedish novels", bench.data / "raw/sv-1840-1905.txt", None),
    ]
    for name, path, tagger in texts:
        for command in filter(all, [["normalise", "--to", "tsv"], ["tag", "--tagger", tagger]]):
            plain, both = best(*command, path), best(*command, "--lemmas", path)
            ratios = [both.cpu / plain.cpu, "-"]
            if tagger in command:
                ratios[1] = best(*command, "--features", path).cpu / plain.cpu
                both = timed(*HISTNORM, *command, "--lemmas", "--features", path)
            yield (
                name,
                command[0],
                plain.cpu,
                *ratios,
                round(plain.megabytes),
                round(both.megabytes),
            )
