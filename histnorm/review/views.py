"""What the page is told of a session."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from histnorm.formats import html
from histnorm.review.queue import Queue
from histnorm.review.rulings import describe
from histnorm.review.session import Session
from histnorm.support.arrays import Ints
from histnorm.text.batch import Batch
from histnorm.text.passage import weave

# The words of the queue that are listed, and the tokens on each side in a concordance.
_LISTED, _CONTEXT = 100, 8


def text_of(session: Session, volume: int) -> Iterator[str]:
    """The body of the page."""
    shown = None
    for first, batch, places, document in session.collection.volumes[volume]:
        if document is not shown:
            yield html.heading((shown := document).name)
        yield html.section(session.current(batch, range(first, first + len(batch))), places, True)


def state_of(session: Session, queue: Queue, volume: int, since: int) -> dict[str, Any]:
    """What has changed in a volume since a version, and how the work stands."""
    stretches, tokens = session.collection.volumes[volume], session.changed_since(since)
    first, end = stretches[0].first, stretches[-1].first + len(stretches[-1].batch)
    tokens, marks = tokens[(tokens >= first) & (tokens < end)], defaultdict(list)
    for token, mark in zip(tokens.tolist(), html.marks(_current(session, tokens), True)):
        marks[mark].append(token)
    gaps = session.collection.batch.gaps or []
    entries, progress = queue.remaining(session.decided, _LISTED)
    return {
        "version": session.version,
        "marks": marks,
        "gaps": {at: gaps[at] for at in tokens[session.was_joined[tokens]].tolist()},
        "queue": [entry._asdict() for entry in entries],
        "progress": progress._asdict(),
        "decisions": len(session.own),
        "lost": list(map(describe, session.lost)),
    }


def concordance(session: Session, tokens: Sequence[int], size: int = 1) -> list[dict[str, Any]]:
    """A line for each token, or for it and the next, in the original spelling."""
    collection, lines = session.collection, []
    words, gaps = collection.batch.words, collection.batch.gaps or []
    shown = session.with_partners(np.array(tokens, int))
    forms = dict(zip(shown.tolist(), _current(session, shown).norms))
    for token in tokens:
        document, end = collection.stretch_of(token).document, token + size
        start, stop = (
            max(document.first, token - _CONTEXT),
            min(document.first + len(document.words), end + _CONTEXT),
        )
        spans = (start, token), (token, end), (end, stop)
        before, word, after = (weave(gaps[a : b + 1], words[a:b]) for a, b in spans)
        name = document.name if len(collection.documents) > 1 else ""
        place = ", ".join(filter(None, [name, collection.place_of(token)]))
        line = {"before": before, "word": word.strip(), "after": after, "now": forms[token]}
        lines.append(line | {"token": token, "place": place})
    return lines


def _current(session: Session, tokens: Ints) -> Batch:
    whole, numbers = session.collection.batch, tokens.tolist()
    readings = whole.candidates
    part = Batch([whole.words[at] for at in numbers], readings=[readings[at] for at in numbers])
    annotations = {name: [each[at] for at in numbers] for name, each in whole.annotations.items()}
    return session.current(replace(part, annotations=annotations), numbers)
