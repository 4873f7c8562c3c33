import json
import zipfile
from typing import NamedTuple

import numpy as np
import pytest

import histnorm
from histnorm import HistnormError
from histnorm.models import store
from histnorm.support.records import rebuild


class Inner(NamedTuple):
    values: np.ndarray


class Outer(NamedTuple):
    inner: Inner
    name: str


@pytest.fixture
def model(tmp_path):
    histnorm.LookupNormaliser().fit([("hvad", "vad")]).save(tmp_path / "model")
    return tmp_path / "model"


def rewrite(path, **members):
    with zipfile.ZipFile(path) as archive:
        content = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (content | members).items():
            archive.writestr(name, data)


def test_state_comes_back_as_it_was_saved(tmp_path):
    words = {"array": "state.npy", "../ſ": {"file": 1}}  # users' words cannot pose as parts
    store.write(
        tmp_path / "m", {}, {"outer": Outer(Inner(np.arange(3)), "x"), "raw": b"\0", "words": words}
    )
    state = store.read_state(tmp_path / "m")
    outer = rebuild(Outer, state["outer"])
    assert (outer.inner.values.tolist(), outer.name, state["raw"], state["words"]) == (
        [0, 1, 2],
        "x",
        b"\0",
        words,
    )


def test_any_damage_is_one_clear_error_or_harmless(model):
    whole = model.read_bytes()
    cut = [whole[:size] for size in range(0, len(whole), 37)]
    flipped = [
        whole[:at] + bytes([whole[at] ^ 85]) + whole[at + 1 :] for at in range(0, len(whole), 3)
    ]
    errors = set()
    for damaged in cut + flipped:
        model.write_bytes(damaged)
        try:
            assert histnorm.load(model).normalise("hvad") == "vad"
        except HistnormError as error:
            errors.add(str(error))
    assert errors == {f"{model}: damaged, or not a histnorm model"}


def test_a_newer_format_asks_for_an_upgrade(model):
    rewrite(model, **{"manifest.json": json.dumps({"format": 99, "histnorm": "9.0"})})
    with pytest.raises(HistnormError, match=r"saved by histnorm 9.0 .* upgrade"):
        histnorm.load(model)


def test_a_pickle_is_never_opened(model, tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}], object), allow_pickle=True)
    members = {
        "state.json": json.dumps({"array": "x.npy"}),
        "x.npy": (tmp_path / "objects.npy").read_bytes(),
    }
    rewrite(model, **members)
    with pytest.raises(HistnormError, match="damaged"):
        store.read_state(model)
