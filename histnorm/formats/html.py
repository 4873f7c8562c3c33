"""A page for checking the text: changes marked by confidence, with alternatives. Output only.

A marked word's `title` has the original and then one candidate a line. That is all the data that
the page's script needs, and without the script it is a tooltip.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from itertools import groupby, pairwise

from histnorm.formats.base import Destination, Options, Segment, placed
from histnorm.text.batch import Batch, Reading

_PAGE = files("histnorm.formats").joinpath("templates/text.html").read_text("utf-8")
HEAD, TAIL = _PAGE.split("<!-- the text -->\n")

ANNOTATIONS = {
    "tag": Destination("data-tag"),
    "tag_confidence": Destination("data-tag", lambda probability: f"{_percent(probability)}%"),
    "lemma": Destination("data-lemma"),
    "features": Destination("data-features", lambda features: features.replace("|", "\n")),
}
"""The attribute of a word's element that each annotation goes to."""

# Percentages from which a form counts as sure, and as likely. The page's legend repeats them.
_SURE, _LIKELY = 90, 60
_MOST_CANDIDATES = 5
# Tokens in a block. A browser lays out only the blocks in view, so a book opens as fast as a page.
_BLOCK = 1000
_MARGIN = "page", "section", "sentence", "line"


def write(segment: Segment, batch: Batch, options: Options) -> str:
    if not batch.words:
        return ""
    words, readings = list(batch.words), batch.candidates
    gaps = list(map(cache(escape), batch.gaps)) if batch.gaps else [" "] * len(batch)
    joined = [at for at, reading in enumerate(readings) if at and not reading[0].form]
    for at in reversed(joined):
        words[at - 1] += " " + words[at]
    annotations = [""] * len(batch)
    for name, values in placed(batch, ANNOTATIONS).items():
        attributes = {value: f' {name}="{escape(value)}"' for value in set(values) if value}
        annotations = [old + attributes.get(new or "", "") for old, new in zip(annotations, values)]
    marks = list(map(cache(_mark), words, readings, annotations))
    for at in joined:
        gaps[at] = marks[at] = ""
    pieces, places = list(map(str.__add__, gaps, marks)), segment.places()
    blocks = (
        "".join(
            f"<p{_place(places, start)}>{''.join(pieces[start:end]).lstrip()}</p>\n"
            for start, end in block
        )
        for _, block in groupby(_paragraphs(batch), lambda rows: rows[0] // _BLOCK)
    )
    body = "".join(f'<div dir="auto">\n{block}</div>\n' for block in blocks)
    lang = escape(options.lang or "")
    return f'<h2>{escape(segment.file)}</h2>\n<section lang="{lang}">\n{body}</section>\n'


def _paragraphs(batch: Batch) -> Iterator[tuple[int, int]]:
    """Where paragraphs start and end. One longer than a block is cut, if possible at a line end."""
    for start, end in pairwise(sorted({0, *batch.breaks, len(batch)})):
        while end - start > _BLOCK:
            reach = range(start + _BLOCK, start, -1)
            line_ends = (at for at in reach if batch.gaps and "\n" in batch.gaps[at])
            stops = (at for at in reach if batch.words[at - 1] == ".")
            cut = next(line_ends, None) or next(stops, reach[0])
            yield start, cut
            start = cut
        yield start, end


def _place(places: Mapping[str, Sequence[object]], at: int) -> str:
    known = ((name, places[name][at]) for name in _MARGIN if name in places)
    label = ", ".join(f"{name} {value}" for name, value in known if value is not None)
    return f' data-place="{escape(label)}"' if label else ""


def _mark(word: str, reading: Reading, annotations: str) -> str:
    """A changed word is an `ins`, a doubtful unchanged one a `mark`, and any other a `span`."""
    form, percent = reading[0].form, _percent(reading[0].confidence)
    name = "ins" if form != word else "mark" if percent < _SURE else "span"
    attributes = ""
    if name != "span":
        shown = [reading[0], *(c for c in reading[1:_MOST_CANDIDATES] if _percent(c.confidence))]
        title = "\n".join([word, *(f"{each} {_percent(p)}%" for each, p in shown)])
        level = (
            "" if percent >= _SURE else " class=likely" if percent >= _LIKELY else " class=unsure"
        )
        attributes = f'{level} title="{escape(title)}"'
    attributes += annotations
    return f"<{name}{attributes}>{escape(form)}</{name}>" if attributes else escape(form)


def _percent(probability: float) -> int:
    """Rounded down, so that nothing looks surer than it is."""
    return int(100 * probability + 1e-4)
