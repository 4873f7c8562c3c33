"""The untrained normaliser's ranker: one for all languages, fitted as if each book were unseen.

A book's options come from edits that were estimated without it. For languages that have no books,
the probabilities are calibrated on rankers that were each trained without some languages.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from histnorm.fitting.corpora import Origin, lenient_key, origins
from histnorm.fitting.profiles import estimate
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.built_in.options import Role
from histnorm.normalisers.levenshtein.built_in.periods import Periods
from histnorm.normalisers.levenshtein.built_in.ranker import WEIGHTS, ShippedRanker
from histnorm.normalisers.levenshtein.built_in.ranking import Ranking
from histnorm.normalisers.levenshtein.profiles import GENERIC, Period
from histnorm.strings.ranking import shares
from histnorm.strings.reranker import Examples, Reranker, Schedule
from histnorm.text.batch import Batch
from histnorm.text.folding import fold, unaccented
from histnorm.text.pairs import Pairs

_SCHEDULE = Schedule(units=64, epochs=30, most_steps=200_000, l2_strength=50.0)
# The passages that are cut from a book: their length in tokens, and how many.
_PASSAGES = {40_000: 1, 8000: 2, 1500: 5, 200: 20, 20: 80}
# The shares of a passage's old spellings that are left in it, one of which is drawn at random.
_AGES = 1, 1, 1, 1, 1, 0.5, 0.15, 0
# Lists for each unit of a period's weight.
_LISTS = 30_000
_LANGUAGE_FOLDS = 3


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    observed = [(origin.lang, observe(origin, folder)) for origin in origins()]
    yield WEIGHTS, calibrated(observed).dumps()


def calibrated(observed: Sequence[tuple[str, Examples]]) -> ShippedRanker:
    """Temperature scaling, with the temperature that suits languages that were held out."""
    from scipy.optimize import minimize_scalar

    langs, judged = sorted({lang for lang, _ in observed}), []
    for held_out in (langs[first::_LANGUAGE_FOLDS] for first in range(_LANGUAGE_FOLDS)):
        ranker = train([each for lang, each in observed if lang not in held_out])
        unseen = Examples.join([each for lang, each in observed if lang in held_out])
        judged.append(unseen._replace(features={"cost": ranker.costs(unseen.features)}))
    sizes, costs, gold = unseen = Examples.join(judged)

    def loss(scale: float) -> float:
        return float(
            -gold @ np.log(shares(len(sizes), unseen.owners, scale * costs["cost"]) + 1e-9)
        )

    scale = minimize_scalar(loss, bounds=(0.5, 1.5), method="bounded").x
    return ShippedRanker(train([each for _, each in observed]), langs, float(scale))


def train(examples: list[Examples]) -> Reranker:
    return Reranker.train(Examples.join(examples), 0, _SCHEDULE)


def observe(origin: Origin, folder: Path) -> Examples:
    """Each book under the edits that the others give, and under profiles that fit it less well."""
    books, rng, parts = origin.books(folder), random.Random(0), []
    if len(books) == 1:
        books = [books[0][: len(books[0]) // 2], books[0][len(books[0]) // 2 :]]
    written, names = profiles.written(origin.lang, origin.period), profiles.periods(origin.lang)
    earlier = names[: names.index(origin.period)][-1:]
    others = [profiles.load(None, GENERIC), *(profiles.load(origin.lang, name) for name in earlier)]
    for book in books:
        unseen = [each for each in books if each is not book]
        own = estimate(origin, unseen) if origin.estimate else written
        usable = [own, own, own, *[written] * bool(written.profile.edits), *others]
        rankings = {id(period): _ranking(origin.lang, period) for period in usable}
        for period in usable:
            parts += [
                _examples(rankings[id(period)], each, origin.grammar)
                for each in _passages(book, rng)
            ]
    return Examples.join(parts).sample(round(_LISTS * origin.weight))


def _ranking(lang: str, period: Period) -> Ranking:
    return Periods(lang, [builtin_lexicon(lang)], {"": period}).ranking("")


def _passages(book: Pairs, rng: random.Random) -> Iterator[Pairs]:
    """Passages of all lengths. Some get the modern form of many words, as a later book would."""
    for length, count in _PASSAGES.items():
        for _ in range(count):
            start, age = rng.randrange(max(1, len(book) - length)), rng.choice(_AGES)
            passage = book[start : start + length]
            stays = {new: rng.random() < age for new in sorted(set(map(fold, passage.moderns)))}
            yield replace(
                passage, originals=[old if stays[fold(new)] else new for old, new in passage]
            )


def _examples(ranking: Ranking, passage: Pairs, has_grammar: bool) -> Examples:
    """A list for each distinct word. Frequent words count for more, but not in proportion.

    Where the editors changed grammar too, a common word's other endings teach nothing.
    """
    pieces, options, lists, features = ranking.observe(Batch(passage.originals, passage.breaks))
    is_known = options.rows["known"].tolist()
    gold, ids, starts = np.zeros(len(options.rows)), pieces.ids.tolist(), pieces.starts.tolist()
    counts = Counter[tuple[int, str]]()
    for token, form in enumerate(passage.moderns):
        words = ids[starts[token] : starts[token + 1]]
        forms = ranking.cutter.cut(form)[::2] if len(words) > 1 else [form]
        counts.update(zip(words, forms) if len(words) == len(forms) else ())
    for (word, form), count in counts.items():
        first, end = options.starts[word : word + 2].tolist()
        right = [
            row
            for row, own in enumerate(options.forms[word], first)
            if lenient_key(own) == lenient_key(form)
        ]
        old, is_common = options.forms[word][0], options.rows["common"][first]
        if has_grammar and is_common and _is_inflection(old, fold(form)):
            continue
        if right:
            gold[max(right, key=is_known.__getitem__)] += count
        elif options.rows["role"][end - 1] == Role.OTHER:
            gold[end - 1] += count
    weights = np.bincount(options.lists.owners, gold).clip(min=1) ** -0.5
    return Examples(lists.lengths, features, (gold * weights[options.lists.owners])[lists.symbols])


def _is_inflection(old: str, new: str) -> bool:
    """Whether two words differ near their ends only, and by more than accents."""
    return new.startswith(old[: max(3, len(old) - 3)]) and unaccented(old) != unaccented(new)
