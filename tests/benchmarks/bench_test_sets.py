"""`ensemble` on the test splits of the nine sets. Run it for a release, and never to tune."""

from unittest.mock import patch

import histnorm
from histnorm.evaluation.benchmark_form import benchmark_form
from histnorm.normalisers.ensemble import hands
from tests.benchmarks.bench_normalising import SETS, row, scores
from tests.benchmarks.harness import table

NINE = *SETS, "pt", "sl-gaj"


def accuracy(bench, name):
    paths = (bench.data / "pairs" / name / f"{split}.tsv" for split in ("train", "test"))
    train, test = (benchmark_form(histnorm.read_pairs(path)) for path in paths)
    return scores(histnorm.EnsembleNormaliser(name[:2]).fit(train), test).accuracy


def run(bench):
    def rows():
        yield row("`ensemble`", [accuracy(bench, name) for name in NINE])
        with patch.object(hands, "_HANDS", 1):
            yield row("without recognising conventions", [accuracy(bench, name) for name in NINE])

    table("Word accuracy on the test splits", ["", *NINE, "mean"], rows())
