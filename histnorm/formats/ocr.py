"""What PAGE, ALTO and hOCR have in common: blocks of lines of strings, read as running text."""

import re
from abc import abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from operator import ne
from typing import ClassVar, NamedTuple

import Levenshtein
import numpy as np

from histnorm.formats.base import Segment
from histnorm.formats.markup import Markup, addresses, tighten
from histnorm.support.arrays import Ints
from histnorm.text.batch import Batch
from histnorm.text.passage import Passage, boundaries, weave
from histnorm.text.tokeniser import HYPHENS, Tokeniser

LABEL = "normalised"

# A page number and a running title take at most so many lines.
_LINES_OF_TITLE = 2
# The kinds of block that do not run on from one page to the next.
_ON_ONE_PAGE = re.compile("margin|caption", re.IGNORECASE)
_BETWEEN_UNITS = "\t"


class TextUnit(NamedTuple):
    """The smallest element that has a text: a word, a line or a region."""

    text: str
    element: int
    id: str = ""
    takes_form: bool = True
    """False for a hyphen that the markup only implies. Its element is the line."""
    whole: str = ""
    """For the first part of a divided word, the whole word, if the file states it."""
    continues: bool = False
    """Whether the file says that this is a later part of a divided word."""


class Block(NamedTuple):
    page: str
    kind: str
    """Main text, a marginal note and so on. A divided word goes on in a block of its own kind."""
    lines: list[list[TextUnit]]


@dataclass
class OCRSegment(Segment):
    markup_type: ClassVar[type[Markup]] = Markup
    our_entry: ClassVar[re.Pattern[str] | None] = None
    """What an earlier run has added to a start tag. It gives way to the new form."""
    text: str

    @abstractmethod
    def blocks(self, markup: Markup) -> Iterator[Block]:
        """The text in reading order, without catchwords."""

    @abstractmethod
    def add(self, markup: Markup, pieces: list[str], forms: dict[int, str]) -> None:
        """Add the forms to a copy of the markup's pieces, where an element has none yet."""

    def read(self, tokeniser: Tokeniser) -> Batch:
        self._markup = self.markup_type(self.text, self.file)
        self._units: list[TextUnit] = []
        self._lines: list[tuple[str, int]] = []
        self._openings: list[int] = []
        """The units whose word may have begun in the file before: each is the first of a block
        that has at most a running title of its own kind above it."""
        pieces = self._gather()
        self._flow, bounds = "".join(pieces), boundaries(pieces)
        self._unit_starts, self._unit_ends = bounds[1::2], bounds[2::2]
        passage = Passage(self._flow, tokeniser)
        self._starts, self._ends = passage.edges()
        self._follow_stated_divisions(passage.batch, tokeniser)
        batch = _laid_out(passage)
        opens = np.isin(self._starts, self._unit_starts[self._openings])
        batch.protected = opens & ~batch.capitalised
        return batch

    def patch(self, batch: Batch) -> str | bytes:
        norms, first, last = batch.norms, self._unit_of(self._starts), self._unit_of(self._ends - 1)
        changed = np.fromiter(map(ne, batch.words, norms), bool, len(batch)) | (first != last)
        forms = {}
        for number in {at for i in np.flatnonzero(changed) for at in range(first[i], last[i] + 1)}:
            if (unit := self._units[number]).takes_form:
                forms[unit.element] = self._form(number, norms)
        pieces = self._markup.pieces.copy()
        if self.our_entry and batch.readings is not None and LABEL in self.text:
            pieces[1::2] = map(partial(self.our_entry.sub, ""), pieces[1::2])
        self.add(self._markup, pieces, forms)
        return "".join(pieces)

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
        pieces, previous, numbers, above = list[str](), None, Counter[str](), Counter[str]()
        for block in _rejoined(filter(_has_text, map(_tidied, self.blocks(self._markup)))):
            space = _between(previous, block) if previous else ""
            if above[block.kind] <= _LINES_OF_TITLE and not _ON_ONE_PAGE.search(block.kind):
                self._openings.append(len(self._units))
            above[block.kind] += len(block.lines)
            for line in block.lines:
                numbers[block.page] += 1
                for unit in line:
                    if unit is line[-1] and len(line) > 1 and unit.text in HYPHENS:
                        space = ""
                    pieces += space, unit.text
                    self._units.append(unit)
                    self._lines.append((block.page, numbers[block.page]))
                    space = _BETWEEN_UNITS
                space = "\n"
            previous = block
        return pieces

    def _follow_stated_divisions(self, batch: Batch, tokeniser: Tokeniser) -> None:
        """Read a divided word as the file states it, and leave a half that has no other alone."""
        for number, unit in enumerate(self._units):
            if unit.whole:
                end = self._unit_ends[number]
                index = int(self._starts.searchsorted(end)) - 1
                if self._ends[index] > end and (stated := tokeniser.split(unit.whole)[1::2]):
                    distance = partial(Levenshtein.distance, batch.words[index])
                    batch.words[index] = min(stated, key=distance)
            if unit.continues:
                index = int(self._ends.searchsorted(self._unit_starts[number], "right"))
                if self._starts[index] == self._unit_starts[number]:
                    batch.given[index] = batch.words[index]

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


def _rejoined(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with those that stand between the halves of a word moved after it."""
    listed, waiting = list(blocks), defaultdict[str, deque[Block]](deque)
    for block in listed:
        waiting[block.kind].append(block)
    for block in listed:
        if (queue := waiting[block.kind]) and queue[0] is block:
            yield (last := queue.popleft())
            while queue and _runs_on(last, queue[0]):
                yield (last := queue.popleft())


def _runs_on(previous: Block, block: Block) -> bool:
    """Whether the last word of one block is divided, and ends in the other."""
    last, first = previous.lines[-1][-1], block.lines[0][0]
    continues = first.continues or first.text[0].islower()
    return continues and last.text[-1] in HYPHENS and previous.kind == block.kind


def _between(previous: Block, block: Block) -> str:
    """The space between two blocks. After a drop capital or a hyphen, a word continues."""
    last, continues = previous.lines[-1][-1].text, block.lines[0][0].text[0].islower()
    is_initial = sum(map(len, previous.lines)) == len(last) == 1 and last.isupper()
    if previous.kind == "drop-capital" or (is_initial and continues):
        return ""
    return "\n" if _runs_on(previous, block) else "\n\n"


def _laid_out(passage: Passage) -> Batch:
    """The batch with the lines of the page. A divided word stands whole on its first line."""
    words, spaces = passage.batch.words, passage.batch.gaps or []
    gaps = [" " if space == _BETWEEN_UNITS else space for space in spaces]
    gaps[-1] = "\n" * bool(words)
    batch = Batch(words, passage.batch.breaks, gaps, given=passage.batch.given)
    tighten(batch, spaces, _BETWEEN_UNITS)
    for index in passage.divided:
        following = next(at for at in count(index + 1) if gaps[at])
        gaps[following] = gaps[following].strip(" ") or "\n"
    # A hyphen at the end of a block leaves the first half of a word, which must stay as it is.
    for end in [*batch.breaks, len(words)]:
        if end > 1 and words[end - 1] in HYPHENS and not spaces[end - 1]:
            batch.given[end - 2] = words[end - 2]
    return batch
