from functools import cache
from itertools import combinations
from math import lgamma

import Levenshtein
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.normalisers.proxinette.alternations import GAP, Alternations, _EditSites
from histnorm.normalisers.proxinette.contexts import NeighbourCounts
from histnorm.normalisers.proxinette.search import _IN_ENDING, Targets
from histnorm.normalisers.proxinette.vocabulary import Vocabulary
from histnorm.strings.symbols import END, START

ALTERNATIONS = Alternations(
    np.array([-1, *map(ord, [START, END, *"abc"])]),
    np.random.default_rng(0).uniform(0.1, 1, (2, 7, 7, 7)).astype(np.float32),
)


def words(letters):
    return st.lists(st.text(letters, min_size=1, max_size=5), min_size=1, max_size=12, unique=True)


def least_cost(word, target):
    old, new = (ALTERNATIONS.encode([each]).symbols.tolist() for each in (word, target))

    def price(left, right, letter, written):
        weight = _IN_ENDING if right == len(old) - 2 else 1
        left, right, letter, written = (min(n, 6) for n in (old[left], old[right], letter, written))
        costs = ALTERNATIONS.costs[:, :, letter, written]
        return weight * (costs[0, left] + costs[1, right])

    @cache
    def cost(i, j):
        ways = [0] if i == j == 0 else []
        if i and j:
            ways.append(
                cost(i - 1, j - 1) + (old[i] != new[j]) * price(i - 1, i + 1, old[i], new[j])
            )
        if i:
            ways.append(cost(i - 1, j) + price(i - 1, i + 1, old[i], GAP))
        if j:
            ways.append(cost(i, j - 1) + price(i, i + 1, GAP, new[j]))
        return min(ways)

    return cost(len(word), len(target))


@given(words("abcxy"), words("abcxy"), st.integers(0, 12))
def test_the_search_finds_what_trying_every_target_finds(queries, targets, limit):
    found = Targets(targets, ALTERNATIONS).search(queries, 3.0, np.full(len(queries), limit))
    expected = {
        (source, target): cost
        for source, word in enumerate(queries)
        for target, other in enumerate(targets[:limit])
        if (cost := least_cost(word, other)) < 3
    }
    assert dict(zip(zip(found.sources, found.targets), found.costs)) == pytest.approx(
        expected, 1e-5
    )
    rows = list(zip(found.sources, found.costs))
    assert rows == sorted(rows)


@given(words("abc"))
def test_minimal_pairs_are_the_words_one_edit_apart(vocabulary):
    slots = _EditSites.of(ALTERNATIONS.encode(vocabulary), 7)
    found = {
        frozenset(vocabulary[i] for i in pair) for pair in slots.words[slots.minimal_pairs()].T
    }
    pairs = combinations(vocabulary, 2)
    assert found == {frozenset(pair) for pair in pairs if Levenshtein.distance(*pair) == 1}


@given(st.lists(st.sampled_from("abcde"), min_size=30, max_size=60))
def test_likeness_is_the_bayes_factor_of_one_distribution_against_two(tokens):
    vocabulary = Vocabulary.of([[*"abcde", *tokens]])
    contexts = NeighbourCounts.of(vocabulary, np.arange(6) % 3)
    table = np.zeros((6, 6))
    table[np.repeat(np.arange(6), np.diff(contexts.offsets)), contexts.columns] = contexts.counts

    def evidence(counts):
        sides = zip(counts.reshape(2, 3), contexts.prior.reshape(2, 3))
        return sum(
            sum(map(lgamma, prior + seen)) - lgamma(sum(prior + seen))
            - sum(map(lgamma, prior)) + lgamma(sum(prior))
            for seen, prior in sides
        )  # fmt: skip

    expected = evidence(table[1] + table[2]) - evidence(table[1]) - evidence(table[2])
    assert contexts.log_bayes_factor(np.array([1]), np.array([2])) == pytest.approx(
        [expected], abs=0.01
    )
