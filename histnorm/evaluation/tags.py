"""How well words were tagged."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import regex
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from histnorm.evaluation.words import equal, percent
from histnorm.support.arrays import Flags
from histnorm.support.errors import HistnormError

# Finite, infinite and imperative forms. SUC has a tag of its own for participles and STTS three;
# UPOS cannot tell them from other verbs.
_VERB = regex.compile(r"(?:VB|V[VAM](?:FIN|INF|IMP|IZU)|VERB|AUX)(?!\p{L})")


@dataclass(frozen=True)
class Retrieval:
    """How well a class of tokens was found, in percent. `tokens` counts those of the gold text."""

    tokens: int
    precision: float
    recall: float
    f_score: float


@dataclass(frozen=True)
class TagScores:
    """Percentages, but for the counts. A score over no tokens is None."""

    tokens: int
    accuracy: float | None
    unknown_tokens: int | None
    known_accuracy: float | None
    unknown_accuracy: float | None
    verbs: Retrieval | None
    """Verb identification, if the gold tags have verbs of SUC, STTS or UPOS."""
    tags: dict[str, Retrieval]
    confusion: dict[str, dict[str, int]]
    """How often each gold tag became each predicted tag."""

    def commonest_errors(self) -> list[tuple[str, str, int]]:
        """Gold tag, predicted tag and count."""
        cells = ((want, *cell) for want, row in self.confusion.items() for cell in row.items())
        return sorted((cell for cell in cells if cell[0] != cell[1]), key=lambda cell: -cell[2])


def evaluate_tags(
    gold: Iterable[tuple[str, str]], predicted: Sequence[str], known: Collection[str] | None = None
) -> TagScores:
    """Score one predicted tag for each gold (word, tag). `known` are the words trained on."""
    rows = list(gold)
    if len(rows) != len(predicted) or not rows:
        raise HistnormError(f"{len(rows)} gold tags, and {len(predicted)} predicted ones")
    wanted = [tag for _, tag in rows]
    right = equal(wanted, predicted)
    vocabulary = set(known or ())
    seen = np.fromiter((word in vocabulary for word, _ in rows), bool, len(rows))
    tagset, ids = np.unique([*wanted, *predicted], return_inverse=True)
    names, (want, got) = tagset.tolist(), ids.reshape(2, -1)
    labels = np.arange(len(names) + 1)  # scikit-learn warns of a table with one label
    is_verb: Flags = np.array([bool(_VERB.match(name)) for name in names])
    verbs = _retrieval(is_verb[want], is_verb[got], [True])[0]
    return TagScores(
        tokens=len(rows),
        accuracy=percent(right),
        unknown_tokens=None if known is None else int((~seen).sum()),
        known_accuracy=percent(right[seen]),
        unknown_accuracy=None if known is None else percent(right[~seen]),
        verbs=verbs if verbs.tokens else None,
        tags=dict(zip(names, _retrieval(want, got, labels))),
        confusion={
            name: {names[at]: int(row[at]) for at in np.flatnonzero(row)}
            for name, row in zip(names, confusion_matrix(want, got, labels=labels))
            if row.any()
        },
    )


def _retrieval(wanted: object, got: object, labels: object) -> list[Retrieval]:
    *shares, counts = precision_recall_fscore_support(wanted, got, labels=labels, zero_division=0)
    percentages = (100 * np.array(shares)).T.tolist()
    return [Retrieval(int(count), *scores) for count, scores in zip(counts, percentages)]
