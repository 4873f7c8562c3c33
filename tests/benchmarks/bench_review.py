"""The review: how soon a book is usable and a decision is shown, and what retraining mends."""

import shutil
import subprocess
import time
from contextlib import contextmanager
from statistics import median

import histnorm
from histnorm.fitting.corpora import lenient_key
from histnorm.review.session import Request
from histnorm.runs.reviewing import prepare
from tests.benchmarks.harness import HISTNORM, table

WORDS, DECISIONS = 200_000, 100

# Milliseconds from an action until the frame after its result has been drawn.
UNTIL_SHOWN = """async () => {{
    const start = performance.now();
    {};
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}}"""
ONE = "keys.a(); await pending"
ALL = """const token = tokens.findIndex(each => reading(each).original === "{}");
    show(await ask("decide", [{{ token, form: "x", pair: false, everywhere: true }}]))"""


def run(bench):
    table(f"A review of {WORDS:,} words", ("step", "ms"), speed(bench))
    header = "dev book", "proposed", "mended", "broken", "wrong either way"
    table(f"Retraining on {DECISIONS} single decisions", header, learning(bench))


@contextmanager
def served(*arguments):
    command = [*HISTNORM, "review", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def speed(bench):
    from playwright.sync_api import sync_playwright

    book, novels = bench.scratch / "book.txt", bench.data / "raw/sv-1840-1905.txt"
    book.write_text(" ".join(novels.read_text("utf-8").split(" ")[:WORDS]), "utf-8")
    with sync_playwright() as playwright, served(book, "--decisions", bench.scratch / "d") as url:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(url)
        page.evaluate(UNTIL_SHOWN.format("keys.n()"))
        yield (
            "from the request to the first word selected",
            round(1000 * (time.perf_counter() - start)),
        )
        times = [page.evaluate(UNTIL_SHOWN.format(ONE)) for _ in range(50)]
        yield "one decision, median of 50", round(median(times))
        yield "the slowest of those", round(max(times))
        for word in "hvad", "af", "och":
            count = book.read_text("utf-8").lower().split().count(word)
            shown = page.evaluate(UNTIL_SHOWN.format(ALL.format(word)))
            yield f"a decision for {count:,} occurrences", round(shown)


def learning(bench):
    """The editor gives the gold form to the first occurrence that the queue offers, each time."""
    for path in sorted(bench.data.glob("books/*/dev/1[56]*.tsv")):
        gold, source = histnorm.read_pairs(path), bench.scratch / "book.tsv"
        source.write_text("\n".join(gold.originals), "utf-8")
        (decisions := bench.scratch / "decisions").unlink(missing_ok=True)
        review = prepare([str(source)], None, decisions, lang=path.parents[1].name)
        for entry in review.queue.remaining(review.session.decided, DECISIONS)[0]:
            review.session.decide([Request(entry.token, gold.moderns[entry.token])])
        before, proposed = review.session.collection.batch.norms, review.propose()
        outcomes = [
            [
                lenient_key(each) == lenient_key(gold.moderns[token])
                for each in (before[token], form)
            ]
            for token, form in proposed.items()
            if not review.session.decided[token]
        ]
        counts = (outcomes.count(each) for each in ([False, True], [True, False], [False, False]))
        yield f"{path.parents[1].name} {path.stem}", len(outcomes), *counts
