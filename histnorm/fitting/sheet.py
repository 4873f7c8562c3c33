"""The weights that rank a correction sheet: the probability that a suggestion is wrong."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from histnorm.fitting.regression import Observations, fit_weights, training_sets
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.ensemble import EnsembleNormaliser
from histnorm.normalisers.levenshtein import LevenshteinNormaliser
from histnorm.normalisers.levenshtein.profiles import GENERIC
from histnorm.review.ranking import WEIGHTS, open_rows, risk_features, word_groups
from histnorm.review.tally import Tally
from histnorm.text.batch import Batch
from histnorm.text.pairs import Pairs

# A model is trained on the first so many pairs of a file. Suggestions are judged on the rest.
_TRAINING_PAIRS = 3000


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    yield WEIGHTS, fit_weights(_texts(folder))


def _texts(folder: Path) -> Iterator[Observations]:
    """Each corpus under the generic profile, its language's own profiles, and a trained model."""
    for lang, pairs in training_sets(folder):
        held_out = pairs[_TRAINING_PAIRS:]
        yield observe(LevenshteinNormaliser(lang, period=GENERIC), held_out)
        yield observe(LevenshteinNormaliser(lang), held_out)
        yield observe(EnsembleNormaliser(lang).fit(pairs[:_TRAINING_PAIRS]), held_out)


def observe(normaliser: Normaliser, gold: Pairs) -> Observations:
    """A row for each distinct word, labelled True if its suggestion is not its commonest gold form.

    A row is weighted by its tokens, since a sheet is ranked by tokens · risk.
    """
    batch = Batch(gold.originals)
    normaliser.annotate(batch, variety := normaliser.variety_of(batch))
    groups = list(word_groups(Tally.of(batch, variety)))
    commonest = {old: new for (old, new), _ in reversed(Counter(gold).most_common())}
    words = [groups[row] for row in open_rows(groups, normaliser) if groups[row].text in commonest]
    return Observations(
        risk_features(words, normaliser),
        np.array([word.suggestion != commonest[word.text] for word in words]),
        np.array([word.tokens for word in words], float),
    )
