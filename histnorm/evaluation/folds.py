"""Cross-validation: dividing a corpus that has no test split."""

import logging
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from histnorm.support.errors import HistnormError
from histnorm.text.pairs import Pairs, Split

log = logging.getLogger(__name__)


def cross_validation(documents: Sequence[Pairs], folds: int) -> list[Split]:
    """Each fold held out in turn. A fold is whole documents, or a stretch of the only one.

    A correction sheet is no text, so it is trained on in every fold and never scored.
    """
    texts = [document for document in documents if document]
    sheets = sum((document for document in documents if not document), Pairs())
    parts = _stretches(texts[0], folds) if len(texts) == 1 else _groups(texts, folds)
    return [Split(sum(parts[:at] + parts[at + 1 :], sheets), part) for at, part in enumerate(parts)]


def _groups(texts: Sequence[Pairs], folds: int) -> list[Pairs]:
    """Folds of about one size: each document, the longest first, joins the smallest."""
    if len(texts) < folds:
        log.warning("there are only %d documents, so each is a fold", len(texts))
    groups = [Pairs()] * min(folds, len(texts))
    for text in sorted(texts, key=len, reverse=True):
        groups[min(range(len(groups)), key=lambda at: len(groups[at]))] += text
    return groups


def _stretches(text: Pairs, folds: int) -> list[Pairs]:
    """Equal stretches, each continued to the end of its sentence if that is near."""
    if len(text) < folds:
        raise HistnormError(f"--folds {folds} needs at least as many pairs, not {len(text)}")
    edges, reach = [0], len(text) // folds // 2
    for fold in range(1, folds):
        edge = len(text) * fold // folds
        near = text.breaks[bisect_left(text.breaks, edge) :][:1]
        edges.append(near[0] if near and near[0] - edge <= reach else edge)
    return [text[start:end] for start, end in pairwise([*edges, len(text)])]
