"""The title, the author and the date that a TEI header gives its text."""

from collections.abc import Iterator

from histnorm.formats.markup import Markup

# For each fact, the first of these that the header has: an element, somewhere within another.
# The date of the electronic edition, in the file's own `publicationStmt`, is not the text's.
_PLACES = {
    "title": [("titleStmt", "title")],
    "author": [("titleStmt", "author"), ("sourceDesc", "author"), ("correspAction", "persName")],
    "date": [
        ("creation", "date"),
        ("teiHeader", "origDate"),
        ("correspAction", "date"),
        ("sourceDesc", "date"),
    ],
}
_PARTS = "forename", "surname", "nameLink", "lb"
_DATES = "when", "notBefore", "from"


def metadata(markup: Markup) -> dict[str, str]:
    found = {name: next(filter(None, _values(markup, at)), "") for name, at in _PLACES.items()}
    found["date"] = found["date"].strip("[]. ")
    return {name: value for name, value in found.items() if value}


def _values(markup: Markup, places: list[tuple[str, str]]) -> Iterator[str]:
    for header in markup.children(markup.root, "teiHeader"):
        for outer, inner in places:
            holders = [header] if outer == "teiHeader" else markup.descendants(header, outer)
            for element in (at for holder in holders for at in markup.descendants(holder, inner)):
                yield from (markup.get(element, name) for name in _DATES)
                yield _text(markup, element)


def _text(markup: Markup, element: int) -> str:
    """That of its first name if it has several, and never that of an identifier or a note."""
    element = next(iter(markup.children(element, "persName", "name")), element)
    unread = markup.inside(markup.named("idno", "note"))
    pieces = range(element + 1, markup.closers[element])
    texts = (
        ""
        if unread[at]
        else markup.pieces[at]
        if at % 2 == 0
        else markup[at].text or " " * (markup[at].name in _PARTS)
        for at in pieces
    )
    return " ".join("".join(texts).split())
