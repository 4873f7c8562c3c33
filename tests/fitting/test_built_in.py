"""Fitting the untrained normaliser's numbers, on tiny made-up corpora."""

import json
import lzma
import random
import shutil

import numpy as np
import pytest

from histnorm import HistnormError
from histnorm.fitting import combiner, corpora, homographs, profiles, ranker, verdicts
from histnorm.fitting.corpora import Origin
from histnorm.languages import vetting, word_lists
from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.levenshtein.built_in.homographs import ContextModel, context_features
from histnorm.normalisers.levenshtein.built_in.pieces import Cutter
from histnorm.normalisers.levenshtein.built_in.ranker import ShippedRanker
from histnorm.normalisers.levenshtein.profiles import parse
from histnorm.strings.lexicon import Listing
from histnorm.strings.reranker import Examples, Schedule
from histnorm.strings.symbols import Sequences
from histnorm.text.batch import Batch

ORIGIN = Origin("en", "1750", ["books/*.tsv"], credit="two made-up books", weight=0.02)
WORDS = "ship shall fish wish shore short shadow wash the and of a to in water house went".split()


@pytest.fixture
def books(tmp_path):
    """A folder with two books that have zh for sh, and in one word qq for k."""
    (tmp_path / "books").mkdir()
    for seed in range(2):
        words = random.Random(seed).choices([*WORDS, "king"], k=400)
        rows = (f"{word.replace('sh', 'zh').replace('k', 'qq')}\t{word}\n" for word in words)
        (tmp_path / f"books/{seed}.tsv").write_text("".join(rows), "utf-8")
    return tmp_path


def test_a_pattern_without_files_is_named(tmp_path):
    with pytest.raises(HistnormError, match=r"books.\*\.tsv: no such file"):
        ORIGIN.books(tmp_path)


def test_no_dev_set_is_fitted_to():
    assert [each for origin in corpora.origins() for each in origin.pairs if "dev" in each] == []


def test_a_profile_gains_the_edits_that_several_words_show(books, monkeypatch):
    monkeypatch.setattr(profiles, "origins", lambda: [ORIGIN, ORIGIN._replace(estimate=False)])
    ((path, table),) = profiles.refit(books)
    assert path.parts[-3:] == ("en", "estimated", "1750.tsv")
    assert ORIGIN.credit in table.partition("\n")[0]
    edits = {(edit.old, edit.new) for edit in parse(path.name, table).profile.edits}
    assert edits & {("z", "s"), ("zh", "sh")}
    assert not any("qq" in old for old, _ in edits)
    assert ("ck", "c") in edits or ("k", "") in edits  # a written one, which the books lack


def test_a_context_model_learns_which_neighbours_go_with_which_word():
    rng, fillers = random.Random(0), "we they saw found went stood here now".split()
    phrases = rng.choices(["rather than", "and then"], k=200)
    batch = Batch.of([*rng.sample(fillers, 2), *each.split(), *fillers[:2]] for each in phrases)
    model = homographs.fit("en", [batch])
    names = Sequences.of(["then", "than"]).hashes()

    def likelier(text):
        pieces = Cutter(LanguageFacts(), ()).pieces(Batch(text.split()))
        features = context_features(pieces, pieces.words, np.array([2, 2]))
        return ["then", "than"][model.scores(names, features).argmax()]

    assert (likelier("now rather ? we"), likelier("now and ? we")) == ("than", "then")


def test_a_context_model_is_read_as_it_was_saved(tmp_path, monkeypatch):
    model = ContextModel(np.array([3, 70_000, 2**32 - 1]), np.array([0.5, -1.25, 2.0]))
    (path := tmp_path / "model.npz").write_bytes(model.dumps())
    monkeypatch.setattr(homographs.homographs, "path_of", lambda _: path)
    assert np.array_equal(ContextModel.of("qaa-saved"), model)


def test_too_few_examples_give_no_context_model():
    assert not len(homographs.fit("en", [Batch("more than that and then some".split())]).keys)


def test_the_ranker_is_fitted_on_the_features_that_the_shipped_one_reads(books, monkeypatch):
    monkeypatch.setattr(ranker, "_PASSAGES", {200: 2})
    monkeypatch.setattr(ranker, "_SCHEDULE", Schedule(units=4, most_steps=30))
    examples = ranker.observe(ORIGIN, books)
    assert list(examples.features) == ShippedRanker.load().ranker.features
    assert np.bincount(examples.owners, examples.gold) == pytest.approx(1)

    saved = json.loads(ranker.calibrated([(lang, examples) for lang in "abc"]).dumps())
    assert saved.keys() == json.loads(ranker.WEIGHTS.read_bytes()).keys()
    assert np.isfinite(saved["hidden"]).all() and saved["unseen_scale"] > 0


def test_a_verdict_tells_words_from_names_and_ss_from_sharp_s(monkeypatch):
    accepted = {"und", "Anna", "dass", "groß", "Maße", "Masse"}
    words = dict.fromkeys(["und", "anna", "vnd", "dass", "gross", "masse"], 0.1)
    monkeypatch.setattr(shutil, "which", lambda program: program)
    monkeypatch.setattr(verdicts, "_DICTIONARIES", {"de": "made up"})
    monkeypatch.setattr(verdicts, "_accepted", lambda asked, _: accepted & set(asked))
    monkeypatch.setattr(word_lists, "frequencies", lambda _: words)
    monkeypatch.setattr(word_lists, "lemmas", lambda _: {"groß": "groß"})
    ((_, content),) = verdicts.refit(None)
    found = dict(zip(words, lzma.decompress(content), strict=True))

    def listings(text):
        return [vetting.listing(found[word.casefold()], word) for word in text.split()]

    assert listings("und dass groß") == [Listing.COMMON] * 3
    assert listings("anna maße masse") == [Listing.CAPITALISED] * 3
    assert listings("vnd daß gross") == [0] * 3


def test_without_hunspell_the_verdicts_say_what_they_need(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(HistnormError, match="need the program hunspell"):
        next(verdicts.refit(None))


def test_the_combiner_is_fitted_on_the_features_that_the_shipped_one_reads(books):
    first, second = ORIGIN.books(books)
    trials = list(combiner.trials_of("en", [first, second]))
    assert all(trial.texts and (trial.pairs or trial.pairs.corrections) for trial in trials)
    examples = Examples.join(combiner.observe(trials[0]))
    assert list(examples.features) == json.loads(combiner.WEIGHTS.read_bytes())["features"]
    assert np.bincount(examples.owners, examples.gold) == pytest.approx(1)
