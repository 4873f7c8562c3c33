"""What a comparison has found."""

from dataclasses import dataclass, field
from typing import Any

from histnorm.evaluation.examples import Difference
from histnorm.evaluation.materials import InputHash
from histnorm.evaluation.significance import Estimate
from histnorm.evaluation.words import WordScores


@dataclass
class TaggerResult:
    """How one tagger did after one normaliser."""

    estimate: Estimate
    """Of the mean over the texts."""
    by_text: dict[str, float]
    errors: list[Difference]


@dataclass
class SystemResult:
    """One normaliser's figures. What the data does not allow to be measured is None or empty."""

    name: str
    method: str
    settings: dict[str, Any]
    built_in: list[str] = field(default_factory=list)
    """The built-in profiles that it draws on, such as `sv/1650`, or else `lexicon`."""
    training_seconds: float | None = None
    tokens_per_second: float | None = None
    estimate: Estimate | None = None
    """Word accuracy with its interval and its test."""
    words: WordScores | None = None
    calibration_error: float | None = None
    errors: list[Difference] = field(default_factory=list)
    curve: dict[int, float] = field(default_factory=dict)
    """Word accuracy by the number of pairs trained on."""
    tagging: dict[str, TaggerResult] = field(default_factory=dict)
    """By tagger."""
    tokens_changed: float | None = None
    types_changed: float | None = None
    disagreement: dict[str, float] = field(default_factory=dict)
    """The percentage of tokens to which each normaliser gives another form than this one."""


@dataclass
class Findings:
    """All that the table, the report and the JSON are made from."""

    versions: dict[str, str]
    settings: dict[str, Any]
    inputs: list[InputHash]
    warnings: list[str]
    notes: list[str]
    """What a reader of the table needs to know."""
    rows: list[SystemResult]
    disagreements: list[Difference]
