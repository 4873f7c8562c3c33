import math
import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.normalisers.proxinette import vocabulary as vocabulary_module
from histnorm.normalisers.proxinette.brown_clusters import BrownClusters
from histnorm.normalisers.proxinette.vocabulary import BOUNDARY, Vocabulary


def random_text(seed, sentences=150):
    rng = random.Random(seed)
    words, weights = list("abcdefghijklmn"), [1 / rank for rank in range(1, 15)]
    return [rng.choices(words, weights, k=rng.randint(1, 12)) for _ in range(sentences)]


def information(text, clusters):
    """The mutual information of neighbours, over those that are in the clusters."""
    tokens = [BOUNDARY, *(word for sentence in text for word in [*sentence, BOUNDARY])]
    label = {word: n for n, cluster in enumerate([[BOUNDARY], *clusters]) for word in cluster}
    labels, total = list(map(label.get, tokens)), len(tokens) - 1
    sizes = Counter(labels[1:])
    return sum(
        count / total * math.log(count * total / (sizes[left] * sizes[right]))
        for (left, right), count in Counter(pairwise(labels)).items()
        if None not in (left, right)
    )


def best_merge(text, clusters):
    merged = (
        [*(other for other in clusters if other not in pair), pair[0] | pair[1]]
        for pair in combinations(clusters, 2)
    )
    return max(merged, key=lambda candidate: information(text, candidate))


def naive_clusters(text, words, size):
    clusters = []
    for word in words:
        clusters.append(frozenset([word]))
        if len(clusters) > size:
            clusters = best_merge(text, clusters)
    return clusters


def learn(text, size):
    """Each word's path."""
    vocabulary = Vocabulary.of(text)
    labels, paths = BrownClusters.learn(vocabulary.counts, vocabulary.bigrams, size)
    return {word: paths[label] for word, label in zip(vocabulary.words[1:], labels[1:])}


def below(paths, prefix):
    return frozenset(word for word, path in paths.items() if path.startswith(prefix))


@pytest.mark.parametrize("size", [1, 2, 4, 7, 14, 20])
@pytest.mark.parametrize("seed", range(3))
def test_clusters_have_the_mutual_information_of_the_naive_algorithm(seed, size):
    text = random_text(seed)
    paths = learn(text, size)
    found = {below(paths, path) for path in paths.values()}
    expected = naive_clusters(text, list(paths), size)
    assert information(text, found) == pytest.approx(information(text, expected))
    assert found == set(expected)


def test_paths_follow_the_naive_tree():
    text = random_text(5)
    paths = learn(text, 6)
    branches = {below(paths, path[:end]) for path in paths.values() for end in range(len(path) + 1)}
    clusters = naive_clusters(text, list(paths), 6)
    expected = set(clusters)
    while len(clusters) > 1:
        clusters = best_merge(text, clusters)
        expected.update(clusters)
    assert branches == expected


def test_counts_beyond_the_table_of_logarithms_give_the_same_clusters():
    vocabulary = Vocabulary.of(random_text(1))
    few, many = (
        BrownClusters.learn(vocabulary.counts * times, vocabulary.bigrams * times, 4)
        for times in (1, 5000)
    )
    assert few.labels.tolist() == many.labels.tolist()


@given(st.lists(st.lists(st.sampled_from(["so", "So", "ſo", "dat", "ik"]), min_size=1), min_size=1))
def test_bigrams_are_counted_across_chunks_cases_and_letter_shapes(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vocabulary_module, "_CHUNK", 3)
        vocabulary = Vocabulary.of(text)
    tokens = [word.casefold() for sentence in text for word in [*sentence, BOUNDARY]]
    words, bigrams = vocabulary.words, vocabulary.bigrams.todok()
    assert dict(zip(words, vocabulary.counts)) == Counter(tokens)
    assert {(words[a], words[b]): n for (a, b), n in bigrams.items()} == Counter(
        pairwise([BOUNDARY, *tokens])
    )
