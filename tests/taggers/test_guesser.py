import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.taggers.hmm.guesser import Guesser

words = st.lists(st.text("ab", min_size=1, max_size=9), min_size=1, max_size=25, unique=True)


def trained(known):
    tags = np.array([len(word) % 3 for word in known])
    model = Guesser(known, tags, 3)
    model.fit(known, tags, np.ones(len(known)))
    return model, tags


def affixes(word, known):
    """The affix features in the kernel's order, by their meaning."""
    ends = [word[-n:] if n <= len(word) else None for n in range(1, 8)]
    starts = [word[:n] if n < len(word) else None for n in range(1, 5)]
    heads = [known[word[at:]] for at in range(1, len(word) - 2) if word[at:] in known]
    return [
        *(end if end and any(k.endswith(end) for k in known) else None for end in ends),
        *(start if start and any(k.startswith(start) for k in known) else None for start in starts),
        heads[0] if heads else None,
        *(
            (known[word[:-n]], word[-n:]) if word[:-n] in known and len(word) - n >= 3 else None
            for n in range(1, 5)
        ),
    ]


@given(words, words)
def test_features_are_numbered_by_their_meaning(known, new):
    model, tags = trained(known)
    meanings = [affixes(word, dict(zip(known, tags.tolist()))) for word in new + known]
    for numbers, column in zip(model._features(new + known)[:, 3:].T, zip(*meanings), strict=True):
        assert [number < 0 for number in numbers] == [meaning is None for meaning in column]
        assert len(set(numbers)) == len(set(column)) == len(set(zip(numbers, column)))


@given(words)
def test_guessing_agrees_with_a_dense_softmax(known):
    model, _ = trained(known)
    weights = np.zeros((model._size, 3))
    weights[model.weights[:2]] = model.weights.values
    odds = np.exp([weights[row[row >= 0]].sum(axis=0) for row in model._features(known)])
    assert model.guess(known) == pytest.approx(odds / odds.sum(axis=1, keepdims=True), abs=1e-4)


@pytest.mark.parametrize("n_tags", [2, 3])
def test_a_new_word_gets_the_tag_of_its_suffix(n_tags):
    suffixes = ["ade", "erna", "lig"][:n_tags]
    known = [stem + suffix for stem in "kast hopp tal ros mål bak".split() for suffix in suffixes]
    tags = 1 + np.arange(len(known)) % n_tags
    model = Guesser(known, tags, 4)
    model.fit(known, tags, np.ones(len(known)))
    guessed = model.guess(["snö" + suffix for suffix in suffixes])
    assert guessed.argmax(axis=1).tolist() == tags[:n_tags].tolist()
