"""Trained models on books: unlike ones, like ones, after a sheet, and from two editions."""

import csv
import random
import runpy
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean

import histnorm
from histnorm.text.pairs import Pairs
from tests.benchmarks.bench_books import book_answers
from tests.benchmarks.harness import HISTNORM, table, timed

BACKENDS = histnorm.EnsembleNormaliser, histnorm.LevenshteinNormaliser
UNLIKE = {
    "pairs/de-ridges/train.tsv": ("de", None),
    "pairs/de-anselm/train.tsv": ("de", None),
    "pairs/sv/train.tsv": ("sv", None),
    "books/en/train/1592-lodge.tsv": ("en", 2000),
}
FURTHER = {"en": [], "de": [], "fr": ["parallel/fr"], "pt": ["pairs/pt"], "da": [], "pl": []}
ROWS = 150


class Books:
    def __init__(self, bench):
        self.bench, self.scorer = bench, runpy.run_path(str(bench.folder / "score_books.py"))

    def dev(self, lang):
        pattern = "pairs/sv-1900/dev.tsv" if lang == "sv" else f"books/{lang}/dev/*.tsv"
        return sorted(self.bench.data.glob(pattern))

    def answers(self, path, lang, model=None):
        rows = book_answers(self.bench, path, lang, self.scorer["key"], model)
        return [row[:3] for row in rows]

    def rates(self, lang, model=None):
        """Errors and wrong changes in each dev book."""
        found = (self.scorer["rates"](self.answers(path, lang, model)) for path in self.dev(lang))
        return [(each["errors"], each["wrong"]) for each in found]


def unlike(books):
    for name, (lang, size) in UNLIKE.items():
        pairs, default = histnorm.read_pairs(books.bench.data / name)[:size], books.rates(lang)
        figures = []
        for backend in BACKENDS:
            both = list(zip(books.rates(lang, backend(lang).fit(pairs)), default))
            figures += [max(own[at] - other[at] for own, other in both) for at in (0, 1)]
        yield name, *figures


def alike(books):
    for lang, further in FURTHER.items():
        data = books.bench.data
        paths = sorted(data.glob(f"books/{lang}/train/*.tsv"))
        paths += [data / name / "train.tsv" for name in further]
        pairs = sum(map(histnorm.read_pairs, paths), Pairs())
        models = [None, *(backend(lang).fit(pairs) for backend in BACKENDS)]
        yield lang, *(fmean(each) for model in models for each in zip(*books.rates(lang, model)))


def corrected_sheet(bench, path, lang):
    """The first rows of a book's own sheet, each with its word's commonest gold form."""
    gold, golds = histnorm.read_pairs(path), defaultdict(Counter)
    for old, new in gold:
        golds[old][new] += 1
    text, sheet = bench.scratch / "book.tsv", bench.scratch / "book-sheet.csv"
    lines = (line.partition("\t")[0] for line in path.read_text("utf-8").splitlines())
    text.write_text("\n".join(lines).replace(" ", "\n"), "utf-8")
    timed(*HISTNORM, "normalise", text, "--lang", lang, "--changes", sheet, "--force")
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    filled = [[*row[:-1], golds[row[0]].most_common(1)[0][0]] for row in rows if golds[row[0]]]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *filled[:ROWS], *rows[ROWS:]])
    return histnorm.read_pairs(sheet)


def sheets(books):
    for lang in "en", "de":
        counts = Counter()
        for path in books.dev(lang):
            sheet = corrected_sheet(books.bench, path, lang)
            listed = set(map(books.scorer["key"], sheet.corrections))
            after = books.answers(path, lang, histnorm.EnsembleNormaliser(lang).fit(sheet))
            for (old, gold, was), (_, _, now) in zip(books.answers(path, lang), after):
                counts[old in listed, (now == gold) - (was == gold)] += 1
        yield lang, *(counts[inside, change] for inside in (True, False) for change in (1, -1))


def editions(gold):
    """Two running texts that each lack a tenth of the sentences, and the pairs that remain."""
    rng, edges = random.Random(0), [0, *gold.breaks, len(gold)]
    sentences = [list(gold[start:end]) for start, end in pairwise(edges)]
    kept = [[rng.random() > 0.1 for _ in sentences] for _ in range(2)]
    old, modern = (
        " ".join(pair[side] for each, has in zip(sentences, kept[side]) if has for pair in each)
        for side in (0, 1)
    )
    preface = " ".join(rng.choices(gold.moderns, k=800))
    remaining = [pair for each, *has in zip(sentences, *kept) if all(has) for pair in each]
    return old, f"{preface}\n\n{modern}", remaining


def aligning(books):
    def words(pairs):
        keyed = (tuple(books.scorer["key"](side).strip(".") for side in pair) for pair in pairs)
        return Counter(pair for pair in keyed if any(map(str.isalpha, pair[0])))

    figures = []
    for path in sorted(books.bench.data.glob("books/*/dev/*.tsv")):
        *texts, remaining = editions(histnorm.read_pairs(path))
        found, gold = words(histnorm.align(*texts)), words(remaining)
        figures.append([100 * (found & gold).total() / each.total() for each in (found, gold)])
    for name, each in zip(["pairs that are right, %", "pairs that are found, %"], zip(*figures)):
        yield name, fmean(each), min(each)
    plays = histnorm.read_pairs(books.bench.data / "books/en/train/1565-1664-plays-silver.tsv")
    paths = [books.bench.scratch / name for name in ("old.txt", "modern.txt")]
    for path, text in zip(paths, editions(plays)):
        path.write_text(text, "utf-8")
    yield "CPU s for two editions of 520,000 tokens", timed(*HISTNORM, "align", *paths).cpu, ""


def run(bench):
    books, pair = Books(bench), ("errors", "wrong changes")
    header = [f"`{backend.method}`: {name}" for backend in BACKENDS for name in pair]
    table("The most that a model adds in any dev book", ["trained on", *header], unlike(books))
    table("Trained on all books", ["", *(f"default: {n}" for n in pair), *header], alike(books))
    header = "in the sheet: mended", "broken", "other words: mended", "broken"
    table(f"After {ROWS} rows of each book's own sheet, in tokens", ["", *header], sheets(books))
    table("`align`", ["", "mean", "worst book"], aligning(books))
