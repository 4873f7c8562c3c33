"""The spelling profiles that are estimated from a corpus. `profiles.toml` lists them."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import regex

from histnorm.formats.pairs import read_pairs
from histnorm.languages.facts import FOLDER
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.counting import count_edits, weigh
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.estimation import tune
from histnorm.normalisers.levenshtein.periods import SHORT, gains
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.training.preparation import word_pairs
from histnorm.text.guards import is_guarded

_EDITS = 500
# The per-token penalty is modern + this · (old − modern), where these are the profile's mean gains
# on the two sides of its corpus. A text must gain more than that for the profile to be chosen.
_PENALTY_SHARE = 0.1
# An edit must be seen in this many different words, so that a profile holds no words.
_LEAST_WORDS = 3
_WORD = regex.compile(r"[\p{L}\p{M}ꝰ'’⸗=-]+")


class ProfileOrigin(NamedTuple):
    """An entry of `profiles.toml`, which explains the fields."""

    lang: str
    period: str
    corpus: str
    credit: str
    exclude: str | None = None
    include: str | None = None


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for origin in (ProfileOrigin(**entry) for entry in listed["profile"]):
        yield FOLDER / origin.lang / f"{origin.period}.tsv", estimate(origin, folder)


def estimate(origin: ProfileOrigin, folder: Path) -> str:
    lexicon = builtin_lexicon(origin.lang)
    pairs = word_pairs(read_pairs(folder / origin.corpus / "train.tsv")).map(str.lower)
    pairs = pairs.where(lambda old, new: bool(_WORD.fullmatch(old + new)) and not is_guarded(old))
    weights = weigh(pairs)
    edits = count_edits(weights, _EDITS, _LEAST_WORDS)
    if origin.exclude:
        edits = [edit for edit in edits if origin.exclude not in edit.old]
    if origin.include:
        known = {edit[:2] for edit in edits}
        included = profiles.load(origin.lang, origin.include).edits
        edits += [edit for edit in included if edit[:2] not in known]
    profile = tune(Profile(edits), weights, lexicon, rounds=3)
    speller = Speller(profile, [lexicon])
    old, modern = (
        fmean(gains(speller, [word for word in side[::10] if len(word) <= SHORT]))
        for side in (pairs.originals, pairs.moderns)
    )
    penalty = modern + _PENALTY_SHARE * (old - modern)
    head = [
        f"# Character statistics estimated from {origin.credit}.",
        f"token_penalty\t{penalty:.2f}",
        f"prior_strength\t{len(weights)}",
    ]
    return "\n".join([*head, *profiles.rows(profile.edits), ""])
