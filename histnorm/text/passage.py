"""Running text: cut into segments, read as a batch, and written back with only words changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from operator import ne

import Levenshtein
import numpy as np
import regex

from histnorm.support.arrays import Ints, code_points, lengths_of, offsets_of
from histnorm.text.batch import Batch
from histnorm.text.tokeniser import DIVISION, HYPHENS, Tokeniser

# Characters in a segment. Longer ones repeat less work for each distinct word, but use more memory.
SEGMENT_SIZE = 1 << 18
# Characters. A longer stretch without a space is still written back whole, but as several tokens.
LONGEST_TOKEN = 1 << 22

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\r[ \t]*\r")
_LINE_END = re.compile(r"[\n\r\f]")
Place = re.Pattern[str] | regex.Pattern[str]
_CUTS: Sequence[Place] = (
    regex.compile(rf"(?=[\n\r])(?<=[^{HYPHENS}\s][ \t]*\r?)(?:{_BLANK_LINE.pattern})"),
    re.compile(r"[.!?]\r?\n"),
    re.compile(r"[.!?] "),
    re.compile(r"[\w,;]\s(?=\S)"),
    re.compile(r"\s"),
    re.compile(r"[;!?。，]|,(?=\D)"),
)


def cut(chunks: Iterable[str], places: Sequence[Place] = _CUTS, bulk: int = 1) -> Iterator[str]:
    """Regroup text into segments of one to two `SEGMENT_SIZE`s, whatever its chunks were.

    Where a format has much besides the words, they are `bulk` times as long.
    A segment ends after the first of the `places` that it has. With none, it grows to the next,
    but running text is cut in any case after `LONGEST_TOKEN` characters.
    """
    text, start, held, size = "", 0, list[str](), bulk * SEGMENT_SIZE
    for chunk in chunks:
        text, start = text[start:] + chunk, 0
        while len(text) - start > 2 * size:
            low, high = start + size, start + 2 * size
            found = next(filter(None, (place.search(text, low, high) for place in places)), None)
            end = found.end() if found else low
            held.append(text[start:end])
            start = end
            if found or (places is _CUTS and len(held) * size > LONGEST_TOKEN):
                yield "".join(held)
                held.clear()
    if rest := "".join([*held, text[start:]]):
        yield rest


class Passage:
    """A stretch of running text that begins at `offset` in its document."""

    def __init__(self, text: str, tokeniser: Tokeniser, offset: int = 0) -> None:
        self._offset = offset
        self._pieces = tokeniser.split(text)
        gaps, words = self._pieces[::2], self._pieces[1::2]
        self.divided: list[int] = []
        """The tokens that have a line break inside."""
        if DIVISION.search(text):
            self.divided = list(compress(count(), map(_LINE_END.search, words)))
            for index in self.divided:
                words[index] = undivided(words[index])
        blank = set(filter(_BLANK_LINE.search, set(gaps)))
        breaks = list(compress(count(), map(blank.__contains__, gaps))) if blank else []
        self.batch = Batch(words, breaks, gaps)

    def normalised(self) -> str:
        """The text with the batch's forms in place of its words."""
        norms = self.batch.norms
        for index in self.divided:
            norms[index] = "".join(self._divided_form(index, norms[index]))
        return weave(self._pieces[::2], norms)

    def replacements(self) -> Iterator[tuple[int, int, str]]:
        """The stretches that `normalised` changes, in order, each with its new text."""
        norms, edges, divided = self.batch.norms, boundaries(self._pieces), set(self.divided)
        for index in compress(count(), map(ne, self.batch.words, norms)):
            gap, token = self._pieces[2 * index : 2 * index + 2]
            start, form = edges.item(2 * index + 1), norms[index]
            if gap and _takes_along(gap, form):
                yield start - len(gap), start, ""
            parts = zip(_divide(token), self._divided_form(index, form)) if index in divided else ()
            for old, new in parts or [(token, form)]:
                if old != new:
                    yield start, start + len(old), new
                start += len(old)

    def _divided_form(self, index: int, form: str) -> list[str]:
        """A divided token's form as parts and divisions in turn."""
        parts = _divide(self._pieces[2 * index + 1])
        shares = distribute(form, parts[::2])
        if form != self.batch.words[index]:  # the line's hyphen stands for a new one
            shares = [new if "-" in old else new.strip("-") for old, new in zip(parts[::2], shares)]
        parts[::2] = shares
        return parts

    def edges(self) -> tuple[Ints, Ints]:
        """Where the tokens start and where they end in the document, in characters."""
        edges = self._offset + boundaries(self._pieces)
        return edges[1:-1:2], edges[2::2]

    def addresses(self) -> list[str]:
        """In running text, a token's address is the offset of its first character."""
        return list(map(str, self.edges()[0].tolist()))

    def spans(self) -> list[tuple[tuple[int, int], ...]]:
        """Where each token stands in the document, in characters."""
        edges = (self._offset + boundaries(self._pieces)).tolist()
        spans: list[tuple[tuple[int, int], ...]] = list(zip(zip(edges[1::2], edges[2::2])))
        for index in self.divided:
            parts = _divide(self._pieces[2 * index + 1])
            inside = list(accumulate(map(len, parts), initial=edges[2 * index + 1]))
            spans[index] = tuple(zip(inside[::2], inside[1::2]))
        return spans


def passages(text: str, tokeniser: Tokeniser) -> Iterator[Passage]:
    offset = 0
    for segment in cut([text]):
        yield Passage(segment, tokeniser, offset)
        offset += len(segment)


def weave(gaps: list[str], forms: list[str]) -> str:
    """Put forms between gaps."""
    pieces = [""] * (len(gaps) + len(forms))
    pieces[::2], pieces[1::2] = gaps, forms
    if not all(forms):
        for index, form in enumerate(forms):
            if _takes_along(gaps[index], form):
                pieces[2 * index] = ""
    return "".join(pieces)


def boundaries(pieces: list[str]) -> Ints:
    """Where pieces start once they are joined, and then where the last one ends."""
    return offsets_of(lengths_of(pieces))


def line_numbers(text: str, positions: Ints, first: int = 1) -> list[int]:
    """The lines that these characters of a text are on."""
    newlines = np.flatnonzero(code_points(text) == ord("\n"))
    return list((first + np.searchsorted(newlines, positions)).tolist())


def undivided(token: str) -> str:
    """The word that a token is, without the hyphens and line breaks that divide it."""
    return "".join(_divide(token)[::2])


def distribute(form: str, parts: Sequence[str]) -> list[str]:
    """Divide a modern form where its original was divided into `parts`."""
    if form == (word := "".join(parts)):
        return list(parts)
    blocks = Levenshtein.opcodes(word, form)

    def moved(position: int) -> int:
        for _, old_start, old_end, new_start, new_end in blocks:
            if old_start <= position < old_end:
                return min(new_start + position - old_start, new_end)
        return len(form)

    positions = map(moved, accumulate(map(len, parts[:-1])))
    inner = (max(1, min(position, len(form) - 1)) for position in positions)  # no lone hyphen
    return [form[start:end] for start, end in pairwise([0, *inner, len(form)])]


def _takes_along(gap: str, form: str) -> bool:
    """A joined token's empty form takes the space before it along, but never a line end."""
    return not form and not _LINE_END.search(gap)


def _divide(token: str) -> list[str]:
    """A token's parts and divisions in turn.

    A hyphen after a digit or before a capital belongs to the word: `1800-talet`, `Nord-Amerika`.
    """
    parts, start, capitals = [], 0, token.isupper()
    for division in DIVISION.finditer(token):
        end, after = division.span()
        if token[end] not in "¬\u00ad":
            end += token[end - 1].isdigit() or (token[after : after + 1].isupper() and not capitals)
        parts += [token[start:end], token[end:after]]
        start = after
    return [*parts, token[start:]]
