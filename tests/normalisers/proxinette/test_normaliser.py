import random
from collections import Counter
from itertools import chain, product
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import histnorm
from histnorm import HistnormError, ProxinetteNormaliser
from histnorm.formats.corpus import read_sentences
from histnorm.models import store

ROOT = Path(__file__).parents[3]
KNOWN, LETTER = (
    (ROOT / f"examples/gml-{name}.txt").read_text("utf-8") for name in ("known", "letter")
)
MODES = {
    "strict": ({}, None),
    "known": ({}, KNOWN),
    "paper": ({"paper": True, "clusters": 8}, KNOWN),
}


@pytest.fixture(scope="module")
def invented():
    """A language whose second scribe writes `k` as `q`, and whose plural is `-n`."""
    rng = random.Random(0)
    stems = rng.sample(list(map("".join, product(*["bdklmprst", "aeiou"] * 2, "lrt"))), 240)
    text = []
    for _ in range(6000):
        kind = rng.randrange(6)
        stem, plural = rng.choice(stems[kind::6]), rng.random() < 0.5
        words = [
            f"{'fghjvw'[kind]}{'yö'[plural]}",
            stem + "n" * plural,
            f"z{'fghjvw'[kind]}" * (1 + plural),
        ]
        text.append([word.replace("k", "q") for word in words] if rng.random() < 0.3 else words)
    return stems, text


@pytest.fixture(params=MODES)
def model(request):
    settings, known = MODES[request.param]
    return ProxinetteNormaliser(**settings).fit([KNOWN, LETTER], known)


def test_an_alternation_of_any_language_merges_but_an_inflection_does_not(invented):
    stems, text = invented
    normaliser = ProxinetteNormaliser().fit(text)
    spelt = [stem.replace("k", "q") for stem in stems]
    forms, variants = normaliser.normalise_words(stems), normaliser.normalise_words(spelt)
    assert sum(map(str.__eq__, forms, variants)) >= 0.95 * len(stems)
    plurals = normaliser.normalise_words(stem + "n" for stem in stems)
    assert set(forms).isdisjoint(plurals)
    assert len(set(forms)) >= 0.95 * len(stems)  # a few chance pairs have the very same contexts
    assert normaliser.normalise_words(variants) == variants


def test_other_words_become_known_ones_and_keep_their_case():
    normaliser = ProxinetteNormaliser().fit(LETTER, KNOWN)
    assert normaliser.normalise("Ick wyl, VNDE myn vader.") == "Ik wil, UNDE min vader."


def test_a_word_outside_the_raw_text_is_judged_by_its_letters():
    assert ProxinetteNormaliser().fit(LETTER, KNOWN).normalise("schryven") == "schriven"
    assert ProxinetteNormaliser().fit([KNOWN, LETTER]).normalise("schryven") == "schriven"


def test_known_words_are_written_as_the_known_text_has_them():
    normaliser = ProxinetteNormaliser().fit("ſchoͤne groͤteste", "ſchoͤne so ſo")
    assert normaliser.normalise("schöne ſo so groͤteste") == "ſchoͤne ſo so groͤteste"


def test_strange_words_numerals_and_punctuation_stay(model):
    text = f"λόγος koͤrfsſtxq xiiij 1502 … {'a' * 500}"
    assert model.normalise(text) == text


def test_confidences_add_up_to_no_more_than_one(model):
    for token in model.tokens(LETTER):
        assert 0 < sum(confidence for _, confidence in token.candidates) <= 1 + 1e-6


def test_a_word_does_not_depend_on_the_others(model):
    words = LETTER.split()
    together = model.normalise_words(words)
    model.forget()
    assert [model.normalise_words([word])[0] for word in words[::-1]] == together[::-1]


def test_a_saved_model_gives_the_same_answers_and_the_same_bytes(model, tmp_path):
    model.save(tmp_path / "first")
    loaded = histnorm.load(tmp_path / "first")
    loaded.save(tmp_path / "second")
    assert loaded.tokens(LETTER) == model.tokens(LETTER)
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_fitting_again_forgets_the_first_text():
    normaliser = ProxinetteNormaliser().fit(LETTER, KNOWN)
    assert normaliser.normalise("wyl") == "wil"
    assert normaliser.fit(KNOWN, LETTER).normalise("wyl wil") == "wyl wyl"


def paper(nouns, verbs, known, **settings):
    text = [["de", noun] for noun in nouns] + [[verb, "nu"] for verb in verbs]
    normaliser = ProxinetteNormaliser(paper=True, clusters=4, **settings)
    return normaliser.fit([*text, *text], [known])


def test_the_paper_takes_the_most_similar_word_only_from_the_same_cluster():
    known = ["boden", "ioder"]
    assert paper(["ioden", "boden"], ["gan"], ["boden"]).normalise("ioden") == "boden"
    assert paper(["ioden", "man"], ["boden", "gan"], ["boden"]).normalise("ioden") == "ioden"
    assert paper(["iodere", "boden"], ["ioder"], known).normalise("iodere") == "iodere"


@pytest.mark.parametrize("settings", [{"threshold": 0.5}, {"ngram": 6}])
def test_the_papers_parameters_restrict_it(settings):
    assert paper(["ioden", "boden"], ["gan"], ["boden"], **settings).normalise("ioden") == "ioden"


def test_the_seed_breaks_the_papers_ties():
    def choices():
        normalisers = (
            paper(["rat", "cat", "mat"], ["gan"], ["cat", "mat"], seed=n) for n in range(12)
        )
        return [normaliser.normalise("rat") for normaliser in normalisers]

    assert set(choices()) == {"cat", "mat"}
    assert choices() == choices()


def test_export_writes_liangs_paths(cli):
    ProxinetteNormaliser(clusters=5).fit(LETTER).save("model")
    cli("export", "model", "out")
    rows = [line.split("\t") for line in Path("out/paths").read_text("utf-8").splitlines()]
    assert {word: int(count) for _, word, count in rows} == Counter(LETTER.lower().split())
    paths = [path for path, _, _ in rows]
    assert paths == sorted(paths) and len(set(paths)) == 5 and set(chain(*paths)) == {"0", "1"}


def test_a_tiny_text_is_left_alone_with_a_message(caplog, monkeypatch):
    monkeypatch.setattr(
        "logging.Logger.callHandlers", lambda _, record: caplog.handler.handle(record)
    )
    assert ProxinetteNormaliser().fit("ioden boden").normalise("ioden boden") == "ioden boden"
    assert "2-token text is small" in caplog.text


@pytest.mark.parametrize(
    ("settings", "text", "known", "message"),
    [
        ({}, "", None, "raw text has no words"),
        ({}, "1 2 3 .", None, "raw text has no words"),
        ({}, LETTER, "", "known text has no words"),
        ({"paper": True}, LETTER, None, "--known"),
        ({"paper": True}, "vnde ik", "unde", "only 3 distinct words, too few for 50 clusters"),
        ({"clusters": 0}, LETTER, None, "clusters must be"),
        ({"ngram": 0}, LETTER, None, "ngram must be"),
        ({"threshold": float("nan")}, LETTER, None, "threshold must be"),
    ],
)
def test_what_cannot_be_learnt_is_explained(settings, text, known, message):
    with pytest.raises(HistnormError, match=message):
        ProxinetteNormaliser(**settings).fit(text, known)


def test_it_must_be_fitted_first():
    with pytest.raises(HistnormError, match="needs a raw text"):
        ProxinetteNormaliser().normalise("vnde")


@pytest.mark.skipif(not (ROOT.parent / "shared/data").is_dir(), reason="needs the corpora")
def test_middle_low_german_variants_merge_and_other_words_do_not():
    normaliser = ProxinetteNormaliser().fit(read_sentences(ROOT.parent / "shared/data/raw/gml.txt"))
    groups = ["vnde unde", "ik ick yck", "ioden", "boden", "dage daghe", "dagen"]
    forms = [set(normaliser.normalise_words(group.split())) for group in groups]
    assert all(len(each) == 1 for each in forms)
    assert len(set().union(*forms)) == len(groups)


def test_the_command_learns_from_its_own_input(cli, write):
    write("in.txt", KNOWN + LETTER)
    assert cli("normalise", "--method", "proxinette", "in.txt").stdout.count("Min vader") == 2


def test_the_command_passes_on_the_papers_parameters(cli, write):
    write("raw.txt", LETTER)
    write("known.tsv", "".join(f"{word}\tX\n" for word in KNOWN.split()))
    settings = {"clusters": 8, "ngram": 3, "threshold": 0.001, "seed": 4}
    options = [f"--{name}={value}" for name, value in settings.items()]
    cli(
        "train",
        "raw.txt",
        "--method=proxinette",
        "--known=known.tsv",
        "--paper",
        "-omodel",
        *options,
    )
    assert histnorm.load("model").settings().items() >= settings.items()
    assert cli("normalise", "--model", "model", input="vnde").stdout == "unde"


SMALL = [["in", "unde", "vnde", "dat"], ["de", "unde", "dat", "in"], ["de", "vnde", "in"]] * 5


def test_a_threshold_that_is_set_later_takes_effect():
    model = ProxinetteNormaliser(paper=True, clusters=1).fit(SMALL, [["unde"]])
    assert model.normalise("vnde") == "unde"
    model.threshold = 1
    assert model.normalise("vnde") == "vnde"
    assert clone(model).get_params() == model.get_params()
    with pytest.raises(HistnormError, match="threshold must be"):
        model.threshold = 2


@pytest.mark.parametrize("paper", [False, True])
def test_a_change_of_mode_waits_for_the_next_fit(tmp_path, paper):
    model = ProxinetteNormaliser(paper=paper, clusters=1).fit(SMALL, [["unde"]])
    before = model.tokens("vnde")
    model.set_params(paper=not paper).save(tmp_path / "model")
    assert model.tokens("vnde") == histnorm.load(tmp_path / "model").tokens("vnde") == before
    assert model.fit(SMALL, [["unde"]]).tokens("vnde") != before


@pytest.mark.parametrize("text", [float("nan"), [float("nan")], [["a", None]]])
def test_what_is_not_text_is_refused(text):
    with pytest.raises(HistnormError, match="text must be"):
        ProxinetteNormaliser().fit(text)


@pytest.mark.parametrize("known", [None, [["unde"]]])
@pytest.mark.parametrize("damage", [lambda a: a[:-1], lambda a: -1 - a, lambda a: a * np.nan])
def test_damaged_arrays_are_refused(tmp_path, known, damage):
    model = ProxinetteNormaliser(clusters=2).fit(SMALL, known)
    state = model.state()
    for part in "alternations", "contexts" if known else "groups":
        for name, array in state[part]._asdict().items():
            damaged = state[part]._replace(**{name: damage(array)})
            store.write(tmp_path / "model", model.manifest(), state | {part: damaged})
            with pytest.raises(HistnormError, match="damaged"):
                histnorm.load(tmp_path / "model")
