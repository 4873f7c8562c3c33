"""The running text of a TEI document, with the way back to its markup."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from histnorm.formats.base import Options
from histnorm.formats.languages import in_other_languages
from histnorm.formats.markup import UNKNOWN, Markup, XMLTag, addresses
from histnorm.formats.tei import elements
from histnorm.formats.tei.apparatus import is_editorial_note, note_markers
from histnorm.support.arrays import Flags, Ints, code_points
from histnorm.text.passage import boundaries
from histnorm.text.tokeniser import HYPHENS

LACUNA = "…"

_SPACES = " \t\r\n"
_AFTER_DIVISION = re.compile(rf"[{HYPHENS}](?:(?<=\u00ad)|(?=[ \t]*+[\r\n]))[{_SPACES}]++")
_WORD_OR_CHARACTER = re.compile(r"[\w\u0300-\u036f]*|.", re.DOTALL)
_LEFT_OUT = ("irrelevant", "sampling", "editorial")


class Flow:
    """The text that a reader sees. `shown` has the part that each piece of the markup contributes,
    and `text` is those parts joined in reading `order`."""

    def __init__(
        self, markup: Markup, options: Options, totals: Mapping[str, int] | None = None
    ) -> None:
        """For an excerpt, `totals` is the amount of text in each language in its document."""
        self.markup = markup
        self.shown = markup.per_piece(_symbol)
        self.shown[::2] = markup.pieces[::2]
        self._markers = note_markers(markup)
        self._separate_words()
        self.hidden = self._hide(options)
        self.regularised = self._choose()
        """For each alternative that is read, the text of the `reg` beside it."""
        self.shown[self.hidden] = ""
        in_speech = markup.inside(markup.named("sp"))
        self.shown[in_speech & (self.shown == elements.PARAGRAPH)] = elements.ROW
        self.order = self._reading_order()
        self._ranks = np.argsort(self.order, kind="stable")
        self._trimmed = np.zeros(len(self.order), np.int64)
        self._join_words()
        shown = self.shown[self.order].tolist()
        self._edges = boundaries(shown)
        self.text = _AFTER_DIVISION.sub(_one_line_break, "".join(shown))
        self._kept = self._keep(options)
        self._kept |= in_other_languages(markup, self._sizes(), options.lang, totals)

    def visible(self, found: Ints) -> Ints:
        return found[~self.hidden[found]]

    def start(self, pieces: Any) -> Any:
        """Where pieces begin in the text."""
        return self._edges[self._ranks[pieces]]

    def spans(self, found: Ints) -> Iterator[tuple[int, int, int]]:
        """The elements in the order of the text, each with its start and its end there."""
        found = found[np.argsort(self._ranks[found], kind="stable")]
        ends = self.start(self.markup.closers[found])
        return zip(found.tolist(), self.start(found).tolist(), ends.tolist())

    def pieces_at(self, positions: Any) -> Any:
        """The pieces that show these characters of the text."""
        return self.order[np.searchsorted(self._edges, positions, "right") - 1]

    def pieces_between(self, start: int, end: int) -> list[int]:
        """The pieces that show more than space in a stretch of the text."""
        first, last = np.searchsorted(self._edges, [start, end - 1], "right") - 1
        return [
            piece for piece in self.order[first : last + 1].tolist() if self.shown[piece].strip()
        ]

    def in_file(self, starts: Any, ends: Any) -> tuple[Any, Any]:
        """Where stretches of the text start and end in the file. An entity counts whole."""
        offsets, first, last = self.markup.offsets, self.pieces_at(starts), self.pieces_at(ends - 1)
        into_first = self._trimmed[first] + starts - self.start(first)
        into_last = self._trimmed[last] + ends - self.start(last)
        return (
            offsets[first] + np.where(first % 2, 0, into_first),
            np.where(last % 2, offsets[last + 1], offsets[last] + into_last),
        )

    def addresses(self, starts: Ints, shift: int) -> list[str]:
        """The addresses of the tokens that start here. An entity or CDATA may hold several."""
        pieces = self.pieces_at(starts)
        into = self._trimmed[pieces] + starts - self.start(pieces)
        offsets, held = self.markup.positions(pieces, into)
        return addresses(shift + offsets, held)

    def left_alone(self, starts: Ints, ends: Ints) -> Flags:
        """Which stretches have a part that is to be kept, or touch a lacuna."""
        kept = np.repeat(self._kept[self.order], np.diff(self._edges))
        markup = self.shown[1::2]
        for at in self.start(2 * np.flatnonzero((markup == LACUNA) | (markup == UNKNOWN)) + 1):
            kept[max(at - 1, 0) : at + 2] = True
        positions = np.flatnonzero(kept)
        touched: Flags = np.searchsorted(positions, starts) < np.searchsorted(positions, ends)
        return touched

    def in_names(self, starts: Ints) -> Flags:
        """Which of these characters belong to a name. A note inside a name is no part of it."""
        markup = self.markup
        names, asides = markup.named(*elements.NAMES), markup.named(*elements.ASIDES)
        inside = markup.inside(names)
        inside &= ~markup.inside(asides[inside[asides]])
        in_names: Flags = inside[self.pieces_at(starts)]
        return in_names

    def _separate_words(self) -> None:
        """End the word at a note marker, and where two elements touch that hold whole words."""
        markup = self.markup
        is_whole = markup.per_piece(lambda tag: tag.name not in elements.WORD_PARTS, bool)
        steps = markup.steps * (is_whole & (self.shown == ""))
        touching = np.flatnonzero((steps[:-2] < 0) & (self.shown[1:-1] == "") & (steps[2:] > 0))
        for pieces in touching, self._markers, markup.closers[self._markers]:
            self.shown[pieces] = "\n"

    def _hide(self, options: Options) -> Flags:
        def is_hidden(tag: XMLTag) -> bool:
            is_left_out = tag.name in elements.SYMBOLS and options.skips(tag.name, tag.attributes)
            return tag.name in elements.HIDDEN or is_left_out or _is_hyphen(tag)

        hidden = self.markup.inside(self.markup.select(is_hidden))
        hidden[: self.markup.root] = hidden[self.markup.closers[self.markup.root] :] = True
        return hidden

    def _choose(self) -> dict[int, str]:
        """Hide all alternatives but one in each `choice`, `app` and `subst`, innermost first."""
        markup, regularised = self.markup, {}
        for parent in self.visible(markup.named(*elements.ALTERNATIVES))[::-1].tolist():
            if not (children := markup.children(parent)):
                continue
            chosen = min(children, key=lambda child: _rank(markup[child].name))
            for reg in (child for child in children if markup[child].name == "reg"):
                content = slice(reg, markup.closers[reg])
                if reg != chosen and chosen not in regularised:
                    regularised[chosen] = "".join(self.shown[content][~self.hidden[content]])
            if markup[parent].name == "subst":  # it may have several `add`s, and all are read
                self.hidden[[parent + 1, *(markup.closers[children] + 1)]] = True
            else:
                self.hidden[parent + 1 : chosen] = True
                self.hidden[markup.closers[chosen] + 1 : markup.closers[parent]] = True
        return regularised

    def _keep(self, options: Options) -> Flags:
        markup, root = self.markup, self.markup[self.markup.root]
        namespace = root.attributes.get("xmlns")

        def is_kept(tag: XMLTag) -> bool:
            own = tag.prefix == root.prefix and tag.attributes.get("xmlns", namespace) == namespace
            is_text = own and tag.name not in elements.KEPT and not is_editorial_note(tag)
            return not is_text or options.skips(tag.name, tag.attributes)

        kept = markup.select(is_kept)
        flags = markup.inside(kept[~np.isin(kept, list(self.regularised))])
        flags |= markup.inside(self._markers)
        flags |= markup.inside(markup.named("abbr")) & ~markup.inside(markup.named("expan"))
        flags |= markup.per_piece(lambda tag: not _WORD_OR_CHARACTER.fullmatch(tag.text), bool)
        return flags

    def _sizes(self) -> Ints:
        """How many characters other than spaces each piece shows."""
        printing = np.flatnonzero(~np.strings.isspace(code_points(self.text).view("U1")))
        return np.diff(np.searchsorted(printing, self._edges))[self._ranks]

    def _reading_order(self) -> Ints:
        markup, keys = self.markup, np.arange(len(self.shown))
        asides = self.visible(markup.named(*elements.ASIDES))
        aside = markup.inside(asides)
        aside[asides] = aside[markup.closers[asides]] = True
        if aside.any():
            ends = np.flatnonzero(~aside & (self.shown == elements.PARAGRAPH))
            keys[aside] = np.append(ends, len(keys))[np.searchsorted(ends, keys[aside])]
        return np.argsort(keys, kind="stable")

    def _join_words(self) -> None:
        """Close up words at `break="no"`, and let a word go on after a hyphen at a page's end."""
        done = 0
        for rank in np.sort(self._ranks[self.visible(self.markup.select(_joins))]).tolist():
            if rank >= done:
                before, done = (
                    self._nearest_text(rank, -1, -1),
                    self._nearest_text(rank, 1, len(self.order) - 1),
                )
                self._close_up(before, done)
        found = self.visible(self.markup.named(*elements.LAYOUT))
        done, divides = 0, False
        for rank in np.unique(self._ranks[[found, self.markup.closers[found]]]).tolist():
            if (nearest := self._nearest_text(rank - 1, -1, done)) != done:
                before = self.shown[self.order[nearest]]
                divides = before.rstrip(_SPACES).endswith(tuple(HYPHENS))
            if divides:
                self.shown[self.order[rank]] = "\n"
            done = rank

    def _nearest_text(self, rank: int, step: int, limit: int) -> int:
        """The rank of the nearest piece in the direction `step` that shows more than spaces."""
        while rank != limit and not self.shown[self.order[rank]].strip(_SPACES):
            rank += step
        return rank

    def _close_up(self, before: int, after: int) -> None:
        self.shown[self.order[before + 1 : after]] = ""
        left, right = self.order[before], self.order[after]
        rest = self.shown[right].lstrip(_SPACES)
        self._trimmed[right] += len(self.shown[right]) - len(rest)
        self.shown[right] = rest
        first = self.shown[left].rstrip(_SPACES)
        if not (first.endswith("-") and rest[:1].isupper() and not first[-2:].isupper()):
            first = first.rstrip(HYPHENS)
        self.shown[left] = first


def _symbol(tag: XMLTag) -> str:
    if tag.step >= 0 and tag.name == "gap":
        return "" if tag.attributes.get("reason") in _LEFT_OUT else LACUNA
    if tag.step == 0 and tag.name == "g" and not _is_hyphen(tag):
        return UNKNOWN
    if tag.attributes.get("break") == "yes":
        return "\n"
    return elements.SYMBOLS.get(tag.name, tag.text)


def _is_hyphen(tag: XMLTag) -> bool:
    return tag.name == "g" and tag.attributes.get("ref", "").endswith(("EOLhyphen", "EOLunhyphen"))


def _joins(tag: XMLTag) -> bool:
    return tag.attributes.get("break") == "no" or _is_hyphen(tag)


def _rank(name: str) -> int:
    """The alternative of the lowest rank is read, so a `reg` only if there is no other."""
    preferred = elements.PREFERRED
    return preferred.index(name) if name in preferred else len(preferred) + (name == "reg")


def _one_line_break(division: re.Match[str]) -> str:
    """The hyphen and its spaces as a tokeniser expects them, at the same length."""
    return f"{division[0][0]}\n".ljust(len(division[0]))
