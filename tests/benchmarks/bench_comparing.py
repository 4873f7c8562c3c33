"""What `--to html` and `compare` cost, beside plain normalising."""

from tests.benchmarks.harness import HISTNORM, table, timed

BOOK_CHARACTERS = 1_000_000


def run(bench):
    table("Viewing and comparing", ["job", "CPU s", "MB of memory", "MB written"], speed(bench))


def speed(bench):
    novels, pairs = bench.data / "raw/sv-1840-1905.txt", bench.data / "pairs/sv"
    page, book, out = (bench.scratch / name for name in ("page.txt", "book.txt", "out"))
    text = novels.read_text("utf-8")
    page.write_text(text[:2000], "utf-8")
    book.write_text(text[:BOOK_CHARACTERS], "utf-8")
    normalise = *HISTNORM, "normalise", "--lang", "sv"
    compare = *HISTNORM, "compare", "--train", pairs / "train.tsv", "--lang", "sv"
    scored = *compare, "--test", pairs / "dev.tsv", "--methods", "none,lookup,lev"
    jobs = {
        f"{name} as {to}": (*normalise, path, "--to", to)
        for name, path in {"a page": page, "a book": book, "the novels": novels}.items()
        for to in ("text", "html")
    } | {
        "compare none, lookup and lev on pairs/sv": scored,
        "the same with a report": (*scored, "--report", bench.scratch / "report.html"),
        "compare on the novels": (*compare, "--text", novels, "--methods", "lookup,lev:untrained"),
    }
    timed(*scored)  # compiles the kernels
    for name, command in jobs.items():
        job = timed(*command, output=out)
        yield name, job.cpu, round(job.megabytes), out.stat().st_size / 1e6
