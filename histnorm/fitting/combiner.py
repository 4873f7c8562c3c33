"""The network that combines a trained model with the default.

Its examples come from models of all sizes, each tried on more of its own book and on other books.
"""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from histnorm.fitting.corpora import books_by_language, lenient_key, pairs_in
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.combination.combiner import WEIGHTS
from histnorm.normalisers.combination.rivals import Rivals
from histnorm.normalisers.ensemble import EnsembleNormaliser
from histnorm.normalisers.levenshtein import LevenshteinNormaliser
from histnorm.normalisers.levenshtein.profiles import GENERIC
from histnorm.normalisers.variety import AS_TRAINED, Variety
from histnorm.strings.reranker import Examples, Reranker, Schedule
from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token
from histnorm.text.pairs import Pairs

_SCHEDULE = Schedule(units=64, epochs=16, most_steps=200_000, l2_strength=100.0)
# The most pairs that are used of a book, and of each book when several are trained on together.
_MOST_PAIRS, _MOST_TOGETHER = 100_000, 45_000
# A model is tried on texts of this length, and on passages from them: how long, and how many.
_TEXT, _PASSAGES = 6000, {1000: 1, 150: 3, 15: 12}
# The sizes of small training sets and of sheets, from which some are drawn for each book.
_FEW_PAIRS, _SHEET_ROWS = (100, 500, 2000, 8000), (30, 150, 150, 300)
# The share of those that are built on the generic profile, as in a language that has no other.
_GENERIC_SHARE = 0.25
# The blocks of a book between which text is held out, and the folds of a language's books.
_BLOCKS, _FOLDS = 20, 3
# A passage gives at most this many lists, times the square root of their weight.
_LISTS = 25


class Trial(NamedTuple):
    """What a model is trained on, and the texts that it is then tried on."""

    lang: str
    period: str | None
    pairs: Pairs
    texts: Sequence[Pairs]


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    trials = [
        trial
        for lang, paths in books_by_language(folder).items()
        for trial in trials_of(lang, [pairs_in(path)[:_MOST_PAIRS] for path in paths])
    ]
    with ProcessPoolExecutor(2) as workers:
        examples = [each for observed in workers.map(observe, trials) for each in observed]
    yield WEIGHTS, Reranker.train(Examples.join(examples), 0, _SCHEDULE).to_json()


def trials_of(lang: str, books: list[Pairs]) -> Iterator[Trial]:
    rng = random.Random(lang)

    def period() -> str | None:
        return GENERIC if rng.random() < _GENERIC_SHARE else None

    for book in books:
        others = [_stretch(each, _TEXT, rng) for each in books if each is not book]
        others = rng.sample(others, len(others))
        rest, *held_out = _with_text_held_out(book)
        yield Trial(lang, None, rest, [*held_out, *others[:4]])
        for size in rng.sample(_FEW_PAIRS, 2):
            size = min(size, len(book) // 2)
            own = _stretch(book, size + _TEXT, rng)
            yield Trial(lang, period(), own[:size], [own[size:], *others[-2:]])
        text, pinned = _stretch(book, 2 * _TEXT, rng), period()
        sheet = _sheet(LevenshteinNormaliser(lang, period=pinned), text, rng.choice(_SHEET_ROWS))
        yield Trial(lang, pinned, sheet, [text, *others[:1]])
    shuffled = rng.sample(books, len(books))
    for fold in range(_FOLDS if len(books) >= _FOLDS else 0):
        together = (b[:_MOST_TOGETHER] for at, b in enumerate(shuffled) if at % _FOLDS != fold)
        texts = [_stretch(book, 2 * _TEXT, rng) for book in shuffled[fold::_FOLDS]]
        yield Trial(lang, None, sum(together, Pairs()), texts * 2)


def _stretch(book: Pairs, length: int, rng: random.Random) -> Pairs:
    start = rng.randrange(max(1, len(book) - length))
    return book[start : start + length]


def _with_text_held_out(book: Pairs) -> tuple[Pairs, Pairs, Pairs]:
    """A book less some short stretches from all over it, those stretches, and its end."""
    length = min(_TEXT, len(book) // 6)
    edges = np.linspace(0, len(book) - length, _BLOCKS + 1).astype(int).tolist()
    cuts = [(start, end - length // _BLOCKS, end) for start, end in pairwise(edges)]
    rest = sum((book[start:cut] for start, cut, _ in cuts), Pairs())
    return rest, sum((book[cut:end] for _, cut, end in cuts), Pairs()), book[edges[-1] :]


def _sheet(default: Normaliser, text: Pairs, rows: int) -> Pairs:
    """The words that the default doubts most, each with its commonest gold form."""
    default.annotate(batch := Batch(text.originals, text.breaks), default.variety_of(batch))
    doubts: dict[str, float] = defaultdict(float)
    for word, confidence in zip(batch.words, batch.confidences):
        doubts[word] += 1 - confidence
    commonest = {old: new for (old, new), _ in reversed(Counter(text).most_common())}
    words = sorted(doubts, key=doubts.__getitem__, reverse=True)[:rows]
    return Pairs(corrections={word: commonest[word] for word in words}, unlabelled=text.originals)


def observe(trial: Trial) -> list[Examples]:
    """The lists from each text's passages that are like the training text."""
    logging.getLogger("histnorm").setLevel(logging.ERROR)
    parts = []
    for backend in EnsembleNormaliser, LevenshteinNormaliser:
        model, rng = backend(trial.lang, period=trial.period).fit(trial.pairs), random.Random(0)
        backoff, settled = model.backoff, set(map(fold_token, model.from_pairs.corrections))
        assert backoff and backoff.default
        model.from_pairs = replace(model.from_pairs, joins={}, corrections={})
        model.period = AS_TRAINED  # so that it gives the readings that the combiner is handed
        for text in trial.texts:
            short = (_stretch(text, n, rng) for n, count in _PASSAGES.items() for _ in range(count))
            for passage in text, *short:
                batch = Batch(passage.originals, passage.breaks)
                alike = backoff.passages(batch).get(variety := Variety(trial.lang))
                if alike is not None and batch.default_readings:
                    model.annotate(batch := batch.take(alike), variety)
                    rivals, _ = backoff.combiner.observe(
                        batch, batch.default_readings or [], batch.candidates
                    )
                    golds = [passage.moderns[at] for at in alike.tolist()]
                    parts += _examples(rivals, batch, golds, settled)
    return parts


def _examples(rivals: Rivals, batch: Batch, golds: list[str], settled: set[str]) -> list[Examples]:
    """Frequent words count for more, but not in proportion. A correction is forced anyway."""
    gold, edges = (
        np.zeros(len(rivals.forms)),
        rivals.owners.searchsorted(range(len(rivals.firsts) + 1)),
    )
    tokens = zip(rivals.tokens.tolist(), rivals.lists.tolist())
    counts = Counter(
        (n, golds[at]) for at, n in tokens if fold_token(batch.words[at]) not in settled
    )
    for (number, form), count in counts.items():
        *rows, other = range(edges[number], edges[number + 1])
        right = [row for row in rows if lenient_key(rivals.forms[row]) == lenient_key(form)]
        gold[max(right, key=lambda row: rivals.forms[row] == fold_token(form), default=other)] += (
            count
        )
    if not counts:
        return []
    gold *= (np.bincount(rivals.owners, gold).clip(min=1) ** -0.4)[rivals.owners]
    size = round(min(gold.sum(), _LISTS * gold.sum() ** 0.5))
    return [Examples(np.diff(edges), rivals.features, gold).sample(size)]
