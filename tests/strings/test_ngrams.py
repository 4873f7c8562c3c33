from collections import Counter
from math import exp, log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.strings.ngrams import NgramModel, advance, opening
from histnorm.strings.symbols import END, START, Sequences

texts = st.lists(st.text("abc", max_size=8), min_size=1, max_size=30)


@given(texts, st.text("abcx", max_size=6), st.integers(1, 10))
def test_probabilities_sum_to_one_after_any_history(words, history, order):
    model = NgramModel.of(Sequences.marked(words), order)
    state = opening(model)
    for letter in history:
        state, _ = advance(model, state, ord(letter))
    outcomes = {*"".join(words), END, "?"}
    assert sum(exp(-advance(model, state, ord(s))[1]) for s in outcomes) == pytest.approx(1, 1e-5)


def test_scores_are_those_of_the_textbook_recurrence():
    words, order = ["aba", "ab", "bb"], 3  # too few for estimated discounts
    marked = [START + word + END for word in words]
    raw = Counter(w[i : i + n] for w in marked for n in (1, 2, 3) for i in range(len(w) - n + 1))
    counts = {
        gram: count if len(gram) == order or gram[0] == START else sum(g[1:] == gram for g in raw)
        for gram, count in raw.items()
        if gram != START
    }

    def probability(history, letter):
        lower = probability(history[1:], letter) if history else 1 / 4  # a, b, END and unknown
        seen = {gram[-1]: count for gram, count in counts.items() if gram[:-1] == history}
        if not seen:
            return lower
        discounts = {symbol: min(count, 3) / 2 for symbol, count in seen.items()}
        own = seen.get(letter, 0) - discounts.get(letter, 0)
        return (own + sum(discounts.values()) * lower) / sum(seen.values())

    model = NgramModel.of(Sequences.marked(words), order)
    for word in "aba", "baab", "ax":
        text = START + word + END
        cost = -sum(log(probability(text[max(0, i - 2) : i], text[i])) for i in range(1, len(text)))
        assert model.score(Sequences.marked([word]))[0] == pytest.approx(cost, abs=1e-5)
