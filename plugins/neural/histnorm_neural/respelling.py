"""Artificial historical spellings of modern text."""

from collections import Counter, defaultdict
from itertools import pairwise
from math import ceil, exp, sqrt
from random import Random

from histnorm.toolkit import END, START, Pairs, align, copy_case, fold, key_of, load_profile
from histnorm_neural.chunks import ChunkSide

# The share of chunks that stay modern, so that the tagger can still read those.
_MODERN_SHARE = 0.15
# How often a word that the pairs have gets one of its attested spellings, not an invented one.
_ATTESTED_SHARE = 0.7
# The most that a chunk has of edits that the pairs do not show. More suits other periods.
_MOST_NOISE = 0.35
# The shares of chunks that have no capitals, and that have them at random.
_UNCASED_SHARE, _MISCASED_SHARE = 0.1, 0.3
_MOST_MISCASED = 0.25
# A context with count n is used with probability n / (n + this); otherwise a shorter one is.
_CONTEXT_PRIOR = 3
# A floor on the generic profile's costs. Its low costs for rare letters would make them frequent.
_LEAST_COST = 3.0
_SLIP_SHARE = 0.25


class Respeller:
    """Imitates the pairs, and adds the habits that most old orthographies share."""

    def __init__(self, pairs: Pairs) -> None:
        counts = Counter(zip(map(fold, pairs.moderns), map(fold, pairs.originals)))
        self._attested: dict[str, list[str]] = defaultdict(list)
        for (modern, old), count in counts.items():
            self._attested[modern] += [old] * ceil(sqrt(count))
        self._written = _letters_in_context([pair for pair in counts if "".join(pair).isalpha()])
        self._habits: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for edit in load_profile(None, "generic").edits:
            if edit.new or edit.old.isascii():  # not a Cyrillic or combining sign from nothing
                self._habits[edit.new].append((edit.old, exp(-max(edit.cost, _LEAST_COST))))

    def age(self, words: ChunkSide, rng: Random) -> ChunkSide:
        """A modern chunk as some scribe might have written it."""
        if rng.random() < _MODERN_SHARE:
            return words
        share = min(1, 0.2 + 1.2 * rng.random())
        aged = [self._imitate(word, rng) if rng.random() < share else word for word in words]
        return self.vary(aged, rng)

    def vary(self, words: ChunkSide, rng: Random) -> ChunkSide:
        """A chunk with some changes of spelling and of case that no pair has shown."""
        noise, casing = _MOST_NOISE * rng.random(), rng.random()
        words = [self._disturb(word, rng) if rng.random() < noise else word for word in words]
        if casing < _UNCASED_SHARE:
            return [word.lower() for word in words]
        if casing < _UNCASED_SHARE + _MISCASED_SHARE:
            share = _MOST_MISCASED * rng.random()
            return [_recase(word) if rng.random() < share else word for word in words]
        return words

    def _imitate(self, word: str, rng: Random) -> str:
        key = fold(word)
        if key in self._attested and rng.random() < _ATTESTED_SHARE:
            return copy_case(word, rng.choice(self._attested[key]))
        if not key.isalpha():
            return word
        marked = START + key + END
        old = "".join(self._write(marked[at : at + 3], rng) for at in range(len(key)))
        return copy_case(word, old or key)

    def _write(self, trigram: str, rng: Random) -> str:
        """An old spelling of the middle letter, from a context as wide as the pairs bear out."""
        for context in trigram, rng.choice(_halves(trigram)), trigram[1]:
            seen = self._written.get(context, ())
            if (drawn := rng.randrange(len(seen) + _CONTEXT_PRIOR)) < len(seen):
                return seen[drawn]
        return trigram[1]

    def _disturb(self, word: str, rng: Random) -> str:
        key = key_of(word)
        if not key.isalpha() or len(key) < 2:
            return word
        if len(key) > 3 and rng.random() < _SLIP_SHARE:
            at = rng.randrange(len(key))
            slip = rng.choice(["", key[at] * 2, rng.choice(key), key[at] + rng.choice(key)])
            return copy_case(word, key[:at] + slip + key[at + 1 :])
        options = [
            (key[:start] + old + key[end:], weight)
            for start in range(len(key))
            for end in range(start, min(start + 2, len(key)) + 1)
            for old, weight in self._habits.get(key[start:end], ())
        ]
        forms, weights = zip(*options)
        return copy_case(word, rng.choices(forms, weights)[0] or key)


def _letters_in_context(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    """What each modern letter was written as: between two letters, next to one, and anywhere."""
    written: dict[str, list[str]] = defaultdict(list)
    if not pairs:
        return written
    alignment = align([modern for modern, _ in pairs], [old for _, old in pairs])
    moderns, olds = "".join(alignment.old.strings()), "".join(alignment.new.strings())
    for at, (start, end) in enumerate(pairwise(alignment.cuts().tolist())):
        if moderns[at] not in (START, END):
            trigram = moderns[at - 1 : at + 2]
            for context in trigram, *_halves(trigram), moderns[at]:
                written[context].append(olds[start:end])
    return written


def _halves(trigram: str) -> tuple[str, str]:
    return trigram[:2] + "_", "_" + trigram[1:]


def _recase(word: str) -> str:
    return word.capitalize() if word.islower() else word.lower()
