"""What a correction sheet gains, with gold labels in place of the editor, and what it costs."""

import csv
from collections import Counter, defaultdict
from statistics import mean

import histnorm
from histnorm.evaluation.benchmark_form import benchmark_form
from tests.benchmarks.harness import HISTNORM, table, timed

SETS = "sv", "de-anselm", "de-ridges", "es", "hu", "is", "sl-bohoric"
ROWS, RUNNING_WORDS = 300, 1000
SAMPLES = 3


class Corpus:
    """A set in benchmark form, and the sheet that the `generic` profile gives its training text."""

    def __init__(self, bench, name):
        self.lang, self.folder = name.split("-")[0], bench.scratch
        self.train, self.dev = (
            benchmark_form(histnorm.read_pairs(bench.data / "pairs" / name / f"{part}.tsv"))
            for part in ("train", "dev")
        )
        text, sheet = self.folder / "text.tsv", self.folder / f"{name}.csv"
        text.write_text("\n".join(self.train.originals), "utf-8")
        options = "--lang", self.lang, "--period", "generic", "--changes", sheet
        timed(*HISTNORM, "normalise", text, *options)
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            self.header, *self.rows = csv.reader(file)

    def corrected(self, rows):
        """The sheet after its first rows have got their word's commonest gold form."""
        golds = defaultdict(Counter)
        for old, new in self.train:
            golds[old.strip()][new] += 1
        path = self.folder / "corrected.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            filled = [
                [*row[:-1], golds[row[0].removeprefix("'")].most_common(1)[0][0]]
                for row in self.rows[:rows]
                if row[0].removeprefix("'") in golds
            ]
            csv.writer(file).writerows([self.header, *filled, *self.rows[rows:]])
        return histnorm.read_pairs(path)

    def running(self, period):
        """The mean over stretches from the start, the middle and the end of the text."""
        step = (len(self.train) - RUNNING_WORDS) // (SAMPLES - 1)
        stretches = (self.train[n * step :][:RUNNING_WORDS] for n in range(SAMPLES))
        return mean(self.trained(stretch, period) for stretch in stretches)

    def trained(self, pairs, period=None):
        return self.accuracy(histnorm.EnsembleNormaliser(self.lang, period=period).fit(pairs))

    def accuracy(self, normaliser):
        forms = normaliser.normalise_words(self.dev.originals)
        return 100 * mean(map(str.__eq__, forms, self.dev.moderns))


def with_mean(rows):
    seen = []
    for row in rows:
        seen.append(row[1:])
        yield row
    yield "mean", *map(mean, zip(*seen))


def few(corpora, period):
    for name, corpus in corpora.items():
        untrained = corpus.accuracy(histnorm.LevenshteinNormaliser(corpus.lang, period=period))
        sheets = (corpus.trained(corpus.corrected(rows), period) for rows in (30, 100, ROWS))
        yield name, untrained, *sheets, corpus.running(period)


def full(corpora):
    for name, corpus in corpora.items():
        alone, both = map(corpus.trained, (corpus.train, corpus.train + corpus.corrected(ROWS)))
        yield name, alone, both, both - alone


def speed(bench):
    text = bench.data / "raw" / "sv-1840-1905.txt"
    for suffix in None, "tsv", "xlsx":
        options = ("--changes", bench.scratch / f"sheet.{suffix}") if suffix else ()
        run = timed(*HISTNORM, "normalise", text, "--lang", "sv", *options)
        yield suffix or "none", run.cpu, round(run.megabytes)


def run(bench):
    corpora = {name: Corpus(bench, name) for name in SETS}
    header = "set", "untrained", "30 rows", "100 rows", f"{ROWS} rows", f"{RUNNING_WORDS} words"
    for period, start in ("generic", "the generic profile"), (None, "the language's own profiles"):
        table(f"A sheet or running words, on {start}", header, with_mean(few(corpora, period)))
    header = "set", "all pairs", "with the sheet", "difference"
    table("A sheet added to the full training set", header, with_mean(full(corpora)))
    table("2.7 million words with --changes", ("sheet", "CPU s", "MB"), speed(bench))
