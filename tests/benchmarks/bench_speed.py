"""Every normaliser's speed on a sentence, a page and millions of words, beside the yardsticks."""

import os
import re
import subprocess

import histnorm
from histnorm.normalisers.variety import Variety
from histnorm.text.batch import Batch
from tests.benchmarks.harness import HISTNORM, cpu_seconds, table, timed

SENTENCE = "Hvad skrifver qvinnan i sitt bref till grefven?"


def backends(bench, novels, words):
    page = bench.scratch / "page.txt"
    page.write_text(novels.read_text(encoding="utf-8")[50_000:52_000], encoding="utf-8")
    for method in "untrained", "lookup", "lev", "smt", "ensemble":
        model, options = bench.scratch / method, ["--lang", "sv"]
        if method == "untrained":
            normaliser, variety = histnorm.LevenshteinNormaliser("sv"), Variety("sv", "1850")
        else:
            timed(
                *HISTNORM,
                "train",
                bench.data / "pairs/sv/train.tsv",
                "-o",
                model,
                "--method",
                method,
                *options,
            )
            normaliser, variety, options = (
                histnorm.load(model),
                Variety("sv"),
                ["--model", model],
            )
        normaliser.normalise(SENTENCE)
        timed(*HISTNORM, "normalise", *options, novels)  # compiles
        _, calls = cpu_seconds(list, map(normaliser.normalise, [SENTENCE] * 1000))
        _, distinct = cpu_seconds(normaliser.read, words, variety)
        one, whole = (timed(*HISTNORM, "normalise", *options, path) for path in (page, novels))
        unguarded = *HISTNORM, "normalise", *options, "--period", "trained", novels
        alone = "" if method in ("untrained", "lookup") else timed(*unguarded).cpu
        name = "`lev`, untrained" if method == "untrained" else f"`{method}`"
        yield (
            name,
            round(len(words) / distinct),
            calls,
            one.cpu,
            whole.cpu,
            round(whole.megabytes),
            alone,
        )


def start_up(bench, novels):
    yield "`--help`", timed(*HISTNORM, "--help").cpu, ""
    page = bench.scratch / "page.txt"
    yield (
        "the first run: compiling, and preparing Swedish",
        timed("env", f"HISTNORM_CACHE={bench.scratch / 'cache'}", *HISTNORM, "normalise", page).cpu,
        "",
    )
    tenfold = bench.scratch / "tenfold.txt"
    tenfold.write_bytes(novels.read_bytes() * 10)
    whole = timed(*HISTNORM, "normalise", tenfold)
    yield "the novels ten times over", whole.cpu, round(whole.megabytes)


def running_texts(bench, novels):
    """The default beside SymSpell, on the novels and on the originals of the training books."""
    texts = {"sv": novels} | {lang: bench.scratch / f"{lang}.txt" for lang in ("en", "de")}
    for lang, text in texts.items():
        if text != novels:
            books = map(histnorm.read_pairs, sorted(bench.data.glob(f"books/{lang}/train/*.tsv")))
            batches = (Batch(book.originals, book.breaks) for book in books)
            lines = (" ".join(each.words[line]) for each in batches for line in each.sentences())
            text.write_text("\n".join(lines), encoding="utf-8")
        own = min(timed(*HISTNORM, "normalise", text).cpu for _ in range(2))
        peer = timed(*bench.yardsticks, "symspell", lang, text).cpu
        yield lang, len(text.read_bytes().split()), own, peer, peer / own


def run(bench):
    novels, listed = bench.data / "raw/sv-1840-1905.txt", bench.scratch / "words.txt"
    words = list(dict.fromkeys(re.findall(r"[^\W\d]+", novels.read_text(encoding="utf-8").lower())))
    listed.write_text("\n".join(words), encoding="utf-8")
    rate = int(
        subprocess.check_output([*bench.yardsticks, "symspell-words", "sv", os.fspath(listed)])
    )
    peer = timed(*bench.yardsticks, "symspell", "sv", novels)
    header = ["", "distinct words a second", "a short call, ms", "a page, s", "the novels, s", "MB"]
    header.append("with `--period trained`, s")
    table(
        "Speed",
        header,
        [
            ("`symspell`", rate, "", "", peer.cpu, round(peer.megabytes), ""),
            *backends(bench, novels, words),
        ],
    )
    header = ["language", "words", "CPU s", "`symspell`, CPU s", "ratio"]
    table("The default on running text", header, running_texts(bench, novels))
    table("Untrained `lev`", ["", "CPU s", "MB"], start_up(bench, novels))
