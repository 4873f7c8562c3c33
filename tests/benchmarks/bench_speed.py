"""Every normaliser's speed on a sentence, a page and millions of words, beside the yardsticks."""

import os
import re
import subprocess

import histnorm
from histnorm.normalisers.variety import Variety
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
        _, calls = cpu_seconds(list, map(normaliser.normalise, [SENTENCE] * 10_000))
        _, distinct = cpu_seconds(normaliser.read, words, variety)
        one, whole = (timed(*HISTNORM, "normalise", *options, path) for path in (page, novels))
        unguarded = *HISTNORM, "normalise", *options, "--period", "trained", novels
        alone = "" if method in ("untrained", "lookup") else timed(*unguarded).cpu
        name = "`lev`, untrained" if method == "untrained" else f"`{method}`"
        yield (
            name,
            round(len(words) / distinct),
            calls / 10,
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
    for name in "tsv", "jsonl", "conllu", "html":
        whole = timed(*HISTNORM, "normalise", novels, "--to", name)
        yield f"the novels `--to {name}`", whole.cpu, round(whole.megabytes)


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
    table("Untrained `lev`", ["", "CPU s", "MB"], start_up(bench, novels))
