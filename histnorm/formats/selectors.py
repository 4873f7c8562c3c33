"""Choosing elements by name and attribute: `stage`, `note[type=gloss]`, `[resp]`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from histnorm.support.errors import HistnormError

# XPath's way of writing it, `note[@type='gloss']`, means the same as that of CSS.
_SELECTOR = re.compile(r"""(?:([\w.-]+)|\*)?(?:\[@?([\w:.-]+)(?:=(["']?)([^\]"']+)\3)?\])?""")


class Selector(NamedTuple):
    """A part that is None matches anything. A value may be one word of the attribute's."""

    name: str | None
    attribute: str | None = None
    value: str | None = None

    def matches(self, name: str, attributes: dict[str, str]) -> bool:
        if self.name not in (None, name):
            return False
        if self.attribute not in attributes:
            return self.attribute is None
        found = attributes[self.attribute]
        return self.value in (None, found, *found.split())


def selectors(lists: Iterable[str]) -> tuple[Selector, ...]:
    """The selectors in some texts, each of which may have several with commas between them."""
    found = []
    for text in filter(None, (text.strip() for each in lists for text in each.split(","))):
        if not (parts := _SELECTOR.fullmatch(text)):
            raise HistnormError(
                f"cannot skip {text!r}; write NAME, NAME[ATTRIBUTE=VALUE] or [ATTRIBUTE=VALUE]"
            )
        found.append(Selector(*parts.group(1, 2, 4)))
    return tuple(found)
