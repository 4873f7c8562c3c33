"""The files that ship in `histnorm/languages/data`."""

import lzma
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import histnorm
from histnorm.fitting.corpora import origins
from histnorm.languages import vetting, word_lists
from histnorm.languages.facts import FOLDER, facts_of
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.built_in.homographs import ContextModel

PROFILES = sorted(f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("*/*.tsv"))
# "About 1,500" is the most that a model-written list may have.
MOST_ENTRIES = 1650


def having(file):
    langs = sorted(path.relative_to(FOLDER).parts[0] for path in FOLDER.glob(f"*/{file}"))
    return pytest.mark.parametrize("lang", langs)


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_has_short_edits_and_not_words(name):
    edits = profiles.load(*name.split("/")).profile.edits
    assert edits
    assert [edit for edit in edits if len(edit.old) > 7] == []


@pytest.mark.parametrize("name", PROFILES)
def test_a_word_list_is_short_and_says_who_wrote_it(name):
    lines = (FOLDER / f"{name}.tsv").read_text("utf-8").splitlines()
    entries = sum("→" in line.partition("#")[0] for line in lines)
    assert entries <= MOST_ENTRIES
    assert not entries or lines[0].startswith("# Model-written")


def test_todays_periods_include_those_of_the_first_release():
    released = """de/1400 de/1600 de/1850 en/1600 en/1750 es/1600 fr/1650 hu/1500 hu/1850 is/1450
        is/1900 sl/1800 sl/1880 sv/1650 sv/1850 sv/1900"""
    assert set(released.split()) <= set(PROFILES)


def test_each_estimated_profile_has_its_corpus_and_its_credit():
    credits = {
        profiles.estimated_path(f"{origin.lang}/{origin.period}"): origin.credit
        for origin in origins()
        if origin.estimate
    }
    assert set(FOLDER.glob("*/estimated/*.tsv")) == credits.keys()
    for path, credit in credits.items():
        assert credit and credit in path.read_text("utf-8").partition("\n")[0]


@having("language.toml")
def test_a_languages_patterns_compile(lang):
    facts = facts_of(lang)
    re.compile(facts.unsplit)
    for pattern, replacement, *_ in (*facts.archaic_inflections, *facts.abolished, *facts.outdated):
        re.sub(pattern, replacement, "")


@having("language.toml")
def test_a_homograph_is_in_one_set_and_has_a_rival(lang):
    sets = [each.split() for each in facts_of(lang).homographs]
    counts = Counter(word for each in sets for word in each)
    assert [word for word, count in counts.items() if count > 1] == []
    assert all(len(each) > 1 for each in sets)


@having("estimated/homographs.npz")
def test_a_context_model_can_be_searched(lang):
    keys, weights = ContextModel.of(lang)
    assert len(keys) == len(weights) > 0
    assert (np.diff(keys) >= 0).all()


@having("estimated/verdicts.xz")
def test_the_verdicts_are_for_the_installed_frequency_list(lang):
    words = word_lists.frequencies(lang)
    assert len(lzma.decompress(vetting.path_of(lang).read_bytes())) == len(words)
    # Out of step, the commonest words would be rejected as often as the rarest.
    accepted = np.array(list(vetting.verdicts(lang, words).values())) > 0
    assert accepted[:1000].mean() > 0.9 > accepted[-1000:].mean()


def test_built_in_data_is_under_five_megabytes():
    files = (path for path in Path(histnorm.__file__).parent.rglob("*") if path.is_file())
    data = (path for path in files if path.suffix not in (".py", ".pyc"))
    assert sum(path.stat().st_size for path in data) < 5_000_000
