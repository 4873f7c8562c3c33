"""What the benchmarks share: where the corpora are, timing a process, and printing a table."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HISTNORM = (sys.executable, "-m", "histnorm")


@dataclass
class Bench:
    """`folder` holds `data/` and `yardsticks.py`; `scratch` is emptied afterwards."""

    folder: Path
    scratch: Path

    @property
    def data(self):
        return self.folder / "data"

    @property
    def yardsticks(self):
        return sys.executable, self.folder / "yardsticks.py"


@dataclass
class Run:
    cpu: float
    wall: float
    megabytes: float


def timed(*command, output=os.devnull):
    """Run a whole process, with its standard output going to a file."""
    start = time.perf_counter()
    with Path(output).open("wb") as out:
        process = subprocess.Popen(list(map(str, command)), stdout=out)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024)


def cpu_seconds(function, *arguments):
    """The function's result, and the CPU time that it took in this process."""
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def table(title, header, rows):
    """Print a Markdown table, row by row as the figures arrive."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
