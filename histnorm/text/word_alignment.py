"""Finding the word pairs in text that is aligned by sentence."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise

import Levenshtein

from histnorm.support.errors import HistnormError
from histnorm.text.folding import fold, fold_token
from histnorm.text.pairs import Pairs
from histnorm.text.tokeniser import Tokeniser

log = logging.getLogger(__name__)

# Word-aligned corpora have a few rows with spaces on both sides; sentences nearly all have.
_SENTENCE_SHARE = 0.25
# Tokens on one side of a pair. More than this is a rewording, not a respelling.
_WIDEST = 3
# Below this likeness, two sentences are not the same text, and teach nothing.
_LEAST_LIKENESS = 0.5


def by_word(
    rows: Iterable[tuple[str, str]], place: Callable[[int], str] = "pair {}".format
) -> Pairs:
    """Pairs of words, from pairs of either words or sentences. `place` names a row, from 1."""
    pairs = Pairs.of(rows)
    if sum(" " in old and " " in new for old, new in pairs) <= _SENTENCE_SHARE * len(pairs):
        return pairs
    tokeniser, words = Tokeniser(), Pairs(files=pairs.files, corrections=pairs.corrections)
    unlike = []
    for row, (old_sentence, new_sentence) in enumerate(pairs, 1):
        aligned = list(_align(tokeniser.split(old_sentence), tokeniser.split(new_sentence)))
        if not aligned:
            unlike.append(row)
        for old, new in aligned:
            words.originals.append(old)
            words.moderns.append(new)
        words.breaks.append(len(words))
    if unlike:
        problem = f"{place(unlike[0])}: the sides differ here and in {len(unlike) - 1} more rows"
        if 2 * len(unlike) > len(pairs):
            raise HistnormError(f"{problem}; have the columns slipped?")
        log.warning("%s; they are skipped", problem)
    words.breaks = sorted(set(words.breaks) - {0, len(words)})
    return words


def _align(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Align the characters of two split sentences, and cut where their spaces meet."""
    (old_text, old_ends), (new_text, new_ends) = _spaced(old), _spaced(new)
    if Levenshtein.ratio(old_text, new_text) < _LEAST_LIKENESS:
        return
    cuts = [(0, 0)]
    for kind, start, end, new_start, _ in Levenshtein.opcodes(old_text, new_text):
        if kind == "equal":
            shift = new_start - start
            spaces = (at for at in range(start, end) if old_text[at] == " ")
            cuts += [(old_ends[at], new_ends[at + shift]) for at in spaces]
    for (old_start, new_start), (old_end, new_end) in pairwise(cuts):
        olds, news = old[2 * old_start + 1 : 2 * old_end], new[2 * new_start + 1 : 2 * new_end]
        yield from _pair_up(olds, news)


def _pair_up(olds: list[str], news: list[str]) -> Iterator[tuple[str, str]]:
    """Pair up tokens with gaps between them, leaving out what only one side has."""
    if len(olds) == len(news):
        yield from zip(olds[::2], news[::2])
        return
    spans = [
        ("".join(olds[a : b + 1]), "".join(news[c : d + 1]))
        for a, b in _spans(olds)
        for c, d in _spans(news)
        if a == b or c == d
    ]
    if spans:
        yield max(spans, key=_shared_letters)


def _spans(pieces: list[str]) -> list[tuple[int, int]]:
    """The runs of tokens that may make one side of a pair."""
    ends = range(0, len(pieces), 2) if len(pieces) < 4 * _WIDEST else ()
    return [(first, last) for first in ends for last in ends if 0 <= last - first < 2 * _WIDEST]


def _shared_letters(pair: tuple[str, str]) -> tuple[float, int]:
    old, new = (fold(side).replace(" ", "") for side in pair)
    return len(old) + len(new) - 3 * Levenshtein.distance(old, new), -len(old + new)


def _spaced(pieces: list[str]) -> tuple[str, dict[int, int]]:
    """The folded tokens, each with a space after it, and how many tokens end at each space."""
    tokens = [fold_token(token) + " " for token in pieces[1::2]]
    ends = accumulate(map(len, tokens))
    return "".join(tokens), {end - 1: count for count, end in enumerate(ends, 1)}
