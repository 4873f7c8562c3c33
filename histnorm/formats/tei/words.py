"""The tokens of a TEI document: those that its editor marked up, and those between them."""

import re
from bisect import bisect_left, bisect_right
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from histnorm.formats.markup import tighten
from histnorm.formats.tei import elements
from histnorm.formats.tei.flow import Flow
from histnorm.text.batch import Batch
from histnorm.text.folding import one_line
from histnorm.text.passage import Passage, undivided
from histnorm.text.tokeniser import DIVISION, PLACEHOLDER, Tokeniser

_SPACE = re.compile(r"\s+")


class Marked(NamedTuple):
    """A `w` or a `pc`, together with its further parts if it is in several."""

    element: int
    start: int
    end: int
    in_parts: bool = False


class EditedSpan(NamedTuple):
    """A stretch of the text, and the form that the editor gave it."""

    start: int
    end: int
    form: str


class Words:
    def __init__(self, flow: Flow, tokeniser: Tokeniser) -> None:
        self.flow, self._tokeniser = flow, tokeniser
        marked = _marked(flow)
        passage = Passage(_masked(flow.text, marked), tokeniser)
        words, spaces = passage.batch.words, passage.batch.gaps or []
        self.starts, self.ends = passage.edges()
        soft_hyphens = [found.start() for found in re.finditer("\u00ad", flow.text)]
        for index in set((np.searchsorted(self.starts, soft_hyphens, "right") - 1).tolist()):
            words[index] = _spelling(words[index])
        self.elements: dict[int, int] = {}
        """The `w` or `pc` of each token that has one."""
        indices = np.searchsorted(self.starts, [token.start for token in marked]).tolist()
        for index, (element, start, end, in_parts) in zip(indices, marked):
            word = _spelling(flow.text[start:end])
            words[index] = word.replace(" ", "") if in_parts else word
            self.ends[index], self.elements[index] = end, element
            spaces[index + 1] = spaces[index + 1][end - start - 1 :]
        self.edited = self._edited_forms(_edits(flow, marked))
        """The forms that the editor gave."""
        self.left_alone = flow.left_alone(self.starts, self.ends)
        kept = {index: words[index] for index in np.flatnonzero(self.left_alone).tolist()}
        with_norm = {at for at, own in self.elements.items() if _has_form(flow, own)}
        self.fixed = kept.keys() | (self.edited.keys() - with_norm)
        """The tokens that cannot be given another form. A `norm` can be replaced."""
        self.batch = Batch(words, self._breaks(spaces), _gaps(spaces), given=kept | self.edited)
        for name, attribute in elements.EDITED_ATTRIBUTES.items():
            values = ((at, flow.markup.get(own, attribute)) for at, own in self.elements.items())
            self.batch.given_annotations[name] = {at: one_line(each) for at, each in values if each}
        self.batch.protected = flow.in_names(self.starts)
        tighten(self.batch, spaces, "\n")
        self._follow_joins(spaces)

    def _breaks(self, spaces: list[str]) -> list[int]:
        flow, markup = self.flow, self.flow.markup
        ending = {gap for gap in set(spaces) if elements.PARAGRAPH in gap or elements.ROW in gap}
        sentences = markup.select(lambda t: t.name == "s" or t.attributes.get("unit") == "sentence")
        ends = np.searchsorted(self.starts, flow.start(markup.closers[flow.visible(sentences)]))
        breaks = {*compress(count(), map(ending.__contains__, spaces)), *ends.tolist()}
        return sorted(breaks - {0, len(self.starts)})

    def _follow_joins(self, spaces: list[str]) -> None:
        """Put a space between adjacent `w` elements, and remove those that a `join` rules out."""
        words, gaps = self.batch.words, self.batch.gaps or []
        for index in self.elements:
            if index and not spaces[index] and words[index - 1][-1].isalnum():
                gaps[index] = " " * (words[index][0].isalnum() and index - 1 in self.elements)
        for index, element in self.elements.items():
            join = self.flow.markup.get(element, "join")
            for gap, side in (index, "left"), (index + 1, "right"):
                if join in (side, "both") and gaps[gap] == " ":
                    gaps[gap] = ""

    def _edited_forms(self, edits: list[EditedSpan]) -> dict[int, str]:
        """The form of each edited token. An edit may cover a part of a word, or several words."""
        if not edits:
            return {}
        starts, ends = self.starts.tolist(), self.ends.tolist()
        groups: list[tuple[list[int], list[EditedSpan]]] = []
        for edit in edits:
            first, last = bisect_right(ends, edit.start), bisect_left(starts, edit.end)
            if groups and first < groups[-1][0][1]:
                groups[-1][0][1] = max(last, groups[-1][0][1])
                groups[-1][1].append(edit)
            elif first < last:
                groups.append(([first, last], [edit]))
        forms: dict[int, str] = {}
        for (first, last), edits in groups:
            form = _edited(self.flow.text, starts[first], ends[last - 1], edits)
            tokens = [form] if last - first == 1 else self._tokeniser.split(form)[1::2]
            if len(tokens) != last - first:
                tokens = [form, *[""] * (last - first - 1)]
            forms.update(zip(count(first), tokens))
        return forms


def _has_form(flow: Flow, element: int) -> bool:
    return bool(flow.markup[element].attributes.keys() & {"norm", "reg"})


def _marked(flow: Flow) -> list[Marked]:
    markup, text, tokens = flow.markup, flow.text, list[Marked]()
    for element, start, end in flow.spans(flow.visible(markup.named(*elements.TOKENS))):
        content = text[start:end]
        if not content.strip() or (tokens and start < tokens[-1].end):
            continue
        start, end = end - len(content.lstrip()), start + len(content.rstrip())
        if _divides_word(text, start) and markup.get(element, "force") != "strong":
            continue
        if tokens and _continues(flow, tokens[-1], element, start):
            tokens[-1] = tokens[-1]._replace(end=end, in_parts=True)
        else:
            tokens.append(Marked(element, start, end))
    return tokens


def _divides_word(text: str, position: int) -> bool:
    """Whether a hyphen stands here that divides a word between two lines."""
    if not (division := DIVISION.match(text, position)):
        return False
    return text[position - 1].isalpha() and text[division.end() : division.end() + 1].isalpha()


def _continues(flow: Flow, token: Marked, element: int, start: int) -> bool:
    """Whether an element is a further part of the token before it."""
    parts = flow.markup.get(token.element, "part"), flow.markup.get(element, "part")
    if parts in (("I", "M"), ("I", "F")):
        return not any(map(str.isalnum, flow.text[token.end : start]))
    return _divides_word(flow.text, token.end) and bool(
        DIVISION.fullmatch(flow.text, token.end, start)
    )


def _masked(text: str, marked: list[Marked]) -> str:
    """The text with each marked token as a single character, and spaces to keep its length."""
    pieces, done = list[str](), 0
    for _, start, end, _ in marked:
        pieces += text[done:start], PLACEHOLDER.ljust(end - start)
        done = end
    return "".join([*pieces, text[done:]])


def _edits(flow: Flow, marked: list[Marked]) -> list[EditedSpan]:
    """The stretches that have a `reg` or a `norm`, in order, without those inside others."""
    markup, forms = flow.markup, dict(flow.regularised)
    for element in markup.select(lambda tag: tag.attributes.keys() & {"norm", "reg"}).tolist():
        if markup[element].name in (*elements.TOKENS, "orig"):
            forms[element] = markup.get(element, "norm", markup.get(element, "reg"))
    whole = {token.element: token.end for token in marked}
    edits: list[EditedSpan] = []
    for element, start, end in flow.spans(flow.visible(np.fromiter(forms, np.int64))):
        if not edits or start >= edits[-1].end:
            edits.append(EditedSpan(start, max(end, whole.get(element, end)), forms[element]))
    return edits


def _edited(text: str, start: int, end: int, edits: list[EditedSpan]) -> str:
    pieces: list[str] = []
    for edit in edits:
        pieces += text[start : edit.start], edit.form
        start = edit.end
    return _spelling("".join([*pieces, text[start:end]]))


def _spelling(content: str) -> str:
    """A word without its line-end hyphens and soft hyphens, and with single spaces."""
    if content.isalpha():
        return content
    word = _SPACE.sub(" ", undivided(content.strip()))
    return word.replace("\u00ad", "") or word


def _gaps(spaces: list[str]) -> list[str]:
    """Spaces as they are written in plain text: a paragraph on a line, a verse on a line."""

    def written(space: str) -> str:
        if elements.PARAGRAPH in space:
            return "\n\n"
        if elements.ROW in space or elements.LINE in space:
            return "\n"
        return space if space in "\u00a0\u202f" else " "

    gaps = list(map({space: written(space) for space in set(spaces)}.__getitem__, spaces))
    gaps[-1], gaps[0] = "\n", ""
    return gaps
