"""Where the tokens of a TEI document stand, in terms by which they can be cited."""

from collections.abc import Callable, Sequence

import numpy as np

from histnorm.formats.markup import Markup
from histnorm.formats.tei.words import Words
from histnorm.support.arrays import Ints
from histnorm.text.passage import line_numbers


def places(words: Words, first_line: int) -> dict[str, Sequence[object]]:
    flow, markup = words.flow, words.flow.markup
    pieces = flow.pieces_at(words.starts)

    def nearest(elements: Ints, label: Callable[[int, str | None], str]) -> Sequence[object]:
        """The label of the innermost of these elements, which may build on the one around it."""
        labels = np.full(len(markup.pieces), None)
        for element in elements.tolist():
            labels[element : markup.closers[element]] = label(element, labels[element]) or None
        return list(labels[pieces])

    speeches = markup.named("sp", "u", "said")
    numbered = markup.select(lambda tag: "n" in tag.attributes and _has_sections(tag.name))
    breaks = flow.visible(markup.named("pb"))
    pages = np.array([None, *(_page(markup, element) for element in breaks.tolist())], object)
    return {
        "page": list(pages[np.searchsorted(breaks, pieces)]),
        "line": line_numbers(markup.text, flow.in_file(words.starts, words.ends)[0], first_line),
        "section": nearest(
            numbered, lambda at, outer: ".".join(filter(None, [outer, markup.get(at, "n")]))
        ),
        "speaker": nearest(speeches, lambda at, _: _speaker(markup, at)),
        "who": nearest(speeches, lambda at, _: markup.get(at, "who").replace("#", "")),
        "id": nearest(
            markup.select(lambda tag: "xml:id" in tag.attributes),
            lambda at, _: markup.get(at, "xml:id"),
        ),
    }


def _has_sections(name: str) -> bool:
    return name.startswith("div") or name in ("lg", "l", "p", "ab", "sp")


def _page(markup: Markup, page_break: int) -> str | None:
    """The page's number, or the one printed on it, or the name of its image."""
    after = page_break + 2
    printed = ""
    if after < len(markup.pieces) and markup.get(after, "type").lower() == "pagenum":
        printed = markup.text_of(after).strip()
    return markup.get(page_break, "n") or printed or markup.get(page_break, "facs") or None


def _speaker(markup: Markup, speech: int) -> str:
    names = map(markup.text_of, markup.children(speech, "speaker"))
    return " ".join(next(names, "").split()).rstrip(".:")
