"""A page for checking the text: changes marked by confidence, with alternatives. Output only.

A marked word's `title` has the original and then one candidate a line. That is all the data that
the page's script needs, and without the script it is a tooltip.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from html import escape
from importlib.resources import files
from itertools import groupby, pairwise
from pathlib import Path

from histnorm.formats.base import Destination, Options, Segment, placed
from histnorm.text.batch import Batch, Candidate, Reading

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
_MARGIN = "page", "section", "sentence", "paragraph", "line"
_LESS_THAN = r"\u003c"

Places = Mapping[str, Sequence[object]]


def page(review: str | None = None) -> tuple[str, str]:
    """What goes before and after the text. With the JSON of a `review`, the page can edit."""
    script = _template("reading.js")
    if review:  # an escaped `<` cannot end the script
        script += f"const review = {review.replace('<', _LESS_THAN)};\n{_template('editing.js')}"
    connect, style = "'self'" if review else "'none'", _template("page.css")
    hidden = " hidden" * bool(review)  # laying it out while it loads would double the wait
    head, tail = _template("page.html").split("{text}")
    return head.format(style=style, connect=connect, hidden=hidden), tail.format(script=script)


def frame(segment: Segment) -> tuple[str, str]:
    return heading(Path(segment.file).name), ""


def heading(name: str) -> str:
    return f"<h2>{escape(name)}</h2>\n"


def write(segment: Segment, batch: Batch, options: Options) -> str:
    return section(batch, margin(segment))


def margin(segment: Segment) -> Places:
    """Those of a segment's places that are shown."""
    places = segment.places()
    return {name: places[name] for name in _MARGIN if name in places}


def place(places: Places, token: int) -> str:
    known = ((name, values[token]) for name, values in places.items())
    return ", ".join(f"{name} {value}" for name, value in known if value is not None)


def section(batch: Batch, places: Places, editable: bool = False) -> str:
    if not batch.words:
        return ""
    gaps = list(map(cache(escape), batch.gaps)) if batch.gaps else [" "] * len(batch)
    for at in _joined(batch):
        gaps[at] = ""
    pieces = list(map(str.__add__, gaps, marks(batch, editable)))
    blocks = (
        "".join(
            f"<p{_attribute('data-place', place(places, start))}>"
            f"{''.join(pieces[start:end]).lstrip()}</p>\n"
            for start, end in block
        )
        for _, block in groupby(_paragraphs(batch), lambda rows: rows[0] // _BLOCK)
    )
    body = "".join(f'<div dir="auto">\n{block}</div>\n' for block in blocks)
    return f'<section lang="{escape(batch.lang or "")}">\n{body}</section>\n'


def marks(batch: Batch, editable: bool = False) -> list[str]:
    """Each token's markup. On a page that is `editable`, every token is one element."""
    words, readings, joined = list(batch.words), batch.candidates.copy(), _joined(batch)
    for at in reversed(joined):
        words[at - 1] += " " + words[at]
        apart = next((form for form, _ in readings[at] if form), words[at])
        first, *others = readings[at - 1]
        readings[at - 1] = first, *(Candidate(f"{form} {apart}", p) for form, p in others)
    annotations = [""] * len(batch)
    for name, values in placed(batch, ANNOTATIONS).items():
        attributes = {value: _attribute(name, value) for value in set(values)}
        annotations = list(map(str.__add__, annotations, map(attributes.__getitem__, values)))
    found = list(map(cache(partial(_mark, editable, False)), words, readings, annotations))
    for at in batch.decided:
        found[at] = _mark(editable, True, words[at], readings[at], annotations[at])
    for at in joined:
        found[at] = "<span hidden></span>" * editable
    return found


def _template(name: str) -> str:
    return files("histnorm.formats").joinpath("templates", name).read_text("utf-8")


def _joined(batch: Batch) -> list[int]:
    return [at for at, form in enumerate(batch.norms) if at and not form]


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


def _attribute(name: str, value: str | None) -> str:
    return f' {name}="{escape(value)}"' if value else ""


def _mark(editable: bool, decided: bool, word: str, reading: Reading, annotations: str) -> str:
    """A changed word is an `ins`, a doubtful unchanged one a `mark`, and any other a `span`."""
    form, percent = reading[0].form, _percent(reading[0].confidence)
    doubt = "" if percent >= _SURE else "likely" if percent >= _LIKELY else "unsure"
    level = "decided" if decided else doubt
    name = "ins" if form != word else "mark" if doubt and not decided else "span"
    attributes = f" class={level}" * bool(level)
    others = [each for each in reading[1:_MOST_CANDIDATES] if _percent(each.confidence)]
    if name != "span" or (editable and others):
        candidates = (f"{each} {_percent(p)}%" for each, p in [reading[0], *others])
        attributes += _attribute("title", "\n".join([word, *candidates]))
    attributes += annotations
    return (
        f"<{name}{attributes}>{escape(form)}</{name}>" if attributes or editable else escape(form)
    )


def _percent(probability: float) -> int:
    """Rounded down, so that nothing looks surer than it is."""
    return int(100 * probability + 1e-4)


HEAD, TAIL = page()
