"""Searching for a word: how many of its spellings are found, and how many finds are right.

Proxinette is fitted on the originals alone, and every distinct word is a query. A word's variants
are the other words with its commonest modern form, and recall is the share of them that is found.
A find is right if the two words share any modern form, and strictly right if it is a variant.
Each text is searched with a network that was fitted without its language.
"""

from collections import Counter, defaultdict

import numpy as np

import histnorm
from histnorm.evaluation.benchmark_form import benchmark_form
from histnorm.fitting.spellings import BOOKS, SETS, corpora, fit_network, observe
from histnorm.formats.corpus import read_sentences
from histnorm.normalisers.proxinette.vocabulary import key
from histnorm.text.guards import is_guarded
from histnorm.text.pairs import Pairs
from tests.benchmarks.harness import cpu_seconds, table

MEASURES = "recall", "precision", "strict precision"
HEADER = ["originals of", *(f"{name} {when}" for when in ("before", "after") for name in MEASURES)]
WEIGHTINGS = "counted once", "weighted by frequency"


def run(bench):
    golds = dict(corpora(bench.data))
    observed = {name: observe(gold) for name, gold in golds.items()}

    def held_out(name, gold):
        others = [rows for other, rows in observed.items() if other[:2] != name[:2]]
        return score(gold, fit_network(others))

    report("the nine sets", {name: held_out(name, golds[name]) for name in sorted(SETS)})
    report("books", {lang: held_out(lang, all_books(bench.data, lang)) for lang in BOOKS})
    table("Speed of searching raw/gml.txt", ["queries", "CPU s"], speed(bench))


def report(title, scores):
    for weighting, rows in zip(WEIGHTINGS, np.stack(list(scores.values()), axis=1)):
        named = [(name, *row) for name, row in zip([*scores, "mean"], [*rows, rows.mean(axis=0)])]
        table(f"Spellings in {title}, with queries {weighting}", HEADER, named)


def all_books(data, lang):
    paths = sorted(data.glob(f"books/{lang}/*/*.tsv"))
    return benchmark_form(sum(map(histnorm.read_pairs, paths), Pairs()))


def score(gold, network):
    """For each weighting of the queries, the measures for the regulariser and for the search."""
    moderns = defaultdict(Counter)
    for old, new in gold:
        moderns[key(old)][new] += 1
    words = [word for word in moderns if not is_guarded(word)]
    normaliser = histnorm.ProxinetteNormaliser().fit([gold.originals])
    normaliser.spelling_search.network = network
    forms, groups = list(map(key, normaliser.normalise_words(words))), defaultdict(list)
    for word, form in zip(words, forms):
        groups[form].append(word)
    usual = {word: counts.most_common(1)[0][0] for word, counts in moderns.items()}
    sizes = Counter(map(usual.get, words))

    def tally(word, spellings):
        found = [other for other in spellings if other != word]
        right = sum(not moderns[word].keys().isdisjoint(moderns[other]) for other in found)
        variants = sum(usual[other] == usual[word] for other in found)
        return sizes[usual[word]] - 1, len(found), right, variants

    weights = np.array([[1, moderns[word].total()] for word in words]).T
    columns = []
    for spellings in map(groups.get, forms), normaliser.spellings_of(words):
        wanted, found, right, variants = (weights @ list(map(tally, words, spellings))).T
        columns += [variants / wanted, right / found, variants / found]
    return 100 * np.transpose(columns)


def speed(bench):
    model = histnorm.ProxinetteNormaliser().fit(read_sentences(bench.data / "raw/gml.txt"))
    model.save(path := bench.scratch / "model")
    for words in ["koning", "vnde", "stat"], sorted(set(map(key, model.attested))):
        yield len(words), cpu_seconds(histnorm.load(path).spellings_of, words)[1]
