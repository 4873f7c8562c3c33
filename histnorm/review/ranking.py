"""From a tally to the rows of a correction sheet, by how many wrong tokens each would put right."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from histnorm.formats.sheet import Change
from histnorm.normalisers.base import Normaliser, listed_form
from histnorm.normalisers.lexical import LexicalNormaliser
from histnorm.normalisers.trained import MODERN, TrainedNormaliser
from histnorm.review.tally import MARGIN, Sightings, Tally
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Flags, Floats
from histnorm.text.folding import compose
from histnorm.text.guards import is_guarded

# The log-odds that a suggestion is wrong: a logistic regression on training texts in six languages,
# under built-in profiles and trained models. The terms are explained in `_risks`.
_BASE, _DOUBT, _RUN_DOUBT, _EXCESS, _LISTED, _LEARNT = 3.26, 0.62, 0.74, 0.15, -1.04, -0.9
# An unchanged word is doubtful below this confidence, or above this risk of being wrong.
_SURE, _LEAST_RISK = 0.9, 0.05
# Tokens. A shorter text says little of how frequent a word is, or how hard the spelling.
_SHORT_TEXT = 1000
# Added to a word's doubt and to the text's, so that certainty has a logarithm.
_LEAST_DOUBT, _LEAST_RUN_DOUBT = 0.01, 0.001
# In nats: how rare a word is that no lexicon has, and the most that being too common may count.
_UNLISTED_COST, _MOST_EXCESS = 20.0, 12

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

Forms = dict[str, Sightings]


class _Word(NamedTuple):
    """A word in all the cases that were treated alike."""

    text: str
    forms: Forms
    """What `text` itself became, the commonest first."""
    tokens: int
    confidence: float
    """The mean over its tokens, where one that got another form has none."""
    changed: bool

    @property
    def suggestion(self) -> str:
        return next(iter(self.forms))

    @property
    def example(self) -> Sightings:
        return self.forms[self.suggestion]


def worth_checking(tally: Tally, normaliser: Normaliser) -> list[Change]:
    """Every word that was changed or is doubtful, those that are likely to gain most first.

    A word that the user has settled gains nothing, so it comes last, and only if it was changed.
    """
    words = list(_words(tally))
    composed = [compose(word.text) for word in words]
    changed = np.array([word.changed for word in words], bool)
    corrections = normaliser.corrections if isinstance(normaliser, TrainedNormaliser) else {}
    settled = corrections | normaliser.exceptions
    is_open = np.array(
        [
            (word.changed or not (is_guarded(text) or word.example.variety.period == MODERN))
            and not (settled and listed_form(settled, text))
            for word, text in zip(words, composed)
        ],
        bool,
    )
    tokens, gains = np.array([word.tokens for word in words]), np.zeros(len(words))
    shown = changed.copy()
    if rows := np.flatnonzero(is_open).tolist():
        learnt = np.array([normaliser.knows(composed[row]) for row in rows])
        risks, doubtful = _risks([words[row] for row in rows], learnt, normaliser)
        gains[rows], shown[rows] = tokens[rows] * risks, changed[rows] | doubtful
    order = np.lexsort((-tokens, -gains))
    return [_change(words[row]) for row in order[shown[order]].tolist()]


def _words(tally: Tally) -> Iterator[_Word]:
    """`Hvad` is counted under `hvad`, but a name that was spared has a row of its own."""
    spellings: dict[str, Forms] = defaultdict(dict)
    for (word, form), seen in sorted(tally.sightings.items(), key=lambda item: -item[1].tokens):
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
        changed = any(list(spellings[word]) != [word] for word in cases)
        yield _Word(text, spellings[text], tokens, confidence / tokens, changed)


def _risks(words: Sequence[_Word], learnt: Flags, normaliser: Normaliser) -> tuple[Floats, Flags]:
    """The probability that each suggestion is wrong, and whether that makes it doubtful.

    A backend is sure of a word for which it finds nothing else. So this also asks how unsure it was
    of the whole text, whether a dictionary has the suggestion, and how many times commoner that is
    here than today: an old spelling may look like a rare modern word.
    """
    tokens = np.array([word.tokens for word in words])
    shares = tokens / max(tokens.sum(), _SHORT_TEXT)
    doubts = np.maximum(0, 1 - np.array([word.confidence for word in words]))
    costs, listed = _look_up(words, normaliser)
    listed |= learnt
    excess = np.clip(np.log(shares) + costs, 0, _MOST_EXCESS) * ~learnt
    odds = np.exp(
        _BASE
        + _DOUBT * np.log(doubts + _LEAST_DOUBT)
        + _RUN_DOUBT * np.log(doubts @ shares + _LEAST_RUN_DOUBT)
        + _EXCESS * excess
        + _LISTED * listed
        + _LEARNT * learnt
    )
    risks = odds / (1 + odds)
    return risks, (doubts > 1 - _SURE) | (risks > _LEAST_RISK)


def _look_up(words: Sequence[_Word], normaliser: Normaliser) -> tuple[Floats, Flags]:
    """How rare each suggestion is today, in nats, and whether a dictionary has it."""
    if not isinstance(normaliser, LexicalNormaliser):
        return np.zeros(len(words)), np.ones(len(words), bool)
    costs, listed = np.full(len(words), _UNLISTED_COST), np.zeros(len(words), bool)
    by_language = defaultdict(list)
    for row, word in enumerate(words):
        by_language[word.example.variety.lang].append(row)
    for lang, rows in by_language.items():
        forms = Sequences.of([words[row].suggestion.lower() for row in rows])
        for lexicon in normaliser.lexicons(lang):
            found, listings = lexicon.look_up(forms)
            costs[rows] = np.minimum(costs[rows], found)
            listed[rows] |= listings > 0
    return costs, listed


def _change(word: _Word) -> Change:
    """The context has whole words, and then the other forms that the word got."""
    passage = word.example.passage
    left = re.sub(r"^\S*\s", "", passage[:MARGIN])
    right = re.sub(r"\s\S*$", "", passage[-MARGIN:])
    context = f"{left}[{word.text}]{right}"
    if others := [f"{form} ×{seen.tokens}" for form, seen in word.forms.items()][1:]:
        context += f" (also {', '.join(others)})"
    context = _UNPRINTABLE.sub(" ", context).strip()
    return Change(word.text, word.suggestion, word.tokens, round(word.confidence, 2), context)
