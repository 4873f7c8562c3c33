"""What PAGE and ALTO have in common: blocks of lines of strings, read as running text."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from operator import ne
from typing import NamedTuple

import numpy as np

from histnorm.formats.base import Segment
from histnorm.formats.markup import Markup, addresses, tighten
from histnorm.support.arrays import Ints
from histnorm.text.batch import Batch
from histnorm.text.passage import Passage, boundaries, weave
from histnorm.text.tokeniser import HYPHENS, Tokeniser

LABEL = "normalised"

_BETWEEN_UNITS = "\t"


class TextUnit(NamedTuple):
    """The smallest element that has a text: a word, a line or a region."""

    text: str
    element: int
    id: str = ""
    takes_form: bool = True
    """False for a hyphen that the markup only implies. Its element is the line."""


class Block(NamedTuple):
    page: str
    kind: str
    lines: list[list[TextUnit]]


@dataclass
class OCRSegment(Segment):
    text: str

    @abstractmethod
    def blocks(self, markup: Markup) -> Iterator[Block]:
        """The text in reading order, without catchwords."""

    @abstractmethod
    def add(self, markup: Markup, forms: dict[int, str]) -> list[str]:
        """The pieces of the markup, with forms added to the elements that have none yet."""

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._markup = Markup(self.text, self.file)
        self._units: list[TextUnit] = []
        self._lines: list[tuple[str, int]] = []
        pieces = self._gather()
        self._flow, bounds = "".join(pieces), boundaries(pieces)
        self._unit_starts, self._unit_ends = bounds[1::2], bounds[2::2]
        passage = Passage(self._flow, tokeniser)
        self._starts, self._ends = passage.edges()
        return _laid_out(passage)

    def patch(self, batch: Batch) -> str:
        norms, first, last = batch.norms, self._unit_of(self._starts), self._unit_of(self._ends - 1)
        changed = np.fromiter(map(ne, batch.words, norms), bool, len(batch)) | (first != last)
        forms = {}
        for number in {at for i in np.flatnonzero(changed) for at in range(first[i], last[i] + 1)}:
            if (unit := self._units[number]).takes_form:
                forms[unit.element] = self._form(number, norms)
        return "".join(self.add(self._markup, forms))

    def places(self) -> Mapping[str, Sequence[object]]:
        numbers = self._unit_of(self._starts).tolist()
        return {
            "page": [self._lines[number][0] or None for number in numbers],
            "line": [self._lines[number][1] for number in numbers],
            "id": [self._units[number].id or None for number in numbers],
        }

    def addresses(self) -> list[str]:
        numbers = self._unit_of(self._starts)
        elements = np.array([unit.element for unit in self._units], np.int64)[numbers]
        return addresses(self._markup.offsets[elements], self._starts - self._unit_starts[numbers])

    def _gather(self) -> list[str]:
        """Each unit's text with the space before it."""
        pieces, previous, number = list[str](), None, 0
        for block in filter(_has_text, map(_tidied, self.blocks(self._markup))):
            space = _between(previous, block) if previous else ""
            number = number if previous and previous.page == block.page else 0
            for line in block.lines:
                number += 1
                for unit in line:
                    if unit is line[-1] and len(line) > 1 and unit.text in HYPHENS:
                        space = ""
                    pieces += space, unit.text
                    self._units.append(unit)
                    self._lines.append((block.page, number))
                    space = _BETWEEN_UNITS
                space = "\n"
            previous = block
        return pieces

    def _unit_of(self, positions: Ints) -> Ints:
        return np.searchsorted(self._unit_starts, positions, "right") - 1

    def _form(self, number: int, norms: list[str]) -> str:
        """A unit in modern spelling. A word that spans several units belongs to the first."""
        done, end = self._unit_starts[number], self._unit_ends[number]
        gaps, forms = [], []
        for index in range(self._ends.searchsorted(done, "right"), self._starts.searchsorted(end)):
            if self._starts[index] >= done:
                gaps.append(self._flow[done : self._starts[index]])
                forms.append(norms[index])
            done = self._ends[index]
        return weave([*gaps, ""], forms).strip()


def _tidied(block: Block) -> Block:
    """The block with single spaces, and without empty units and lines."""

    def tidied(unit: TextUnit) -> TextUnit:
        if unit.text.isalpha():
            return unit
        lines = (" ".join(line.split()) for line in unit.text.splitlines())
        return unit._replace(text="\n".join(filter(None, lines)))

    lines = ([unit for unit in map(tidied, line) if unit.text] for line in block.lines)
    return block._replace(lines=list(filter(None, lines)))


def _has_text(block: Block) -> bool:
    return bool(block.lines)


def _between(previous: Block, block: Block) -> str:
    """The space between two blocks. After a drop capital or a hyphen, a word continues."""
    last, continues = previous.lines[-1][-1].text, block.lines[0][0].text[0].islower()
    is_initial = sum(map(len, previous.lines)) == len(last) == 1 and last.isupper()
    if previous.kind == "drop-capital" or (is_initial and continues):
        return ""
    return "\n" if continues and last[-1] in HYPHENS and previous.kind == block.kind else "\n\n"


def _laid_out(passage: Passage) -> Batch:
    """The batch with the lines of the page. A divided word stands whole on its first line."""
    words, spaces = passage.batch.words, passage.batch.gaps or []
    gaps = [" " if space == _BETWEEN_UNITS else space for space in spaces]
    gaps[-1] = "\n" * bool(words)
    batch = Batch(words, passage.batch.breaks, gaps)
    tighten(batch, spaces, _BETWEEN_UNITS)
    for index in passage.divided:
        following = next(at for at in count(index + 1) if gaps[at])
        gaps[following] = gaps[following].strip(" ") or "\n"
    # A hyphen at the end of a block leaves the first half of a word, which must stay as it is.
    for end in [*batch.breaks, len(words)]:
        if end > 1 and words[end - 1] in HYPHENS and not spaces[end - 1]:
            batch.given[end - 2] = words[end - 2]
    return batch
