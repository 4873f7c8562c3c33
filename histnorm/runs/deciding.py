"""An editor's decisions in a run: reading them, and giving each segment its own."""

import logging
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path

from histnorm.formats.base import Segment
from histnorm.formats.decisions import Decision, read_decisions
from histnorm.review.anchors import Anchors
from histnorm.review.rulings import Rulings, report_lost
from histnorm.runs.inputs import Input
from histnorm.runs.job import Job
from histnorm.support.files import PathLike

log = logging.getLogger(__name__)


def rulings_for(path: PathLike | None, inputs: Sequence[Input]) -> Rulings:
    """It warns of decisions that are for none of the inputs, and for no other file either."""
    if not path:
        return Rulings()
    rulings = Rulings(read_decisions(path), Path(path).resolve().parent)
    singles = Counter(each.file for each in rulings.decisions if not each.everywhere)
    is_foreign = singles.keys().isdisjoint(rulings.name_of(each.path) for each in inputs)
    for name, count in singles.items():
        if not (rulings.folder / name).is_file():
            log.warning("%s: %d not applied, since there is no file %s", path, count, name)
        elif is_foreign and len(singles) == 1:
            log.warning("%s: %d not applied, since they are for %s", path, count, name)
    return rulings


def with_decisions(job: Job, path: str, segments: Iterable[Segment]) -> Iterable[Segment]:
    """A word is looked for in its whole document, which is therefore read once beforehand."""
    if not (singles := job.rulings.singles_in(path) if job.rulings.decisions else []):
        return segments
    return _placed(job, singles, list(segments))


def _placed(job: Job, singles: Sequence[Decision], segments: list[Segment]) -> list[Segment]:
    words, fixed = [], []
    for segment, batch in map(job.read, segments):
        words.append(batch.words)
        fixed.append(segment.fixed(batch))
    anchors, firsts = Anchors(list(chain(*words))), [0, *accumulate(map(len, words))]
    for decision in singles:
        token = anchors.find(decision)
        at = bisect_right(firsts, token or 0) - 1
        own = () if token is None else range(token, token + 1 + bool(decision.joined))
        if (
            own
            and own[-1] < firsts[at + 1]
            and all(each - firsts[at] not in fixed[at] for each in own)
        ):
            segments[at].decisions.append((own[0] - firsts[at], decision))
        else:
            report_lost([decision])
    return segments
