"""A comparison as one self-contained HTML page."""

import logging
from base64 import b64encode
from importlib.util import find_spec

from jinja2 import Environment, PackageLoader, StrictUndefined

from histnorm.evaluation import table
from histnorm.evaluation.results import Findings

log = logging.getLogger(__name__)

_NO_PLOTS = "the report has no plots, since matplotlib is not installed (the extra [plot])"


def render(comparison: Findings) -> str:
    pictures, notes = {}, list(comparison.warnings)
    if find_spec("matplotlib"):
        from histnorm.evaluation.plots import plots

        pictures = {title: b64encode(svg).decode() for title, svg in plots(comparison.rows)}
    else:
        log.warning(_NO_PLOTS)
        notes.append(_NO_PLOTS)
    templates = Environment(
        loader=PackageLoader("histnorm.evaluation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    page = templates.get_template("report.html")
    return page.render(comparison=comparison, table=table, pictures=pictures, notes=notes)
