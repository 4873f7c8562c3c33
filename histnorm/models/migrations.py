"""Turning what an earlier release saved into today's format.

Each function takes a manifest or a state of format 1, and gives that of format 2. The names here
are those of the files, so they must not follow when the code's names change.
"""

from collections.abc import Mapping
from typing import Any

Saved = dict[str, Any]

_RENAMED_FIELDS = {
    frozenset({"edits", "toll", "trust", "keep", "worth"}): {
        "toll": "token_penalty", "trust": "lexicon_bonus", "worth": "prior_strength",
    },
    frozenset(
        "width margin states edit_cost prior haste compounds unlisted added_edit_cost".split()
    ): {"haste": "heuristic_weight"},
}  # fmt: skip
_FROM_PAIRS = frozenset({"memory", "casing", "joins", "corrections", "has_text"})
_SHAPES = "lower", "title", "upper"
_SMT_FEATURES = (
    "p(s|t) lex(s|t) p(t|s) lex(t|s) phrases joint target word letters backward modern trained "
    "attested unchanged user"
).split()
_WORD_FEATURES = (
    "prior, search cost, memory log count, memory seen, memory share, word memory log count, "
    "word memory seen, smt cost, smt absent, smt odds, word smt cost per letter, lev cost, "
    "lev absent, lev odds, word lev cost, unchanged, edit distance, word length, length change, "
    "word capitalised, general cost, own cost, in dictionary, only capitalised, general listed, "
    "own listed, general excess, own excess, general letters excess, own letters excess, "
    "word general cost, word own cost, word in dictionary, word only capitalised"
).split(", ")
_CONTEXT_FEATURES = (
    "prior, cost out of context, word best confidence, word memory log count, unchanged, "
    "unigram cost, neighbours, user model, words alone, words after previous, words next two, "
    "endings alone, endings after previous, endings next two"
).split(", ")


def manifest_from_1(manifest: Saved) -> Saved:
    """Settings were not checked then. A value that is refused today becomes the nearest one."""
    if manifest.get("kind") != "normaliser":
        return manifest
    settings = dict(manifest["settings"])
    if "min_confidence" in settings:
        settings["min_confidence"] = min(1, max(0, settings["min_confidence"] or 0))
    ignores_period = manifest["method"] in ("lookup", "smt") or settings.get("paper")
    if ignores_period and settings.get("period") not in (None, "modern", "trained"):
        settings["period"] = None
    return manifest | {"settings": settings}


def state_from_1(manifest: Saved, state: Saved) -> Saved:
    state, method = _with_renamed_fields(state), manifest.get("method")
    if method == "lev" and not state["speller"]:
        return {"user_words": state["user_words"], "profiles": {}}
    if state.keys() >= _FROM_PAIRS:  # a built-in backend, or a plugin on `TrainedNormaliser`
        state["casing"] = _casing(**state["casing"])
        if method in ("lev", "smt", "ensemble"):
            state["lexicons"] = _lexicons(state["lexicons"], manifest)
            state["protects_names"] = state.pop("spares_names")
            state |= {"has_backoff": False, "profiles": {}}
    if method in ("smt", "ensemble"):
        weights = state["translator"]["weights"].tolist()
        state["translator"]["weights"] = dict(zip(_SMT_FEATURES, weights))
    if method == "ensemble":
        _name_ensemble_parts(state)
    if method == "hmm":
        state["counts"] = state.pop("sightings")
    return state


def _with_renamed_fields(record: Saved) -> Saved:
    """A record is known by its fields, so it is found in a plugin's state too."""
    names: Mapping[str, str] = _RENAMED_FIELDS.get(frozenset(record), {})
    return {
        names.get(key, key): _with_renamed_fields(each) if isinstance(each, dict) else each
        for key, each in record.items()
    }


def _casing(words: dict[str, str], classes: list[str]) -> Saved:
    """Keys began with the number of a shape."""
    casing: Saved = {"words": {}, "classes": {}}
    for key, cased in words.items():
        casing["words"].setdefault(_SHAPES[int(key[0])], {})[key[1:]] = cased
    for key in classes:
        casing["classes"].setdefault(_SHAPES[int(key[0])], []).append(int(key[1:]))
    return casing


def _lexicons(numbered: Saved, manifest: Saved) -> Saved:
    """The pairs' came last, and the language's came first if it was credited."""
    *general, last = numbered.values()
    has_language = len(general) > 1 or "lexicon" in manifest["provenance"]
    return dict(zip(["language", "user"] if has_language else ["user"], general), pairs=last)


def _name_ensemble_parts(state: Saved) -> None:
    state["sources"] = {
        "smt": state.pop("translator"),
        "lev": state.pop("speller"),
        "plugins": {},
        "has_variants": False,
        "shrinkage": 1 - state.pop("maturity"),
    }
    rerankers = state["rerankers"]
    rerankers["by_word"]["features"] = _WORD_FEATURES
    rerankers["in_context"]["features"] = _CONTEXT_FEATURES
    rerankers["context"]["within_sentences"] = False
