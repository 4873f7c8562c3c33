"""Print accuracy and speed beside the yardsticks: `python -m tests.benchmarks FOLDER [PART]...`"""

import tempfile
from importlib import import_module
from pathlib import Path

import click

from tests.benchmarks.harness import Bench

PARTS = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(folder, parts):
    """Run all benchmarks, or some PARTS, on the data/ and yardsticks.py in FOLDER."""
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts or PARTS:
            import_module(f"tests.benchmarks.bench_{part}").run(Bench(folder, Path(scratch)))


main()
