import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.normalisers.proxinette.similarity import Proxinette

words = st.lists(st.text("abcé", min_size=1, max_size=6), min_size=1, max_size=8, unique=True)


def features(word, ngram):
    marked = f"${word}$"
    return {marked[i:j] for i in range(len(marked)) for j in range(i + ngram, len(marked) + 1)}


def similarity(word, target, dictionary, ngram):
    shared = features(word, ngram) & features(target, ngram)
    frequencies = (sum(each in features(other, ngram) for other in dictionary) for each in shared)
    return sum(1 / frequency for frequency in frequencies) / len(features(word, ngram))


def test_rat_and_cat_share_one_of_six_features_with_three_other_words():
    dictionary = ["cat", "mat", "hat", "dog", "apple", "flat"]
    assert Proxinette(dictionary, dictionary, 3).similarities(["rat"])[0, 0] == pytest.approx(
        1 / 24
    )


@given(words, words, words, st.integers(1, 9))
def test_the_index_follows_the_definition(queries, targets, others, ngram):
    dictionary = sorted({*targets, *others})
    table = Proxinette(targets, dictionary, ngram).similarities(queries).toarray()
    for word, row in zip(queries, table):
        expected = [
            similarity(word, target, dictionary, ngram) if features(word, ngram) else 0
            for target in targets
        ]
        assert row == pytest.approx(expected)


def test_all_the_most_similar_words_are_given_if_they_reach_the_threshold():
    dictionary = ["cat", "dog", "mat"]
    index = Proxinette(dictionary, dictionary, 3)
    assert [best.tolist() for best in index.most_similar(["rat", "xyz"], 0)] == [[0, 2], []]
    assert [best.tolist() for best in index.most_similar(["rat"], 0.1)] == [[]]
