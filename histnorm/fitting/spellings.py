"""The network of proxinette's search: the odds that two words of a text are the same word."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from histnorm.evaluation.benchmark_form import benchmark_form
from histnorm.fitting import alternations
from histnorm.fitting.corpora import files
from histnorm.fitting.regression import Observations
from histnorm.formats.pairs import read_pairs
from histnorm.normalisers.proxinette.normaliser import ProxinetteNormaliser
from histnorm.normalisers.proxinette.spellings import WEIGHTS
from histnorm.normalisers.proxinette.vocabulary import key
from histnorm.strings.reranker import Reranker
from histnorm.text.pairs import Pairs

SETS = *alternations.CORPORA, "pt", "sl-gaj"
"""Folders in `pairs/`."""
BOOKS = "da", "en", "fr", "nl", "pl"
"""Folders in `books/`. They add languages, and texts whose spelling varies little."""

# The pairs that are drawn from each text, so that none dominates. More is slower to fit.
_PAIRS = 20_000
# A query weighs its count to this power. More favours the common words that users look up.
_COUNT_POWER = 0.25
# Hidden units, and L2 strength. A larger or freer network fits its own languages more closely.
_UNITS, _L2_STRENGTH = 16, 0.01


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    yield WEIGHTS, fit_network([observe(gold) for _, gold in corpora(folder)]).to_json()


def corpora(folder: Path) -> Iterator[tuple[str, Pairs]]:
    """Each text's name, which starts with its language, and its pairs in benchmark form."""
    patterns = {name: f"pairs/{name}/train.tsv" for name in SETS}
    patterns |= {lang: f"books/{lang}/train/*.tsv" for lang in BOOKS}
    for name, pattern in patterns.items():
        yield name, benchmark_form(sum(map(read_pairs, files(folder, [pattern])), Pairs()))


def observe(gold: Pairs) -> Observations:
    """A row for each candidate pair, labelled True if the two have one commonest modern form."""
    search = ProxinetteNormaliser().fit([gold.originals]).spelling_search
    assert search is not None
    moderns = defaultdict[str, Counter[str]](Counter)
    for old, new in gold:
        moderns[key(old)][new] += 1
    words = search.corpus.words
    forms = np.array([moderns[word].most_common(1)[0][0] for word in words], object)
    counts = np.array([moderns[word].total() for word in words])
    sources, targets, features = search.candidates(words)
    return Observations(features, forms[sources] == forms[targets], counts[sources] ** _COUNT_POWER)


def fit_network(texts: Sequence[Observations]) -> Reranker:
    """A network whose cost is the log odds that a pair is two different words."""
    rng, names = np.random.default_rng(0), list(texts[0].features)
    rows, different = [], []
    for features, labels, weights in texts:
        drawn = rng.choice(len(labels), _PAIRS, p=weights / weights.sum())
        rows.append(np.column_stack([features[name][drawn] for name in names]))
        different.append(~labels[drawn])
    inputs = np.vstack(rows)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.01
    model = MLPClassifier(
        [_UNITS], alpha=_L2_STRENGTH, batch_size=1024, tol=1e-3, random_state=0
    ).fit((inputs - mean) / spread, np.hstack(different))
    hidden = model.coefs_[0] / spread[:, None]
    # A reranker's output has no bias, so one more unit, which is always 1, carries it.
    return Reranker(
        names,
        np.pad(hidden, [(0, 0), (0, 1)]).astype(np.float32),
        np.append(model.intercepts_[0] - mean @ hidden, 1).astype(np.float32),
        np.append(model.coefs_[1], model.intercepts_[1]).astype(np.float32),
    )
