"""Cores, clusters and many small files. The wall times need a quiet machine with two cores."""

import filecmp
import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import chain, pairwise

from tests.benchmarks.harness import HISTNORM, table, timed

WORDS = 25_000_000
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def run(bench):
    scratch, novels = bench.scratch, bench.data / "raw/sv-1840-1905.txt"
    text = novels.read_text("utf-8")
    words = len(text.split())
    lev = *HISTNORM, "normalise", "--lang", "sv"
    timed(*lev, novels)  # compiles, and prepares the word lists

    def one_large_file(cluster):
        large, first, other = scratch / "large.txt", scratch / "first", scratch / "other"
        times = -(-WORDS // words)
        large.write_text(text * times, "utf-8")
        alone, size = timed(*lev, large, "-o", first), round(times * words / 1e6)
        yield size, "one job", alone.cpu, alone.wall, 1.0, round(alone.megabytes)
        for name, how in ("--jobs 2", ("-j", 2)), ("Dask, 2 workers", ("--scheduler", cluster)):
            shared = timed(*lev, large, "-o", other, *how)
            assert filecmp.cmp(first, other, shallow=False)
            gain = alone.wall / shared.wall
            yield size, name, shared.cpu, shared.wall, gain, round(shared.megabytes)

    header = "Million words", "Run", "CPU s", "Wall s", "Speed-up", "MB, largest process"
    with dask_cluster(scratch) as address:
        title = "The novels over and over, with lev (of Dask, CPU and MB are only the client's)"
        table(title, header, one_large_file(address))

    def many_files(count):
        pages, out = scratch / f"{count} pages", scratch / "out"
        write_pages(text, pages, count)
        for name, command in {
            "`--lang sv --period 1850`": (*lev, "--period", "1850"),
            "`--lang sv`": lev,
            "none": (*HISTNORM, "normalise"),
        }.items():
            one = timed(*command, novels, "-o", scratch / "one")
            many = timed(*command, pages, "-o", out)
            resumed = timed(*command, pages, "-o", out, "--resume")
            shutil.rmtree(out)
            yield count, name, one.cpu, many.cpu, many.cpu / one.cpu, resumed.cpu

    header = "Files", "Options", "One file, CPU s", "The files, CPU s", "Ratio", "Resume, CPU s"
    table("The novels as small files", header, chain(*map(many_files, (3000, 10_000))))


def write_pages(text, folder, count):
    spaces = [found.end() for found in re.finditer(r"\s+", text)]
    cuts = [0, *(spaces[len(spaces) * page // count] for page in range(1, count)), len(text)]
    for page, (start, end) in enumerate(pairwise(cuts)):
        path = folder / f"{page // 100:03}" / f"{page:05}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text[start:end], "utf-8")


@contextmanager
def dask_cluster(scratch):
    """A scheduler and two workers on loopback."""
    file = scratch / "scheduler.json"
    worker = "dask_worker", "--nthreads", "1", "--no-nanny"
    with ExitStack() as stack:
        for name, *options in ("dask_scheduler", "--port", "0"), worker, worker:
            command = sys.executable, "-m", f"distributed.cli.{name}", *options, *LOOPBACK
            process = subprocess.Popen(
                [*command, "--scheduler-file", file], stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
        time.sleep(10)
        yield json.loads(file.read_text())["address"]
