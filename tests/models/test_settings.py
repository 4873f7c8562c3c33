"""Settings and arguments in Python. The pairs are model-labelled."""

import subprocess
import sys
from math import nan

import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

import histnorm
from histnorm import HistnormError, LevenshteinNormaliser, LookupNormaliser
from histnorm.models import registry

PAIRS = [("hvad", "vad"), ("af", "av")]
SWEDISH = [("Hvad skrifver hon och hvarför är det så?", "Vad skriver hon och varför är det så?")]
GERMAN = [("Es iſt nicht ſo, vnd er kam mit jhr.", "Es ist nicht so, und er kam mit ihr.")]


@pytest.fixture(params=["lookup", "lev", "smt", "ensemble"])
def backend(request):
    return registry.find("normaliser", request.param)


@pytest.mark.parametrize(
    "setting",
    [
        {"min_confidence": 90},
        {"min_confidence": nan},
        {"min_confidence": "0.5"},
        {"lang": 5},
        {"period": "1066"},
        {"period": 1850},
        {"exceptions": ["af"]},
        {"exceptions": {"af": nan}},
        {"lexicon": "vad"},
        {"lexicon": {"vad": -1}},
        {"inflections": "no"},
        {"min_confidnce": 0.5},
    ],
    ids=str,
)
def test_a_bad_setting_is_named_wherever_it_is_given(setting, tmp_path):
    (name,) = setting
    LevenshteinNormaliser("sv").save(path := tmp_path / "file")
    for give in (
        lambda: LevenshteinNormaliser(**setting),
        lambda: LevenshteinNormaliser().set_params(**setting),
        lambda: histnorm.load(path, **setting),
    ):
        with pytest.raises(HistnormError, match=name) as caught:
            give()
        assert str(path) not in str(caught.value)


def test_a_setting_that_is_changed_after_use_takes_effect():
    lev = LevenshteinNormaliser("sv", period="1850")
    assert lev.normalise("de voro af Kongl. Theil") == "de voro av Kongl. Theil"
    lev.inflections, lev.lexicon, lev.exceptions = True, ["af"], {"kongl.": "kunglig"}
    assert lev.normalise("de voro af Kongl.") == "de var af Kunglig"
    lev.exceptions["de"] = "dom"
    assert lev.normalise("de") == "dom"
    assert lev.set_params(lang="de", inflections=False).normalise("Theil") == "Teil"


def test_a_second_fit_forgets_a_detected_language_but_not_a_given_one(tmp_path):
    lev = LevenshteinNormaliser().fit(SWEDISH)
    lev.save(tmp_path / "model")
    assert (lev.lang, clone(lev).lang) == ("sv", None)
    assert lev.fit(GERMAN).lang == histnorm.load(tmp_path / "model").fit(GERMAN).lang == "de"
    assert LevenshteinNormaliser("sv").fit(SWEDISH).fit(GERMAN).lang == "sv"


def test_a_fit_that_fails_leaves_the_model_as_it_was():
    lev = LevenshteinNormaliser().fit(SWEDISH)
    with pytest.raises(HistnormError):
        lev.fit([])
    assert (lev.lang, lev.normalise("hvad")) == ("sv", "vad")


@pytest.mark.parametrize(
    "data", [(["af", "at"], ["av", "att"]), (["af"],), ([("af", nan)],), (None,), ([(1, 2, 3)],)]
)
def test_what_is_not_pairs_is_refused(backend, data):
    with pytest.raises(HistnormError, match="pairs"):
        backend("xx").fit(*data)


@pytest.mark.parametrize("modern", ["vad av", ["vad av"]])
@pytest.mark.parametrize("method", ["smt", "ensemble"])
def test_modern_text_is_not_taken_letter_by_letter(method, modern):
    with pytest.raises(HistnormError, match="modern must be"):
        registry.find("normaliser", method)("xx").fit(PAIRS, modern=modern)


def test_text_and_words_must_be_what_they_are_called():
    model = LookupNormaliser().fit(PAIRS)
    wrong = {
        model.normalise: [nan, None, b"af", ["af"]],
        model.tokens: [nan],
        model.normalise_words: ["af", ["af", nan], None],
    }
    for call, values in wrong.items():
        for value in values:
            with pytest.raises(HistnormError, match="must be a"):
                call(value)


def test_a_clone_has_the_settings_and_is_untrained(backend):
    model = backend("xx", exceptions={"af": "utav"}, period="trained").fit(PAIRS)
    copy = clone(model)
    assert copy.get_params() == model.get_params() and not copy.knows("hvad")
    assert copy.fit(PAIRS).predict(["hvad", "af"]) == ["vad", "utav"]


def test_scikit_learn_can_search_for_settings():
    def accuracy(model, pairs):
        return histnorm.evaluate(pairs, model.predict([old for old, _ in pairs])).accuracy

    search = GridSearchCV(
        LookupNormaliser("xx"), {"min_confidence": [1, 0]}, scoring=accuracy, cv=2
    )
    assert search.fit(PAIRS * 2).best_params_ == {"min_confidence": 0}


def test_using_a_model_does_not_import_scikit_learn():
    script = (
        "import histnorm, sys; model = histnorm.LevenshteinNormaliser('sv'); "
        "model.get_params(), model.predict(['af']); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
