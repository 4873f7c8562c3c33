"""Rebuild the estimated profiles: `python -m histnorm.normalisers.levenshtein.profiles FOLDER`.

FOLDER holds the corpora under the paths below. Only their training files are read.
"""

import sys
from pathlib import Path
from statistics import fmean

import regex

from histnorm.formats.pairs import read_pairs
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.counting import count_edits, weigh
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.estimation import tune
from histnorm.normalisers.levenshtein.periods import SHORT, gains
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.trained import prepare
from histnorm.text.guards import is_guarded

CORPORA = {
    "de-1400": ("pairs/de-anselm", "the Anselm corpus (CC BY-SA 3.0)"),
    "de-1600": ("pairs/de-ridges", "the RIDGES corpus (CC BY 3.0)"),
    "es-1600": ("pairs/es", "the Post Scriptum corpus"),
    "fr-1650": ("parallel/fr", "FreEMnorm by Gabay, Gambette and Poinhos (CC BY 4.0)"),
    "hu-1500": ("pairs/hu", "the Old Hungarian corpus of the HGDS project"),
    "is-1450": ("pairs/is", "IcePaHC (LGPL 3)"),
    "sl-1800": ("pairs/sl-bohoric", "goo300k (CC BY-SA 4.0)"),
    "sv-1650": ("pairs/sv", "the Gender and Work corpus"),
}

_EDITS = 500
# The toll is what the profile gains on its corpus's modern side, and this share of what it gains
# more on the old side. A text must be about that old-fashioned for the profile to be chosen.
_TOLL_SHARE = 0.1
# An edit must be seen in this many different words, so that a profile holds no words.
_LEAST_WORDS = 3
_WORD = regex.compile(r"[\p{L}\p{M}ꝰ'’⸗=-]+")


def estimate(name: str, corpus: Path, credit: str) -> str:
    lexicon = builtin_lexicon(lang := name.partition("-")[0])
    pairs = prepare(read_pairs(corpus / "train.tsv")).map(str.lower)
    pairs = pairs.where(lambda old, new: bool(_WORD.fullmatch(old + new)) and not is_guarded(old))
    weights = weigh(pairs)
    edits = count_edits(weights, _EDITS, _LEAST_WORDS)
    if lang == "de":  # prints have `ß` and `ae` where these corpora have `ſz` and `aͤ`
        edits = [edit for edit in edits if "ß" not in edit.old]
        known = {edit[:2] for edit in edits}
        edits += [edit for edit in profiles.load("de", "1850").edits if edit[:2] not in known]
    profile = tune(Profile(edits), weights, lexicon, rounds=3)
    speller = Speller(profile, [lexicon])
    old, modern = (
        fmean(gains(speller, [word for word in side[::10] if len(word) <= SHORT]))
        for side in (pairs.originals, pairs.moderns)
    )
    toll = modern + _TOLL_SHARE * (old - modern)
    head = [
        f"# Character statistics estimated from {credit}.",
        f"toll\t{toll:.2f}",
        f"worth\t{len(weights)}",
    ]
    return "\n".join([*head, *profiles.rows(profile.edits), ""])


if __name__ == "__main__":
    for name, (corpus, credit) in CORPORA.items():
        table = estimate(name, Path(sys.argv[1], corpus), credit)
        (profiles.FOLDER / f"{name}.tsv").write_bytes(table.encode())
