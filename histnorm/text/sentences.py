"""Finding the sentences of running text, whether its punctuation is modern, old or missing."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from histnorm.support.arrays import Flags, Ints
from histnorm.text.batch import Batch
from histnorm.text.sampling import even_sample

# Tokens. A longer stretch is cut at weaker marks; a lower limit would cut real sentences.
LONGEST_SENTENCE = 150

_ENDS = frozenset(".!?…")
_CLOSERS = frozenset(".!?…)]»«”“’\"'")
_WEAKER_ENDS = (_ENDS, frozenset(";:·"), frozenset("/,|"))

# Punkt learns from this many tokens on each side of this many doubtful stops. More is slower.
_WINDOW, _WINDOWS = 10, 200
# Letters in an abbreviation, if the text has it once, and if it has it several times.
_SHORT, _LONG = 2, 6


def split_sentences(batch: Batch) -> list[int]:
    """The first token of each sentence in a batch of running text.

    A small letter after a full stop begins a sentence only in a text where that is the rule.
    """
    words, gaps = batch.words, batch.gaps or []
    starts = {0, *batch.breaks, *np.flatnonzero(batch.among(["¶"])).tolist()}
    marks = np.flatnonzero(batch.where(lambda word: word[-1] in _ENDS)[:-1])
    inside = _inside_sentences(batch, marks)
    capital, lower = set[int](), set[int]()
    for mark in set(marks.tolist()) - inside:
        start = mark + 1
        while start < len(words) and not gaps[start] and words[start] in _CLOSERS:
            start += 1
        if start < len(words) and gaps[start]:
            if not words[start][0].islower():
                capital.add(start)
            elif words[mark] == "." != words[mark - 1] and start == mark + 1:
                lower.add(start)
    starts |= capital | lower if len(lower) >= len(capital) else capital
    return shorten(batch, sorted(starts - {len(words)}))


def shorten(batch: Batch, starts: list[int]) -> list[int]:
    """Add to the starts of sentences until none is longer than `LONGEST_SENTENCE`.

    A long one is cut at all its full stops, and what is still too long at the best place left.
    """
    long = np.diff([*starts, len(batch)]) > LONGEST_SENTENCE
    if not long.any():
        return starts
    stops, *weaker = (_after(batch.among(marks)) for marks in _WEAKER_ENDS)
    within = long[np.searchsorted(starts, stops, "right") - 1]
    starts = np.union1d(starts, stops[within]).tolist()
    line_starts = [index for index, gap in enumerate(batch.gaps or ()) if "\n" in gap]
    places = [*(cuts.tolist() for cuts in weaker), line_starts]
    return [cut for ends in pairwise([*starts, len(batch)]) for cut in _cuts(*ends, places)]


def _after(marks: Flags) -> Ints:
    """The tokens that follow a run of marks."""
    return np.flatnonzero(marks[:-1] & ~marks[1:]) + 1


def _cuts(start: int, end: int, places: Sequence[list[int]]) -> Iterator[int]:
    yield start
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        latest = (cuts[index - 1] for cuts in places if (index := bisect_left(cuts, limit)))
        start = max(start, next(filter(start.__lt__, latest), limit))
        yield start


def _inside_sentences(batch: Batch, marks: Ints) -> set[int]:
    """The full stops that end an abbreviation, an initial or an ordinal, but no sentence."""
    words, ids = batch.words, batch.type_ids
    dotted = {mark for mark in marks.tolist() if words[mark][0] not in _ENDS}
    stops = marks[batch.among(["."])[marks] & (marks > 0)]
    before = ids[stops - 1]
    stopped = np.bincount(before)[before]
    mostly_stopped = 2 * stopped > np.bincount(ids)[before]
    doubtful = [
        stop
        for stop, times, mostly in zip(stops.tolist(), stopped.tolist(), mostly_stopped.tolist())
        if (word := words[stop - 1]).isdigit()
        or (len(word) == 1 and word.isupper())
        or (mostly and word[0].isalpha() and _letters(word) <= (_LONG if times > 1 else _SHORT))
    ]
    return dotted | _ask_punkt(batch, doubtful) if doubtful else dotted


def _letters(word: str) -> int:
    """The length of `ex` in `t.ex`."""
    return len(word.rpartition(".")[2])


def _ask_punkt(batch: Batch, stops: list[int]) -> set[int]:
    """Train Punkt on the text around these stops, and return those that it finds no break at."""
    from nltk.tokenize.punkt import PunktSentenceTokenizer, PunktTrainer

    words, taught = batch.words, even_sample(stops, _WINDOWS)
    near = sorted({at for stop in taught for at in range(stop - _WINDOW, stop + _WINDOW)})
    text = " ".join(words[at] for at in near if 0 <= at < len(words)).replace(" .", ".")
    also_small = sorted({words[stop + 1].lower() for stop in stops}.intersection(batch.types))
    punkt = PunktSentenceTokenizer(PunktTrainer(" ".join([text, *also_small])).get_params())

    def ends_sentence(word: str, following: str) -> bool:
        is_ordinal = word.isdigit() and len(word) <= _SHORT  # `3. Maj` is judged like `A. Berg`
        return bool(punkt.text_contains_sentbreak(f"{'A' if is_ordinal else word}. {following}"))

    return {stop for stop in stops if not ends_sentence(words[stop - 1], words[stop + 1])}
