import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.taggers.hmm import guesser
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
def test_training_and_guessing_agree_with_dense_adagrad(known):
    model, tags = trained(known)
    features = [row[row >= 0] for row in model._features(known)]
    allowed = np.zeros((model._size, 3), bool)
    allowed[model.weights[:2]] = True
    weights, squares = np.zeros(allowed.shape), np.full(allowed.shape, guesser._DAMPING)

    def softmax(rows):
        scores = np.exp(weights[rows].sum(axis=0))
        return scores / scores.sum()

    rng = np.random.default_rng(0)
    for _ in range(guesser._PASSES):
        for index in rng.permutation(len(known)):
            rows = features[index]
            gradient = (softmax(rows) - np.eye(3)[tags[index]]) * allowed[rows]
            squares[rows] += gradient**2
            weights[rows] -= guesser._STEP * gradient / np.sqrt(squares[rows])
    assert model.guess(known) == pytest.approx(np.array(list(map(softmax, features))), abs=1e-4)
