"""The weights that rank a correction sheet: the probability that a suggestion is wrong."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from histnorm.fitting.corpora import books_by_language, lenient_key, pairs_in
from histnorm.fitting.regression import Observations, fit_weights
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.ensemble import EnsembleNormaliser
from histnorm.normalisers.levenshtein import LevenshteinNormaliser
from histnorm.normalisers.levenshtein.profiles import GENERIC
from histnorm.review.ranking import WEIGHTS, open_rows, risk_features, word_groups
from histnorm.review.tally import Tally
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs

# A model is trained on so many pairs of a book. Suggestions are judged on so many after those.
_TRAINING_PAIRS, _JUDGED_PAIRS = 3000, 20_000


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    yield WEIGHTS, fit_weights(_texts(folder))


def _texts(folder: Path) -> Iterator[Observations]:
    """Each book under the default, and then in turn under the generic profile or a model."""
    for lang, paths in books_by_language(folder).items():
        for number, path in enumerate(paths):
            pairs = pairs_in(path)
            judged = pairs[_TRAINING_PAIRS : _TRAINING_PAIRS + _JUDGED_PAIRS]
            yield observe(LevenshteinNormaliser(lang), judged)
            if number % 3 == 2:
                yield observe(LevenshteinNormaliser(lang, period=GENERIC), judged)
            else:
                yield observe(EnsembleNormaliser(lang).fit(pairs[:_TRAINING_PAIRS]), judged)


def observe(normaliser: Normaliser, gold: Pairs) -> Observations:
    """A row for each distinct word, labelled True if its suggestion is not its commonest gold form.

    A row is weighted by its tokens, since a sheet is ranked by tokens · risk.
    """
    batch = Batch(gold.originals, gold.breaks)
    normaliser.annotate(batch, variety := normaliser.variety_of(batch))
    groups = list(word_groups(Tally.of(batch, variety)))
    commonest = {old: lenient_key(new) for (old, new), _ in reversed(Counter(gold).most_common())}
    words = [groups[row] for row in open_rows(groups, normaliser) if groups[row].text in commonest]
    return Observations(
        risk_features(words, normaliser),
        np.array([lenient_key(word.suggestion) != commonest[word.text] for word in words]),
        np.array([word.tokens for word in words], float),
    )
