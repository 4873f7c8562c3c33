"""A model with valid checksums and a broken state is refused on loading, or else is harmless."""

import random
from copy import deepcopy
from functools import reduce
from math import isfinite, nan
from operator import getitem
from pathlib import Path

import numpy as np
import pytest

import histnorm
from histnorm import HistnormError
from histnorm.models import store

RELEASED = Path(__file__).parents[1] / "released/format-1"
TEXT = (RELEASED / "text.txt").read_text("utf-8")
NAMES = "lookup lev lev-untrained smt ensemble proxinette proxinette-known proxinette-paper hmm"
# Mutants of each model. With `None`, all are tried, which takes a few minutes.
SAMPLE = 60


def leaves(value, path=()):
    """The paths to all parts. Of a long table or list, two entries stand for the rest."""
    yield path
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if isinstance(value, dict) and len(keys) < 20 else keys[:2]:
            yield from leaves(value[key], (*path, key))


def mutants(value):
    if isinstance(value, np.ndarray):
        yield from (value[:-1], value[:0], value[::-1], value[None], 0 * value, value.tolist())
        yield from (value.astype(kind) for kind in (np.float16, np.int8, np.uint64, np.int64, "f8"))
        for odd in (nan, np.inf, -1e30) if value.dtype.kind == "f" else (-1, 0, 2**31 - 1):
            for place in 0, value.size // 2, -1:
                changed = value.copy()
                changed.flat[place] = np.array(odd).astype(value.dtype)
                yield changed
    elif isinstance(value, dict | list):
        yield from (type(value)(), None, 5)
    else:
        yield from (nan, -1, 0, 10**9, 1e300, None, "", "ab")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", NAMES.split())
def test_a_mutant_is_refused_or_runs(name, tmp_path):
    path = RELEASED / f"{name}.model"
    manifest, state = store.read_manifest(path) | {"format": store.FORMAT}, store.read_state(path)
    cases = [
        (place, mutant)
        for place in list(leaves(state))[1:]
        for mutant in mutants(reduce(getitem, place, state))
    ]
    refused = 0
    for place, mutant in random.Random(0).sample(cases, min(SAMPLE or len(cases), len(cases))):
        broken = deepcopy(state)
        reduce(getitem, place[:-1], broken)[place[-1]] = mutant
        store.write(tmp_path / "model", manifest, broken, compress=False)
        try:
            model = histnorm.load(tmp_path / "model")
            tokens = histnorm.Pipeline(**{model.kind: model})(TEXT)
        except HistnormError:
            refused += 1
        else:
            assert all(isfinite(token.confidence) for token in tokens), place
    assert refused


def test_weights_that_are_no_numbers_are_refused(tmp_path):
    path = RELEASED / "ensemble.model"
    state = store.read_state(path)
    state["rerankers"]["by_word"]["output"][0] = nan
    store.write(tmp_path / "model", store.read_manifest(path) | {"format": store.FORMAT}, state)
    with pytest.raises(HistnormError, match="model: damaged"):
        histnorm.load(tmp_path / "model")


def test_a_whole_number_in_place_of_a_float_is_read_as_one(tmp_path):
    path = RELEASED / "lev.model"
    state = store.read_state(path)
    state["speller"]["profile"]["lexicon_bonus"] = 1000
    store.write(tmp_path / "model", store.read_manifest(path) | {"format": store.FORMAT}, state)
    assert histnorm.load(tmp_path / "model").normalise(TEXT)
