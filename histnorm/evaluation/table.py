"""A comparison as tables of text cells, for the terminal and for the report."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from histnorm.evaluation.results import Findings, SystemResult
from histnorm.evaluation.significance import Estimate

TextTable = list[list[str]]
"""The headings, and then the rows. Each row begins with its name."""

_MISSING = "-"
# The disagreements that the terminal shows. The report and the JSON have more.
_LISTED = 20


class Measure(NamedTuple):
    heading: str
    text: str
    meaning: str


def scores(comparison: Findings) -> TextTable:
    """The main table, without the columns in which nothing was measured."""
    return [
        ["method", *(column[0].heading for column in _columns(comparison))],
        *(
            [row.name, *(cell.text for cell in cells)]
            for row, *cells in zip(comparison.rows, *_columns(comparison))
        ),
    ]


def glossary(comparison: Findings) -> dict[str, str]:
    return {column[0].heading: column[0].meaning for column in _columns(comparison)}


def curves(comparison: Findings) -> TextTable:
    rows = [row for row in comparison.rows if row.curve]
    body = [[row.name, *map(_figure, row.curve.values())] for row in rows]
    return [["training pairs", *map("{:,}".format, rows[0].curve)], *body] if rows else []


def disagreement(comparison: Findings) -> TextTable:
    rows = [row for row in comparison.rows if row.disagreement]
    body = [[row.name, *map(_figure, row.disagreement.values())] for row in rows]
    return [["% of tokens that differ", *rows[0].disagreement], *body] if rows else []


def as_text(comparison: Findings) -> str:
    tables = [scores(comparison), curves(comparison), disagreement(comparison)]
    if examples := comparison.disagreements[:_LISTED]:
        body = ([each.word, *each.answers.values(), f"{each.count:,}"] for each in examples)
        tables.append([["original", *examples[0].answers, "tokens"], *body])
    return "\n\n".join("\n".join(_aligned(table)) for table in tables if table)


def _aligned(table: TextTable) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table)]
    for row in table:
        first, *rest = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths))
        yield "  ".join([row[0] + first, *map(str.__add__, rest, row[1:])])


def _columns(comparison: Findings) -> list[Sequence[Measure]]:
    columns = zip(*map(_cells, comparison.rows))
    return [column for column in columns if any(cell.text != _MISSING for cell in column)]


def _cells(row: SystemResult) -> Iterator[Measure]:
    if row.estimate and (words := row.words):
        about = f"Percentage of the {words.tokens:,} test tokens that got the gold form."
        yield from _estimated("accuracy", row.estimate, about)
        for heading, value, meaning in [
            ("seen", words.seen_accuracy, "Accuracy on the words that were trained on."),
            ("unseen", words.unseen_accuracy, "Accuracy on the other words."),
            ("CER", words.character_error_rate, "Character error rate, in percent."),
            ("precision", words.precision, "Of the changes made, the percentage that is right."),
            ("recall", words.recall, "Of the changes needed, the percentage that was made."),
        ]:
            yield Measure(heading, _figure(value), meaning)
        about = "Expected calibration error: the mean gap between confidence and accuracy, 0 to 1."
        yield Measure("ECE", _figure(row.calibration_error, ".3f"), about)
    for tagger, tagging in row.tagging.items():
        about = f"Percentage of tokens that got the gold tag from {tagger}"
        prefix = f"{tagger}: " if len(row.tagging) > 1 else ""
        if several := len(tagging.by_text) > 1:
            for text, accuracy in tagging.by_text.items():
                yield Measure(prefix + text, _figure(accuracy), f"{about} in {text}.")
        heading, end = ("mean", ": the mean of the texts.") if several else ("tagging", ".")
        yield from _estimated(prefix + heading, tagging.estimate, about + end)
    about = "Percentage of the text's {} that were changed."
    yield Measure("tokens changed", _figure(row.tokens_changed), about.format("tokens"))
    yield Measure("types changed", _figure(row.types_changed), about.format("distinct words"))
    yield Measure("train s", _figure(row.training_seconds), "CPU seconds of training.")
    about = "Tokens normalised in a CPU second, with the model loaded and its cache empty."
    yield Measure("tokens/s", _figure(row.tokens_per_second, ",.0f"), about)
    about = "What the row knows beside its training data: a period's profile, or only a lexicon."
    yield Measure("built-in", " ".join(row.built_in) or _MISSING, about)


def _estimated(heading: str, estimate: Estimate, meaning: str) -> Iterator[Measure]:
    yield Measure(heading, _figure(estimate.accuracy), meaning)
    interval = "{:.1f}-{:.1f}".format(*estimate.interval) if estimate.interval else _MISSING
    yield Measure("95% interval", interval, "From resampling blocks of sentences.")
    p = estimate.p_value
    verdict = "<0.001" if p and p < 0.001 else _figure(p, ".3f")
    yield Measure(
        "p",
        "best" if estimate.best and estimate.interval else verdict,
        "Paired test against the best, with Holm's correction. Above 0.05, the gap may be chance.",
    )


def _figure(value: float | None, form: str = ".2f") -> str:
    return _MISSING if value is None else format(value, form)
