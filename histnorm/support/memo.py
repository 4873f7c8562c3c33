"""A bounded cache for work that is done once per distinct word, many words at a time."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count, islice, repeat
from operator import is_
from typing import Generic, TypeVar, cast

Value = TypeVar("Value")

# Entries kept. More saves repeated searches in a large run, at about 300 bytes each.
CAPACITY = 400_000


class Memo(Generic[Value]):
    def __init__(self, compute: Callable[[list[str]], Iterable[Value]]) -> None:
        self._compute = compute
        self._values: dict[str, Value] = {}

    def __call__(self, words: Sequence[str]) -> list[Value]:
        values = self._values
        if len(values) > CAPACITY:  # the words met first are mostly the frequent ones
            values = self._values = dict(islice(values.items(), CAPACITY // 2))
        found = list(map(values.get, words))
        if gaps := list(compress(count(), map(is_, found, repeat(None)))):
            missing = list(dict.fromkeys(words[gap] for gap in gaps))
            values.update(zip(missing, self._compute(missing), strict=True))
            for gap in gaps:
                found[gap] = values[words[gap]]
        return cast(list[Value], found)
