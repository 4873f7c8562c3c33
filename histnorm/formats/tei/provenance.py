"""Telling histnorm's guesses from an editor's decisions, so that a later run can renew them.

`#histnorm` marks an element that we added, with its form. `#histnorm-pos` and the like mark one
attribute as ours, on any element. Taking out all that is marked gives the document as it was.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from histnorm import __version__
from histnorm.formats.markup import Markup, XMLTag, without_attributes
from histnorm.formats.tei import elements

OURS = "#histnorm"
EDITOR = "#editor-review"
"""Marks a form that an editor has decided. It stands like any other that is not ours."""


def mark_of(attribute: str) -> str:
    return f"{OURS}-{attribute}"


def app_info(
    markup: Markup, attributes: Iterable[str], has_decisions: bool
) -> Iterator[tuple[int, str]]:
    """The header's entry that the marks point to, or what it lacks, with its position."""
    p, entries = markup[markup.root].prefix, markup.select(_is_our_entry)[:1].tolist()
    present = {markup.get(at, "xml:id") for entry in entries for at in markup.children(entry)}
    notes = {mark_of(name)[1:]: f"The {name} is a guess." for name in attributes}
    notes |= {EDITOR[1:]: "An editor has decided the form."} if has_decisions else {}
    missing = ((name, note) for name, note in notes.items() if name not in present)
    targets = "".join(f'<{p}p xml:id="{name}">{note}</{p}p>' for name, note in missing)
    if entries:
        yield markup.offsets[markup.closers[entries[0]]], targets
        return
    entry = (
        f'<{p}appInfo><{p}application xml:id="{OURS[1:]}" ident="histnorm" version="{__version__}">'
        f"<{p}label>Automatic normalisation</{p}label>{targets}</{p}application></{p}appInfo>"
    )
    for header in markup.children(markup.root, "teiHeader")[:1]:
        described = [at for at in markup.children(header, "encodingDesc") if markup.steps[at]]
        if described:
            yield markup.offsets[markup.closers[described[0]]], entry
        elif files := markup.children(header, "fileDesc"):
            after = markup.offsets[markup.closers[files[0]] + 1]
            yield after, f"<{p}encodingDesc>{entry}</{p}encodingDesc>"


def without_guesses(text: str, file: str, renewed: Collection[str]) -> str:
    """The document without our values of these attributes, and what we added only to hold them."""
    if not renewed or OURS not in text:
        return text
    markup = Markup(text, file)
    pieces = markup.pieces.copy()
    _clear_tokens(markup, pieces, renewed)
    if "norm" in renewed:
        _clear_choices(markup, pieces)
    is_used = any(OURS in pieces[element] for element in markup.select(_marks).tolist())
    if not is_used and f'xml:id="{EDITOR[1:]}"' not in text:
        _clear_header(markup, pieces)
    return "".join(pieces)


def _is_our_entry(tag: XMLTag) -> bool:
    return tag.name == "application" and tag.attributes.get("xml:id") == OURS[1:]


def _marks(tag: XMLTag) -> list[str]:
    pointers = (tag.attributes.get(name, "") for name in ("resp", "corresp"))
    return [mark for mark in " ".join(pointers).split() if mark.startswith(OURS)]


def _clear_tokens(markup: Markup, pieces: list[str], renewed: Collection[str]) -> None:
    cleared, words_kept = dict[str, str](), list[bool]()
    for element in markup.select(lambda tag: tag.name in elements.TOKENS and _marks(tag)).tolist():
        tag, piece = markup[element], pieces[element]
        if piece not in cleared:
            cleared[piece] = _cleared(tag, piece, renewed)
        pieces[element] = cleared[piece]
        # The later parts of a word stay if its first one does.
        if (part := tag.attributes.get("part")) == "I" and OURS in _marks(tag):
            words_kept.append(bool(pieces[element]))
        elif part and words_kept and (words_kept.pop() if part == "F" else words_kept[-1]):
            pieces[element] = pieces[element] or piece
        if not pieces[element]:
            pieces[markup.closers[element]] = ""


def _cleared(tag: XMLTag, piece: str, renewed: Collection[str]) -> str:
    """A token's start tag without our guesses, or nothing if the element has no other use."""
    marks = tag.attributes.get("resp", "").split()
    is_ours = OURS in marks
    gone = {name for name in renewed if mark_of(name) in marks or (is_ours and name == "norm")}
    others = set(marks) - {OURS, *map(mark_of, gone)}
    if is_ours and not others and tag.attributes.keys() <= {"resp", "part", *gone}:
        return ""
    if not (is_ours or others):
        return without_attributes(piece, {"resp", *gone})
    for name in gone:
        piece = re.sub(rf" ?{mark_of(name)}\b", "", piece)
    return without_attributes(piece, gone)


def _clear_choices(markup: Markup, pieces: list[str]) -> None:
    """Unwrap each `choice` that is just as we wrote it: a bare `orig`, and our `reg`."""
    for choice in markup.named("choice").tolist():
        orig, end = choice + 2, markup.closers.item(choice)
        if orig < end and markup[orig].name == "orig":
            reg = markup.closers.item(orig) + 2
            values = [
                value for at in (choice, orig, reg) for value in markup[at].attributes.values()
            ]
            if markup.closers[reg] + 2 == end and _marks(markup[reg]) == values == [OURS]:
                pieces[choice : orig + 1] = [""] * 3
                pieces[reg - 2 : end + 1] = [""] * (end - reg + 3)


def _clear_header(markup: Markup, pieces: list[str]) -> None:
    for element in markup.select(_is_our_entry).tolist():
        start, end = element, markup.closers.item(element)
        for holder in "appInfo", "encodingDesc":
            if markup[start - 2].name == holder and markup.closers[start - 2] == end + 2:
                start, end = start - 2, end + 2
        pieces[start : end + 1] = [""] * (end - start + 1)
