"""Every feature and format on a page, a book and ten books, as a command and in Python."""

import html
import textwrap
from functools import partial
from pathlib import Path

import histnorm
from tests.benchmarks.harness import HISTNORM, cpu_seconds, table, timed
from tests.formats import test_docx, test_hocr, test_ocr

CHARACTERS = {"page": 2000, "book": 500_000, "ten": 5_000_000}
# The options whose names differ in Python.
FLAGS = {"write_as": "to", "normaliser": "model", "tag_confidences": "probabilities"}


def tei(paragraphs):
    body = "".join(f"<p>{each}</p>\n" for each in paragraphs)
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>'


def documents(text):
    """The text in each format that `normalise` cannot write from plain text, by suffix."""
    paragraphs = [html.escape(each) for each in text.splitlines() if each.strip()]
    lines = [textwrap.wrap(each, 60, break_long_words=False) for each in paragraphs]
    blocks = (test_ocr.block(*map(test_ocr.strings, each)) for each in lines)
    regions = (test_ocr.region(f"r{number}", *each) for number, each in enumerate(lines))
    return {
        "txt": text,
        "tei.xml": tei(paragraphs),
        "html": "".join(f"<p>{each}</p>\n" for each in paragraphs),
        "docx": test_docx.document(*map(test_docx.run, paragraphs)),
        "alto.xml": test_ocr.alto(*blocks),
        "page.xml": test_ocr.page("".join(regions)),
        "hocr": test_hocr.hocr(*("".join(map(test_hocr.line, each)) for each in lines)),
    }


def write_inputs(bench):
    novels = (bench.data / "raw/sv-1840-1905.txt").read_text("utf-8")
    for size, characters in CHARACTERS.items():
        stem = bench.scratch / size
        for suffix, content in documents(novels[50_000 : 50_000 + characters]).items():
            encoded = content if isinstance(content, bytes) else content.encode()
            Path(f"{stem}.{suffix}").write_bytes(encoded)
        for name in "tsv", "conllu", "vrt":
            histnorm.annotate_files(f"{stem}.txt", f"{stem}.{name}", write_as=name, lang="sv")
        histnorm.annotate_files(f"{stem}.txt", f"{stem}.modern", lang="sv")


def annotating(out, suffix="txt", **options):
    """The command and the call that `annotate_files` with these options stands for."""
    flags = []
    for name, value in options.items():
        flags += f"--{FLAGS.get(name, name)}", *([] if value is True else [value])

    def job(stem):
        source, command = f"{stem}.{suffix}", "tag" if "tagger" in options else "normalise"
        call = partial(histnorm.annotate_files, source, out, force=True, **options)
        return (command, source, "-o", out, "--force", *flags), call

    return job


def jobs(bench):
    """For each feature, a function from the inputs' common stem to its command and its call."""
    scratch, pairs = bench.scratch, bench.data / "pairs/sv-1900/tune.tsv"
    annotate, tagger = partial(annotating, scratch / "out"), scratch / "tagger"
    histnorm.train_tagger(bench.data / "tagged/sv-upos/train.tsv", tagger, lang="sv")
    yield "plain text", annotate()
    for suffix in "tsv", "conllu", "vrt", "tei.xml", "html", "docx", "alto.xml", "page.xml", "hocr":
        yield f"a `.{suffix}` file", annotate(suffix)
    yield "TEI with `--choice`", annotate("tei.xml", choice=True)
    for name in "tsv", "conllu", "vrt", "jsonl", "html":
        yield f"`--to {name}`", annotate(write_as=name)
    yield "`--changes`, as `.xlsx`", annotate(changes=scratch / "changes.xlsx")
    yield "`--lemmas`", annotate(lemmas=True)
    yield "`tag`", annotate(tagger=tagger)
    yield "`tag --probabilities`", annotate(tagger=tagger, tag_confidences=True)
    for method in "lookup", "lev", "smt", "ensemble":
        histnorm.train(pairs, scratch / method, method=method, lang="sv")
        yield f"a trained `{method}`", annotate(normaliser=scratch / method)

    def variants(stem):
        corpus = f"{stem}.txt"
        return ("variants", "vad", "--corpus", corpus), partial(histnorm.variants, ["vad"], corpus)

    def align(stem):
        editions = Path(f"{stem}.txt"), Path(f"{stem}.modern")
        return ("align", *editions), partial(histnorm.align, *editions)

    def train(stem):
        rows, model = f"{stem}.tsv", scratch / "model"
        call = partial(histnorm.train, rows, model, lang="sv")
        return ("train", rows, "-o", model, "--lang", "sv"), call

    def compare(stem):
        text, methods = f"{stem}.txt", "lookup,lev:untrained"
        call = partial(histnorm.compare, pairs, text=text, methods=methods, lang="sv")
        flags = "--train", pairs, "--text", text, "--methods", methods, "--lang", "sv"
        return ("compare", *flags), call

    yield from {f"`{job.__name__}`": job for job in (variants, align, train, compare)}.items()


def run(bench):
    write_inputs(bench)

    def rows():
        for name, job in jobs(bench):
            commands, calls = zip(*(job(bench.scratch / size) for size in CHARACTERS))
            timed(*HISTNORM, *commands[1])  # compiles, and prepares word lists
            page, book, ten = (timed(*HISTNORM, *command) for command in commands)
            calls[0]()
            in_python = (cpu_seconds(call)[1] for call in (calls[0], calls[-1]))
            yield name, page.cpu, book.cpu, ten.cpu, round(ten.megabytes), *in_python

    header = "a page", "a book", "ten books", "their MB", "Python: a page", "Python: ten books"
    table("Every feature, in CPU s", ("", *header), rows())
