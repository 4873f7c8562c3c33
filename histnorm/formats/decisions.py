"""An editor's decisions, as JSON Lines. The file is only ever added to, also to undo."""

import json
import logging
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source, explained
from histnorm.support.records import rebuild
from histnorm.text.guards import LONGEST_WORD
from histnorm.text.pairs import Pairs, Precedent

log = logging.getLogger(__name__)

LONGEST_FORM = 4 * LONGEST_WORD

_SIGNATURE = re.compile(r'\s*\{\s*"(?:action|word)"\s*:')
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Decision(NamedTuple):
    """A line of the file. Fields that have their default are left out."""

    action: int
    """Decisions that were made together, and are undone together, share this number."""
    word: str
    form: str
    joined: str = ""
    """The next token, if the form stands for both."""
    everywhere: bool = False
    file: str = ""
    """The source's path from the folder of the decisions."""
    place: str = ""
    """Its page and line at the time, for a reader."""
    before: str = ""
    after: str = ""
    """The tokens on each side, by which the word is found."""
    twin: int = 1
    twins: int = 1
    """It was the `twin`th of so many occurrences that had all of that context."""
    rival: int = 0
    """How many characters of that context any other occurrence had."""

    def check(self) -> None:
        if not (self.word.strip() and is_form(self.form) and 1 <= self.twin <= self.twins):
            raise ValueError

    @property
    def original(self) -> str:
        return f"{self.word} {self.joined}" if self.joined else self.word


def is_form(text: str) -> bool:
    """Whether every output format can hold this as a word's form."""
    return 0 < len(text) <= LONGEST_FORM and text == text.strip() and not _UNWRITABLE.search(text)


def recognises(source: Source) -> bool:
    return bool(_SIGNATURE.match(source.opening()))


class DecisionLog:
    """`standing` has the decisions that have not been undone, in the order of the file."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self.standing: list[Decision] = []
        self._last_action, self._seen = 0, tuple[int, ...]((-1,))
        self._ending = b""
        """What follows the last line end, unless that is a whole decision."""

    def refresh(self) -> bool:
        """Read the file, and return True, if anyone else has written it since."""
        if (status := self._status()) == self._seen:
            return False
        self._read(Source(self.path, utf8_only=True))
        self._seen = status
        return True

    def add(self, decisions: Iterable[Decision]) -> list[Decision]:
        """Record them as one action. They are on the disk when this returns."""
        numbered = [each._replace(action=self._last_action + 1) for each in decisions]
        defaults = Decision._field_defaults
        self._append(
            {name: value for name, value in each._asdict().items() if value != defaults.get(name)}
            for each in numbered
        )
        self.standing += numbered
        return numbered

    def undo(self, action: int) -> list[Decision]:
        """Take back an action, and return its decisions."""
        undone = [each for each in self.standing if each.action == action]
        self._append([{"action": self._last_action + 1, "undoes": action}])
        self.standing = [each for each in self.standing if each.action != action]
        return undone

    def _read(self, source: Source) -> None:
        content = b"".join(source.blocks())
        self._ending = content[content.rfind(b"\n") + 1 :]
        if self._ending.startswith(b'{"action"') and not self._ending.rstrip().endswith(b"}"):
            log.warning("%s: the last line was cut off as it was written, and is void", source.name)
            content = content.removesuffix(self._ending)
        else:
            self._ending = b""
        decisions, undone, last = list[Decision](), set[int](), 0
        for number, line in enumerate(content.splitlines(), 1):
            try:
                fields = json.loads(line.decode("utf-8-sig")) if line.strip() else None
                if fields and "undoes" in fields:
                    undone.add(rebuild(int, fields["undoes"]))
                elif fields is not None:
                    filled = {"action": last + 1} | Decision._field_defaults | fields
                    decisions.append(rebuild(Decision, filled))
                last = max(last, rebuild(int, fields.get("action", last + 1)) if fields else 0)
            except (ValueError, TypeError, LookupError, RecursionError):
                raise HistnormError(
                    f"{source.name}:{number}: not a decision; each line must be JSON in UTF-8, "
                    "with a word and its form"
                ) from None
        self.standing = [each for each in decisions if each.action not in undone]
        self._last_action = last

    def _append(self, records: Iterable[dict[str, Any]]) -> None:
        text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
        with explained(self.path), self.path.open("a+b", buffering=0) as file:
            end = file.seek(-len(self._ending), os.SEEK_END)
            if self._ending:
                file.truncate()
            file.seek(max(end - 1, 0))
            content = b"\n" * (file.read(1) not in b"\n") + text.encode(errors="backslashreplace")
            try:
                while content:
                    content = content[file.write(content) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(end)
                raise
        self._last_action, self._seen, self._ending = self._last_action + 1, self._status(), b""

    def _status(self) -> tuple[int, ...]:
        with explained(self.path):
            status = self.path.stat()
        return status.st_size, status.st_mtime_ns


def read_decisions(path: PathLike) -> list[Decision]:
    (decisions := DecisionLog(path)).refresh()
    return decisions.standing


def training_pairs(decisions: Iterable[Decision]) -> Pairs:
    """A decision for all occurrences is a correction, and one for a single word a precedent.

    The words around them were not decided, so they show only the language and the period.
    """
    pairs, precedents = Pairs(), {}
    for each in decisions:
        before, after = each.before.split(), each.after.split()
        pairs.unlabelled += filter(str.isalpha, [*before, each.word, *after])
        if each.everywhere:
            pairs.corrections[each.original] = each.form
        else:
            occurrence = each.file, each.before, each.word, each.after, each.twin
            neighbours = "".join(before[-1:]), "".join(after[:1])
            precedents[occurrence] = Precedent(each.original, each.form, *neighbours)
    pairs.precedents = list(precedents.values())
    return pairs
