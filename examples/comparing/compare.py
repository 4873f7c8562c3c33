"""Train every installed normaliser on a few letters, compare them, and write report.html.

The sentences beside this script were made up for it in the manner of Early Modern English, and
their modern forms are model-labelled.
"""

from pathlib import Path

import histnorm

HERE = Path(__file__).parent

comparison = histnorm.compare(HERE / "train.tsv", HERE / "test.tsv", lang="en", curve=[30, 100])
print(comparison)
Path("report.html").write_text(comparison.to_html(), encoding="utf-8")
