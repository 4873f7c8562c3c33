"""The report's plots, as SVG. Shapes and dashes tell the methods apart as well as colours do."""

import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from histnorm.evaluation.results import SystemResult
from histnorm.evaluation.significance import Estimate
from histnorm.evaluation.systems import NONE

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00", "#56b4e9"
_MARKERS, _DASHES = "osD^vPX<", ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "histnorm", "text.parse_math": False}

Style = dict[str, Any]


class Plot(NamedTuple):
    title: str
    svg: bytes


def plots(rows: Sequence[SystemResult]) -> list[Plot]:
    looks = zip(rows, cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES))
    styles = {row.name: {"color": c, "marker": m, "linestyle": d} for row, c, m, d in looks}
    with rc_context(_SETTINGS), warnings.catch_warnings(action="ignore"):  # the browser has fonts
        return list(_plots(rows, styles))


def _plots(rows: Sequence[SystemResult], styles: dict[str, Style]) -> Iterator[Plot]:
    measures = {"Word accuracy": [row.estimate for row in rows]} | {
        f"Tagging accuracy of {tagger}": [row.tagging[tagger].estimate for row in rows]
        for tagger in rows[0].tagging
    }
    for measure, estimates in measures.items():
        points = [(row, estimate) for row, estimate in zip(rows, estimates) if estimate]
        if any(row.tokens_per_second for row, _ in points):
            axes = _axes("tokens a CPU second")
            handles = {row.name: _point(axes, row, each, styles[row.name]) for row, each in points}
            yield _finished(axes, f"{measure} against speed", handles)
    if learners := [row for row in rows if row.curve]:
        axes = _axes("training pairs")
        lines = {
            row.name: axes.plot(list(row.curve), list(row.curve.values()), **styles[row.name])[0]
            for row in learners
        }
        yield _finished(axes, "Word accuracy against training pairs", lines)


def _point(axes: Axes, row: SystemResult, estimate: Estimate, style: Style) -> Any:
    """A mark with its 95% interval. The baseline takes no time, so it is a line."""
    if row.method == NONE or not row.tokens_per_second:
        return axes.axhline(estimate.accuracy, color="grey", linestyle=":")
    if estimate.interval:
        axes.vlines(row.tokens_per_second, *estimate.interval, color=style["color"])
    return axes.scatter(
        row.tokens_per_second, estimate.accuracy, 40, style["color"], marker=style["marker"]
    )


def _axes(label: str) -> Axes:
    axes = Figure(figsize=(5.8, 3.6), layout="constrained").subplots()
    axes.set(xscale="log", xlabel=f"{label} (logarithmic)", ylabel="accuracy, %", xmargin=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    return axes


def _finished(axes: Axes, title: str, handles: dict[str, Any]) -> Plot:
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=[1] if high > 100 * low else [1, 3]))
    margin = max(10 * low / high, 1) ** 0.5  # at least a decade, so that it has two ticks
    axes.set_xlim(low / margin, high * margin)
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set_ylim(top=min(axes.get_ylim()[1], 101))
    figure, svg = axes.get_figure(), io.BytesIO()
    assert isinstance(figure, Figure)
    figure.legend(handles.values(), handles, loc="outside right upper", frameon=False)
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return Plot(title, svg.getvalue())
