import random

import pytest


@pytest.fixture(scope="session")
def invented():
    """An invented language's words as (old, modern): to train on, and to try."""
    rng = random.Random(0)
    syllables = [c + v for c in ["k", "v", "t", "s", "m", "r", "l"] for v in "aeio"]
    words = list(
        dict.fromkeys("".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(700))
    )
    pairs = [
        (word.replace("k", "q").replace("ti", "thy").replace("v", "fw"), word) for word in words
    ]
    return pairs[100:], pairs[:100]
