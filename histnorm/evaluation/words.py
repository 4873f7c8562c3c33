"""How well words were normalised."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import Levenshtein
import numpy as np

from histnorm.support import checks
from histnorm.support.arrays import Flags
from histnorm.support.errors import HistnormError
from histnorm.text.pairs import Pairs


@dataclass(frozen=True)
class WordScores:
    """Percentages, but for the counts. A score over no tokens is None."""

    tokens: int
    accuracy: float | None
    character_error_rate: float | None
    """Edit distance to the gold forms, over their length."""
    precision: float | None
    """Of the words that were changed, those that are right."""
    recall: float | None
    """Of the words that needed a change, those that are right."""
    unseen_tokens: int | None = None
    seen_accuracy: float | None = None
    unseen_accuracy: float | None = None


def evaluate(
    gold: Iterable[tuple[str, str]], predicted: Sequence[str], seen: Collection[str] | None = None
) -> WordScores:
    """Score one predicted form for each gold pair. `seen` are the originals trained on."""
    rows = checks.pairs("gold", gold, "(original, modern) pairs")
    predicted = checks.strings("predicted", predicted)
    seen = checks.optional(checks.strings)("seen", seen)
    if len(rows) != len(predicted):
        raise HistnormError(f"{len(rows)} gold pairs, but {len(predicted)} predicted forms")
    pairs, known = Pairs([old for old, _ in rows], [new for _, new in rows]), set(seen or ())
    is_seen = np.fromiter(map(known.__contains__, pairs.originals), bool, len(pairs))
    return word_scores(pairs, predicted, None if seen is None else is_seen)


def word_scores(gold: Pairs, predicted: Sequence[str], is_seen: Flags | None) -> WordScores:
    originals, wanted = gold.originals, gold.moderns
    right = equal(wanted, predicted)
    errors, length = sum(map(Levenshtein.distance, wanted, predicted)), sum(map(len, wanted))
    return WordScores(
        tokens=len(gold),
        accuracy=percent(right),
        character_error_rate=100 * errors / length if length else None,
        precision=percent(right[~equal(originals, predicted)]),
        recall=percent(right[~equal(originals, wanted)]),
        unseen_tokens=None if is_seen is None else int((~is_seen).sum()),
        seen_accuracy=None if is_seen is None else percent(right[is_seen]),
        unseen_accuracy=None if is_seen is None else percent(right[~is_seen]),
    )


def equal(these: Sequence[str], those: Sequence[str]) -> Flags:
    return np.fromiter(map(str.__eq__, these, those), bool, len(these))


def percent(hits: Flags) -> float | None:
    return 100 * float(hits.mean()) if len(hits) else None
