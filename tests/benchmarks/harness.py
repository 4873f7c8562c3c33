"""What the benchmarks share: where the corpora are, timing a process, and printing a table."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HISTNORM = (sys.executable, "-m", "histnorm")

# A child starts with its parent's peak memory as its own, so it needs a parent that is small.
_LAUNCHER = """
import os, sys, time
output, *command = sys.argv[1:]
redirect = os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666
start = time.perf_counter()
child = os.posix_spawnp(command[0], command, os.environ, file_actions=[redirect])
_, status, used = os.wait4(child, 0)
wall = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, wall, used.ru_maxrss / 1024)
"""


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
    """Run a whole process, with its standard output going to a file.

    The CPU time includes its children's, and the memory is that of the largest among them.
    """
    launch = sys.executable, "-S", "-c", _LAUNCHER, output, *command
    report = subprocess.run(list(map(str, launch)), stdout=subprocess.PIPE, check=True).stdout
    status, *figures = map(float, report.split())
    if status:
        raise subprocess.CalledProcessError(int(status), command)
    return Run(*figures)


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
