"""What the names in a table's header mean."""

import re
from collections.abc import Sequence
from enum import Enum


class Column(Enum):
    """A kind of column, with the words that name it.

    A name with words of two kinds, such as `modern form`, is of the kind that is listed first.
    """

    COUNT = (
        "count counts frequency freq antal frekvens anzahl häufigkeit frequenz fréquence aantal "
        "frequentie frecuencia frequência frequenza частота"
    )
    CONFIDENCE = "confidence"
    TAG = "tag tags pos upos xpos postag tagg ordklass wortart étiquette woordsoort etiqueta"
    CORRECTION = "correction corrections"
    SUGGESTION = "suggestion"
    NORM = (
        "normalised normalized normalisation normalization norm normal modern modernised "
        "modernized reg regularised regularized target tgt gold new "
        "normaliserad moderniserad ny nytt nya nutida normaliseret normalisert "
        "normalisiert modernisiert neu neue normalisé modernisé moderne nouveau nouvelle "
        "genormaliseerd nieuw nieuwe normalizado moderno moderna nuevo nueva novo nuovo "
        "nowy nowa współczesna új nýtt sodobna новое новая современное"
    )
    WORD = (
        "original orig historical historic hist diplomatic dipl source src old raw word words "
        "wordform token form spelling text sentence "
        "historisk gammal gammalt gamla äldre ursprunglig ord stavning gammel "
        "historisch alt alte wort wortform schreibung schreibweise "
        "historique ancien ancienne mot forme graphie oud oude origineel woord "
        "histórico antiguo antigua antigo antiga antico originale palabra palavra parola forma "
        "stary stara dawna régi eredeti gamalt orð beseda старое старая слово"
    )

    @property
    def canonical(self) -> str:
        """The name that histnorm itself gives such a column."""
        return self.value.split()[0]

    @classmethod
    def named(cls, name: str) -> "Column | None":
        """The kind of column that a name such as `Modern form` stands for."""
        words = re.findall(r"[^\W_]+", name.casefold())
        kinds = [{word for word in words if word in kind.value.split()} for kind in cls]
        if words and set(words) == set().union(*kinds):
            return next(kind for kind, found in zip(cls, kinds) if found)
        return None


# A column with one of these names is as likely to hold the word's context or its origin.
_VAGUE_NAMES = frozenset({"sentence", "text", "source", "src"})
_OTHER_SPELLINGS = {"normalized": "normalised"}


def best_columns(names: Sequence[str], kind: Column, preferred: str | None = None) -> list[int]:
    """The columns of a kind whose lower-case names fit it best. More than one is an ambiguity.

    The `preferred` name comes first, then the kind's canonical name, and a vague name last.
    """
    ranks = {
        at: (
            name == preferred,
            _OTHER_SPELLINGS.get(name, name) == kind.canonical,
            name not in _VAGUE_NAMES,
        )
        for at, name in enumerate(names)
        if Column.named(name) is kind
    }
    best = [at for at, rank in ranks.items() if rank == max(ranks.values())]
    return best[:1] if [names[at] for at in best] == ["upos", "xpos"] else best


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names a column of words and one of another kind. `word⇥NN` does not."""
    kinds = set(map(Column.named, cells)) - {None}
    return len(kinds) > 1 and bool(kinds & {Column.WORD, Column.NORM})


def is_sheet_header(cells: Sequence[str]) -> bool:
    """Whether a row heads a correction sheet, rather than pairs with a column of remarks."""
    kinds = set(map(Column.named, cells))
    is_corrected = Column.CORRECTION in kinds and Column.NORM not in kinds
    return Column.WORD in kinds and (Column.SUGGESTION in kinds or is_corrected)
