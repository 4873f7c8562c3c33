"""Noticing that a model has been trained on the text that it is tested on."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from histnorm.evaluation.materials import InputHash
from histnorm.evaluation.systems import System
from histnorm.models.base import Model
from histnorm.text.pairs import Split

# A leak is suspected if a model knows this share of a test text with so many distinct words.
_SUSPECT_SHARE, _SUSPECT_WORDS = 0.98, 100


def leaks(
    inputs: Collection[InputHash],
    systems: Mapping[str, System],
    taggers: Mapping[str, Model],
    splits: Sequence[Split],
) -> Iterator[str]:
    """Warn where a test file has the hash of a training file, or nearly all its words are known."""
    train = {file.sha256 for file in inputs if file.role == "train"}
    learnt = [
        (name, train if system.backend else _hashes(system.normaliser))
        for name, system in systems.items()
    ] + [(name, _hashes(tagger)) for name, tagger in taggers.items()]
    caught, is_folded = set(), len(splits) > 1
    if is_folded:  # the methods that are trained here never see the fold that they are scored on
        learnt = [each for each in learnt if each[1] is not train]
    for file in inputs:
        names = [name for name, hashes in learnt if file.sha256 in hashes]
        if names and file.role in ("train" if is_folded else "test", "tagged"):
            caught |= set(names)
            yield f"{', '.join(names)}: trained on {file.name}, so the scores on it are too good"
    words = set(splits[-1].held_out.originals if splits else ())
    enough = _SUSPECT_SHARE * len(words)
    names = [name for name in systems if len(systems[name].known(words)) >= enough]
    if len(words) >= _SUSPECT_WORDS and (names := [name for name in names if name not in caught]):
        yield f"{', '.join(names)}: nearly every test word is known; was the test text trained on?"


def _hashes(model: Model) -> set[str]:
    return set(model.provenance.get("files", {}).values())
