import random

import numpy as np
import pytest

import histnorm
from histnorm import Candidate, EnsembleNormaliser, HistnormError, Normaliser, Pipeline
from histnorm.evaluation.calibration import expected_calibration_error
from histnorm.models import registry, store
from histnorm.normalisers.ensemble.hands import Hands
from histnorm.normalisers.ensemble.variants import Variants
from histnorm.normalisers.sources.memory import Memory
from histnorm.strings.reranker import PRIOR, Examples, Reranker
from histnorm.text.pairs import Pairs


@pytest.fixture(autouse=True)
def small_corpora_count(monkeypatch):
    monkeypatch.setattr("histnorm.normalisers.ensemble.normaliser._ENOUGH_WORDS", 1)


def text_of(sentences, seed):
    """`in` is `ihn` after a verb, and `das` is `dass` three times in four, for no reason."""
    rng, pairs = random.Random(seed), []
    for _ in range(sentences):
        verb = rng.choice(["sah", "rief", "fand"])
        pairs += rng.choice([[(verb, verb), ("in", "ihn")], [("lag", "lag"), ("in", "in")]])
        pairs += [("vnd", "und"), ("das", "dass" if rng.random() < 0.75 else "das")]
    return pairs


def test_context_decides_and_confidences_mean_what_they_say():
    ensemble, test = EnsembleNormaliser("xx").fit(text_of(1500, 0)), text_of(500, 1)
    assert ensemble.normalise("sah in vnd das lag in") == "sah ihn und dass lag in"
    tokens = ensemble.tokens(" ".join(old for old, _ in test))
    right = [token.norm == new for token, (_, new) in zip(tokens, test)]
    assert expected_calibration_error([token.confidence for token in tokens], right) < 0.02
    assert np.mean([t.confidence for t in tokens if t.text == "das"]) == pytest.approx(
        0.75, abs=0.07
    )


def test_modern_text_teaches_contexts_that_the_pairs_lack():
    rng = random.Random(0)
    lefts = {
        f"w{a}{b}{c}": rng.choice(["in", "ihn"])
        for a in "abcdefghij"
        for b in "klmnopqrst"
        for c in "aeiouyklmn"
    }
    pairs = [pair for left, form in lefts.items() for pair in [(left, left), ("in", form)]]
    ensemble = EnsembleNormaliser("xx").fit(
        pairs[100:], modern=[list(pair) for pair in lefts.items()] * 2
    )
    assert (
        ensemble.normalise_words(old for old, _ in pairs[:100])[1::2] == list(lefts.values())[:50]
    )


def test_hands_tell_two_scribes_apart():
    rng = np.random.default_rng(0)
    words = np.concatenate([rng.integers(0, 50, 4000), rng.integers(30, 80, 4000)])
    hands = Hands.learn(words).of(np.arange(80), words)
    assert not set(hands[:3800]) & set(hands[4200:])


def test_the_reranker_learns_what_its_prior_misses():
    features = np.random.default_rng(0).normal(size=(12_000, 3)).astype(np.float32)
    truth = (features[:, 0] + 3 * np.abs(features[:, 1])).reshape(-1, 4)
    gold = (truth == truth.min(1, keepdims=True)).ravel() * 1.0
    named = dict(zip([PRIOR, "telling", "noise"], features.T))
    reranker = Reranker.train(Examples(np.full(3000, 4), named, gold), seed=0)
    costs = reranker.costs(dict(reversed(named.items())))
    assert (costs.reshape(-1, 4).argmin(1) == truth.argmin(1)).mean() > 0.9
    layer = np.maximum(features @ reranker.hidden + reranker.biases, 0)
    assert costs == pytest.approx(features[:, 0] + layer @ reranker.output, abs=1e-3)


def test_unseen_words_are_normalised_without_a_lexicon(invented):
    train, test = invented
    forms = EnsembleNormaliser("xx").fit(train).normalise_words(old for old, _ in test)
    assert histnorm.evaluate(test, forms).accuracy > 95


def test_context_ends_with_the_sentence():
    """`in` is `ihn` after `sah`, but never at the start of a sentence."""
    rng, pairs = random.Random(0), Pairs()
    sentences = [("sah", "ihn", "da"), ("lag", "in", "da"), ("in", "da"), ("da", "sah"), ("lag",)]
    for sentence in rng.choices(sentences, k=2000):
        pairs += Pairs([word.replace("ihn", "in") for word in sentence], list(sentence))
    pipeline = Pipeline(EnsembleNormaliser("xx").fit(pairs))
    assert pipeline([["da", "sah", "in", "da"]])[2].norm == "ihn"
    assert pipeline([["da", "sah"], ["in", "da"]])[2].norm == "in"
    assert pipeline("da sah\n\nin da")[2].norm == "in"


class Backwards(Normaliser):
    """Reverses a word, which no monotone model can learn."""

    method = "backwards"

    def fit(self, pairs):
        self.mark = "learnt"
        return self

    def candidates(self, words, variety):
        return [[Candidate(word[::-1] if self.mark == "learnt" else word)] for word in words]

    def state(self):
        return {"mark": self.mark}

    def restore(self, state):
        self.mark = state["mark"]


def test_a_plugin_is_a_source_with_named_features_and_is_saved(invented, monkeypatch, tmp_path):
    find = registry.find
    monkeypatch.setattr(
        registry, "find", lambda k, m: Backwards if m == "backwards" else find(k, m)
    )
    train, test = ([(new[::-1], new) for _, new in part] for part in invented)
    EnsembleNormaliser("xx", sources=["backwards"]).fit(train).save(tmp_path / "model")
    forms = histnorm.load(tmp_path / "model").normalise_words(old for old, _ in test)
    assert histnorm.evaluate(test, forms).accuracy > 90
    features = store.read_state(tmp_path / "model")["rerankers"]["by_word"]["features"]
    assert {"backwards cost", "smt cost", "memory share"} <= set(features)


def test_an_unknown_source_is_refused_at_once():
    with pytest.raises(HistnormError, match="unknown normaliser 'magic'"):
        EnsembleNormaliser(sources=["magic"])


def test_a_words_other_spellings_lend_it_their_forms():
    variants = Variants(
        Memory({"geeſſen": {"gegessen": 3}, "gaſſen": {"gassen": 3}, "vn": {"un": 1}})
    )
    near, elided, unrelated = variants.costs(["geessenn", "d'vn", "haus"])
    assert min(near, key=near.get) == "gegessen" and "gassen" in near
    assert (list(elided), unrelated) == (["d'un"], {})
