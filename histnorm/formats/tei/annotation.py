"""Adding forms and annotations to a TEI document. Only a decision ever replaces anything."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise, repeat
from operator import ne

import numpy as np

from histnorm.formats.base import Destination, Options, placed
from histnorm.formats.markup import addition, attribute_span, escape
from histnorm.formats.tei import elements
from histnorm.formats.tei.provenance import EDITOR, OURS, app_info, mark_of
from histnorm.formats.tei.schemas import Schema
from histnorm.formats.tei.words import Words
from histnorm.support.arrays import Ints
from histnorm.text.batch import Batch

Span = tuple[int, int]

ANNOTATIONS = {
    "tag": Destination("pos"),
    "lemma": Destination("lemma"),
    "features": Destination("msd"),
}
"""The attribute of `w` and `pc` that each annotation goes to."""


def attribute_names() -> dict[str, str]:
    """The attribute of the form, and that of each annotation."""
    return {"norm": "norm"} | {key: destination.name for key, destination in ANNOTATIONS.items()}


class AnnotatedDocument:
    def __init__(self, words: Words, batch: Batch, schema: Schema, options: Options) -> None:
        choice, self._has_decisions = options.choice, options.has_decisions
        self._words, self._flow, self._markup = words, words.flow, words.flow.markup
        self._schema, self._choice = schema, choice or not schema.has_words
        self._below_words = self._markup.inside(self._markup.named(*elements.BELOW_WORDS))
        """The pieces beside which no `w` can stand."""
        for parent in self._markup.named(*elements.ALTERNATIVES).tolist():
            self._below_words[self._markup.closers[self._markup.children(parent)]] = True
        self._annotations = placed(batch, ANNOTATIONS)
        norms, is_annotated = batch.norms, bool(self._annotations)
        with_form = np.fromiter(map(ne, batch.words, norms), bool, len(batch))
        with_form |= is_annotated and batch.readings is not None and not self._choice
        with_form[list(words.edited)] = False
        with_form[list(batch.decided)] = True
        self._decided, self._replaced = batch.decided, list[Span]()
        self._wanted = (with_form | is_annotated) & ~words.left_alone
        self._columns = np.full((5, len(batch)), "", object)
        """Each token's word, the form to write or None, its annotations as attributes, the
        marks that tell them for ours, and the mark of the form."""
        self._columns[4] = OURS
        self._columns[4, list(batch.decided)] = EDITOR
        self._columns[0] = batch.words
        self._columns[1] = norms
        self._columns[1, ~with_form] = None
        for name, values in self._annotations.items():
            self._columns[2] += np.array(list(map(cache(_attribute), repeat(name), values)), object)
            self._columns[3, np.fromiter(map(bool, values), bool)] += f" {mark_of(name)}"

    def text(self, has_more: bool) -> str:
        """The document. If it `has_more` excerpts, those may need the header's entry."""
        new = self._wanted.copy()
        new[list(self._words.elements)] = False
        indices = np.flatnonzero(new)
        starts, ends = self._words.starts[indices], self._words.ends[indices]
        first = self._flow.pieces_at(starts)
        plain = (first == self._flow.pieces_at(ends - 1)) & ~self._below_words[first]
        opening, closing = self._flow.in_file(starts[plain], ends[plain])
        wrappers = list(map(cache(self._wrapper), *self._columns[:, indices[plain]].tolist()))
        # Where two tokens meet, the end tag of the first has to come before all else.
        others = [*self._attributes(), *chain(*map(self._around_markup, indices[~plain].tolist()))]
        if self._schema.has_app_info and (wrappers or others or has_more):
            others += app_info(
                self._markup,
                dict.fromkeys(["norm", "pos", *self._annotations]),
                self._has_decisions,
            )
        return _inserted(
            self._markup.text,
            np.concatenate([closing, np.array([at for at, _ in others], np.int64), opening]),
            [end for _, end in wrappers]
            + [text for _, text in others]
            + [start for start, _ in wrappers],
            dict(self._replaced),
        )

    def _attributes(self) -> Iterator[tuple[int, str]]:
        """The attributes that the document's own `w` and `pc` lack, each with its position."""
        for index, element in self._words.elements.items():
            if self._wanted[index]:
                tag, start = self._markup.pieces[element], self._markup.offsets[element]
                values = {"norm": self._columns[1, index]}
                values |= {name: column[index] for name, column in self._annotations.items()}
                own = self._markup[element].attributes
                added = [key for key in values if values[key] is not None and key not in own]
                is_decided = index in self._decided
                marks = [mark_of(key) for key in added if not (is_decided and key == "norm")]
                marks += [EDITOR] * (is_decided and EDITOR not in own.get("resp", "").split())
                if is_decided and (old := attribute_span(tag, "norm")):
                    self._replaced.append((start + old[0], start + old[1]))
                    yield from [
                        (start + old[0], ""),
                        (start + old[1], _attribute("norm", values["norm"])),
                    ]
                if added:
                    yield start + len(tag) - 1, "".join(_attribute(n, values[n]) for n in added)
                if marks:
                    at, text = addition(tag, "resp", " ".join(marks))
                    yield start + at, text

    def _wrapper(
        self,
        word: str,
        form: str | None,
        annotations: str,
        marks: str,
        by: str,
        part: str | None = None,
    ) -> tuple[str, str]:
        """What goes before and after a token, or one `part` of it."""
        p = self._markup[self._markup.root].prefix
        before = after = ""
        if self._choice and form is not None:
            before = f"<{p}choice><{p}orig>"
            mark = _attribute(self._schema.mark, by)
            after = f"</{p}orig><{p}reg{mark}>{escape(form)}</{p}reg></{p}choice>"
        if before and not annotations and (part is None or not self._schema.has_words):
            return before, after
        name = p + ("w" if any(map(str.isalnum, word + (form or ""))) or len(word) > 1 else "pc")
        attributes = _attribute("part", part) + _attribute("norm", None if before else form)
        return (
            f'<{name}{attributes}{annotations} resp="{OURS if before else by}{marks}">{before}',
            f"{after}</{name}>",
        )

    def _around_markup(self, index: int) -> Iterator[tuple[int, str]]:
        """Wrap a word that has tags inside: whole if it can be, and otherwise part by part."""
        word, form, annotations, marks, by = self._columns[:, index]
        start, end = self._words.starts[index], self._words.ends[index]
        if whole := self._enclosure(start, end):
            yield from zip(whole, self._wrapper(word, form, annotations, marks, by))
            return
        parts = self._parts(start, end)
        yield from zip(
            parts[0], self._wrapper(word, form, annotations, marks, by, "I" if parts[1:] else None)
        )
        rest = "" if self._choice and form is not None else None
        for number, span in enumerate(parts[1:], 2):
            yield from zip(span, self._wrapper(word, rest, "", "", by, "MF"[number == len(parts)]))

    def _parts(self, start: int, end: int) -> list[Span]:
        flow, parts = self._flow, list[Span]()
        for piece in flow.pieces_between(start, end):
            low = max(start, flow.start(piece))
            high = min(end, flow.start(piece) + len(flow.shown[piece].rstrip()))
            low = high - len(flow.text[low:high].lstrip())
            opening, closing = self._enclosure(low, high) or flow.in_file(low, high)
            if parts and parts[-1][1] == opening:
                opening = parts.pop()[0]
            parts.append((int(opening), int(closing)))
        return parts

    def _enclosure(self, start: int, end: int) -> Span | None:
        """Where a `w` can stand around a stretch, taking in the tags at its edges if need be."""
        flow, markup = self._flow, self._markup
        depths, shown = markup.depths, flow.shown
        first, last = flow.pieces_at(start), flow.pieces_at(end - 1)
        floor = depths[first : last + 1].min()
        floor -= self._below_words[first + depths[first : last + 1].argmin()]
        opening, closing = flow.in_file(start, end)
        if depths[first] > floor:
            if start > flow.start(first):
                return None
            while depths[first - 1] > floor and not shown[first - 1]:
                first -= 1
            if depths[first - 1] > floor:
                return None
            opening = markup.offsets[first]
        if depths[last] > floor:
            if end < flow.start(last) + len(shown[last]):
                return None
            while depths[last] > floor and not shown[last + 1]:
                last += 1
            if depths[last] > floor:
                return None
            closing = markup.offsets[last + 1]
        inside = slice(first, last + 1)
        steps = markup.steps[inside]
        children = first + np.flatnonzero((steps >= 0) & (depths[inside] - steps == floor))
        if {markup[child].name for child in children} <= {"", *elements.WITHIN_WORDS}:
            return int(opening), int(closing)
        return None


def _attribute(name: str, value: str | None) -> str:
    return "" if value is None else f' {name}="{escape(value)}"'


def _inserted(text: str, positions: Ints, additions: list[str], removed: dict[int, int]) -> str:
    """The stretches that are `removed` have an addition at their start, and one at their end."""
    order = np.argsort(positions, kind="stable")
    cuts = [0, *positions[order].tolist(), len(text)]
    pieces = [""] * (2 * len(additions) + 1)
    pieces[::2] = [
        "" if removed.get(start) == end else text[start:end] for start, end in pairwise(cuts)
    ]
    pieces[1::2] = map(additions.__getitem__, order.tolist())
    return "".join(pieces)
