"""From a tally to the rows of a correction sheet, by how many wrong tokens each would put right."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from histnorm.formats.sheet import Change
from histnorm.languages.facts import facts_of
from histnorm.languages.word_lists import builtin_code
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.stages.overrides import listed_form
from histnorm.normalisers.stages.protection import reshaped
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.review.tally import MARGIN, Occurrences, Tally
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats
from histnorm.text.folding import compose
from histnorm.text.guards import is_guarded

WEIGHTS = Path(__file__).with_name("risk_weights.json")
"""A logistic regression on `risk_features`, which `python -m histnorm.fitting` refits."""

# An unchanged word is doubtful below this confidence, or above this risk of being wrong.
SURE, _LEAST_RISK = 0.9, 0.05
# How much more a wrong change costs than a missed one, which costs 1.
_WRONG_CHANGE = 1.0
# Relative frequencies are taken over at least this many tokens, which shrinks a short text's.
_SHORT_TEXT = 1000
# Added to a word's doubt (1 − confidence) and to the text's mean doubt, to keep their logs finite.
_LEAST_DOUBT, _LEAST_TEXT_DOUBT = 0.003, 0.001
# In nats: the −log P of a word that no lexicon has, and the cap on the excess frequency.
_UNLISTED_COST, _MOST_EXCESS = 20.0, 12

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

_Forms = dict[str, Occurrences]


class WordGroup(NamedTuple):
    """A word in all the cases that were treated alike."""

    text: str
    forms: _Forms
    """What `text` itself became, the commonest first."""
    tokens: int
    confidence: float
    """The mean over its tokens, where one that got another form has none."""
    changed: bool
    """Whether it got more than today's letter shapes."""
    cases: Sequence[str]

    @property
    def suggestion(self) -> str:
        return next(iter(self.forms))

    @property
    def example(self) -> Occurrences:
        return self.forms[self.suggestion]


def ranked_changes(tally: Tally, normaliser: Normaliser) -> list[Change]:
    """Every word that was respelt or is doubtful, by its expected number of wrong tokens.

    A word that the user has settled comes last, and only if it was changed.
    """
    words = list(word_groups(tally))
    tokens = np.array([word.tokens for word in words])
    gains, doubtful = gains_of(words, normaliser)
    shown = doubtful | np.array([word.changed for word in words], bool)
    order = np.lexsort((-tokens, -tokens * gains))
    return [_change(words[row]) for row in order[shown[order]].tolist()]


def gains_of(words: Sequence[WordGroup], normaliser: Normaliser) -> tuple[Floats, Flags]:
    """What checking one token of each word is expected to gain, and which words are doubtful."""
    gains, doubtful = np.zeros(len(words)), np.zeros(len(words), bool)
    if rows := open_rows(words, normaliser):
        chosen = [words[row] for row in rows]
        risks = _risks(risk_features(chosen, normaliser))
        gains[rows] = risks * (1 + _WRONG_CHANGE * np.array([word.changed for word in chosen]))
        doubtful[rows] = (risks > _LEAST_RISK) | [word.confidence < SURE for word in chosen]
    return gains, doubtful


def open_rows(words: Sequence[WordGroup], normaliser: Normaliser) -> list[int]:
    """The words that may be wrong: not settled by the user, nor left alone as guarded or modern."""
    settled = normaliser.from_pairs.corrections | dict(normaliser.exceptions)
    composed = (compose(word.text) for word in words)
    return [
        row
        for row, (word, text) in enumerate(zip(words, composed))
        if (
            word.changed
            or not (is_guarded(text) or word.example.variety.spelling is Spelling.MODERN)
        )
        and not (settled and listed_form(settled, text))
    ]


def word_groups(tally: Tally) -> Iterator[WordGroup]:
    """`Hvad` is counted under `hvad`, but a name that was left unchanged has a row of its own."""
    spellings: dict[str, _Forms] = defaultdict(dict)
    for (word, form), seen in sorted(tally.occurrences.items(), key=lambda item: -item[1].tokens):
        forms, form = spellings[word.strip()], form.strip()  # a row of a `tsv` keeps its spaces
        forms[form] = forms[form].plus(seen) if form in forms else seen
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for word, forms in spellings.items():
        groups[word.lower(), next(iter(forms)).lower()].append(word)
    for (lower, suggestion), cases in groups.items():
        # The row names a case whose correction covers the others.
        text = next((word for word in (lower, lower.title()) if word in cases), cases[0])
        tokens, confidence = 0, 0.0
        for word in cases:
            for form, seen in spellings[word].items():
                tokens += seen.tokens
                confidence += seen.confidence * (form.lower() == suggestion)
        changed = any(
            form not in (word, _reshaped(word, seen.variety))
            for word in cases
            for form, seen in spellings[word].items()
        )
        yield WordGroup(text, spellings[text], tokens, confidence / tokens, changed, cases)


def _reshaped(word: str, variety: Variety) -> str:
    return reshaped(word, facts_of(builtin_code(variety.lang)))


def risk_features(words: Sequence[WordGroup], normaliser: Normaliser) -> dict[str, Floats]:
    """What predicts a wrong suggestion, with a value for each word.

    Confidence is not enough, since a backend is sure of a word for which it finds nothing else.
    `excess_frequency` is log(the word's frequency here / the suggestion's today), which is high
    where an old spelling looks like a rare modern word.
    """
    tokens = np.array([word.tokens for word in words])
    shares = tokens / max(tokens.sum(), _SHORT_TEXT)
    doubts = np.maximum(0, 1 - np.array([word.confidence for word in words]))
    learnt = np.array([normaliser.knows(compose(word.text)) for word in words])
    costs, listed = _look_up(words, normaliser)
    changed = np.array([word.changed for word in words], float)
    return {
        "log_doubt": np.log(doubts + _LEAST_DOUBT),
        "changed": changed,
        "log_doubt_if_changed": changed * np.log(doubts + _LEAST_DOUBT),
        "several_forms": np.array([len(word.forms) > 1 for word in words], float),
        "rarity": costs.clip(max=_UNLISTED_COST) / _UNLISTED_COST,
        "capital": np.array([word.text[:1].isupper() for word in words], float),
        "log_text_doubt": np.full(len(words), np.log(doubts @ shares + _LEAST_TEXT_DOUBT)),
        "excess_frequency": np.clip(np.log(shares) + costs, 0, _MOST_EXCESS) * ~learnt,
        "listed": (listed | learnt).astype(float),
        "learnt": learnt.astype(float),
    }


def _risks(features: dict[str, Floats]) -> Floats:
    """P(the suggestion is wrong) = σ(bias + Σ weight · feature)."""
    weights = json.loads(WEIGHTS.read_bytes())
    terms = (weights[name] * values for name, values in features.items())
    risks: Floats = 1 / (1 + np.exp(-sum(terms, weights["bias"])))
    return risks


def _look_up(words: Sequence[WordGroup], normaliser: Normaliser) -> tuple[Floats, Flags]:
    """How rare each suggestion is today, in nats, and whether a dictionary has it."""
    costs, listed = np.full(len(words), _UNLISTED_COST), np.zeros(len(words), bool)
    by_language = defaultdict(list)
    for row, word in enumerate(words):
        by_language[word.example.variety.lang].append(row)
    for lang, rows in by_language.items():
        forms = Sequences.of([words[row].suggestion.lower() for row in rows])
        if not (lexicons := normaliser.lexicons_for(lang)):
            costs[rows], listed[rows] = 0, True
        for lexicon in lexicons:
            found, listings = lexicon.look_up(forms)
            costs[rows] = np.minimum(costs[rows], found)
            listed[rows] |= listings > 0
    return costs, listed


def _change(word: WordGroup) -> Change:
    """The context has whole words, and then the other forms that the word got."""
    passage = word.example.passage
    left = re.sub(r"^\S*\s", "", passage[:MARGIN])
    right = re.sub(r"\s\S*$", "", passage[-MARGIN:])
    context = f"{left}[{word.text}]{right}"
    if others := [f"{form} ×{seen.tokens}" for form, seen in word.forms.items()][1:]:
        context += f" (also {', '.join(others)})"
    context = _UNPRINTABLE.sub(" ", context).strip()
    return Change(word.text, word.suggestion, word.tokens, round(word.confidence, 2), context)
