"""What a comparison has found."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from histnorm.evaluation import table
from histnorm.evaluation.examples import Example
from histnorm.evaluation.materials import Input
from histnorm.evaluation.significance import Estimate
from histnorm.evaluation.words import WordScores


@dataclass
class Tagging:
    """How one tagger did after one normaliser."""

    estimate: Estimate
    """Of the mean over the texts."""
    by_text: dict[str, float]
    errors: list[Example]


@dataclass
class Row:
    """One normaliser's figures. What the data does not allow to be measured is None or empty."""

    name: str
    method: str
    settings: dict[str, Any]
    training_seconds: float | None = None
    tokens_per_second: float | None = None
    estimate: Estimate | None = None
    """Word accuracy with its interval and its test."""
    words: WordScores | None = None
    calibration_error: float | None = None
    errors: list[Example] = field(default_factory=list)
    curve: dict[int, float] = field(default_factory=dict)
    """Word accuracy by the number of pairs trained on."""
    tagging: dict[str, Tagging] = field(default_factory=dict)
    """By tagger."""
    tokens_changed: float | None = None
    types_changed: float | None = None
    disagreement: dict[str, float] = field(default_factory=dict)
    """The percentage of tokens to which each normaliser gives another form than this one."""


@dataclass
class Comparison:
    """Printing it gives the table. Indexing it by a name gives that row."""

    versions: dict[str, str]
    settings: dict[str, Any]
    inputs: list[Input]
    warnings: list[str]
    rows: list[Row]
    disagreements: list[Example]

    def __getitem__(self, name: str) -> Row:
        return {row.name: row for row in self.rows}[name]

    def __str__(self) -> str:
        return table.as_text(self)

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2)

    def to_html(self) -> str:
        """One self-contained page. It has plots if matplotlib is installed."""
        from histnorm.evaluation.report import render

        return render(self)
