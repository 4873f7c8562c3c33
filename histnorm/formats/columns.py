"""What the names in a table's header mean."""

import re
from collections.abc import Sequence
from enum import Enum


class Column(Enum):
    """A kind of column, with the words that name it. Of two kinds in one name, the first wins."""

    COUNT = "count counts frequency freq antal frekvens anzahl häufigkeit fréquence"
    CONFIDENCE = "confidence"
    TAG = "tag tags pos upos xpos postag tagg ordklass wortart étiquette"
    CORRECTION = "correction corrections"
    SUGGESTION = "suggestion"
    NORM = (
        "normalised normalized normalisation normalization norm normal modern modernised "
        "modernized reg regularised regularized target tgt gold new "
        "normaliserad normalisiert normalisé moderne"
    )
    WORD = (
        "original orig historical historic hist diplomatic dipl source src old raw word words "
        "wordform token form spelling text sentence historisk historisch ord wort mot"
    )

    @classmethod
    def named(cls, name: str) -> "Column | None":
        """The kind of column that a name such as `Modern form` stands for."""
        words = re.findall(r"[^\W_]+", name.casefold())
        kinds = [{word for word in words if word in kind.value.split()} for kind in cls]
        if words and set(words) == set().union(*kinds):
            return next(kind for kind, found in zip(cls, kinds) if found)
        return None


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names a column of words and one of another kind. `word⇥NN` does not."""
    kinds = set(map(Column.named, cells)) - {None}
    return len(kinds) > 1 and bool(kinds & {Column.WORD, Column.NORM})


def is_sheet_header(cells: Sequence[str]) -> bool:
    """Whether a row heads a correction sheet, rather than pairs with a column of remarks."""
    kinds = set(map(Column.named, cells))
    is_corrected = Column.CORRECTION in kinds and Column.NORM not in kinds
    return Column.WORD in kinds and (Column.SUGGESTION in kinds or is_corrected)
