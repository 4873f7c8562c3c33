"""Forms with their lemmas, what is known of each lemma, and rules for the forms that it lacks."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntFlag
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.strings.trie import ROOT, Trie
from histnorm.support.arrays import Flags, Floats, Ints, numbering, require, within
from histnorm.taggers.lemmas.endings import EndingModel
from histnorm.text.folding import list_key

# Rules are learnt from so many of the commonest forms, by endings of up to `_DEPTH` letters.
# An ending that fewer than `_LEAST_COUNT` forms have is no rule, but a form's own entry.
_MODELLED_FORMS, _DEPTH, _LEAST_COUNT = 200_000, 9, 3

Rule = tuple[str, str]
"""The ending that is taken from a form, and that which is added to give its lemma."""
IDENTITY = 0
"""The number of the rule that changes nothing."""


class LetterCase(IntFlag):
    """The ways in which a lemma is written."""

    LOWER = Listing.COMMON.value
    CAPITALISED = Listing.CAPITALISED.value
    UPPER = 4


class LemmaDictionary(NamedTuple):
    """A trie of lower-case words, with arrays that have an entry for each node.

    A frequency is ten times its Zipf value, that is, ten times the log₁₀ of its count per billion.
    """

    trie: Trie
    listed: Ints
    """The node of the form's lemma, in lower case and with a capital. The root stands for none."""
    casings: Ints
    """The `LetterCase` of a lemma, and 0 for any other node."""
    listings: Ints
    """The lexicon's `Listing` of a word, which may have no entry here."""
    frequencies: Ints
    inflected_frequencies: Ints
    """The frequency of all of a lemma's other forms together."""
    sizes: Ints
    """How many forms a lemma has."""
    stated: Ints
    """The node of the form's lemma, where the language's own data gives it."""
    rules: list[list[str]]
    endings: EndingModel
    """P(rule | a form's ending)."""
    augments: list[str]
    """What inflection may put before a stem, such as the `ge` of `ausgeführt`."""

    def check(self) -> None:
        trie, listed, *by_node, rules, endings, _ = self
        require(listed.shape == (trie.size, 2), within(listed, ROOT, trie.size - 1))
        require(*(each.shape == (trie.size,) for each in by_node))
        require({len(rule) for rule in rules} == {2}, within(endings.labels, 0, len(rules) - 1))

    @classmethod
    def build(
        cls,
        entries: Mapping[str, str],
        frequencies: Mapping[str, float],
        stated: Mapping[str, str] | None = None,
        augments: Sequence[str] = (),
        lexicon: Lexicon | None = None,
    ) -> Self:
        """From cased forms with their lemmas, and the probabilities of case-folded words.

        The `stated` entries win over the others. The `lexicon` tells words and names from typos.
        """
        stated = stated or {}
        entries = {lemma: lemma for lemma in chain(entries.values(), stated.values())} | {
            **entries,
            **stated,
        }
        forms, lemmas = _keys(entries), _keys(entries.values())
        words = [*forms, *filter(str.isalpha, frequencies)]
        trie, word_nodes = Trie.build(spelt := Sequences.of(words))
        nodes, lemma_nodes = word_nodes[: len(forms)], trie.find(Sequences.of(lemmas))
        listed, given = np.zeros((trie.size, 2), np.int32), np.zeros(trie.size, np.int32)
        listed[nodes, [int(form[0].isupper()) for form in entries]] = lemma_nodes
        stated_forms, stated_lemmas = (
            trie.find(Sequences.of(_keys(k))) for k in (stated, stated.values())
        )
        given[stated_forms[::-1]] = stated_lemmas[::-1]  # the first entry for a form stands

        casings, listings = np.zeros((2, trie.size), np.uint8)
        cases = np.fromiter(map(casing_of, entries.values()), np.uint8)
        np.bitwise_or.at(casings, lemma_nodes, cases)
        if lexicon:
            listings[word_nodes] = lexicon.look_up(spelt)[1]

        own = np.zeros(trie.size)
        own[word_nodes] = [frequencies.get(word.casefold(), 0.0) for word in words]
        inflected = np.bincount(lemma_nodes, own[nodes] * (nodes != lemma_nodes), trie.size)
        sizes = np.bincount(lemma_nodes, minlength=trie.size).clip(max=255).astype(np.uint8)
        by_node = casings, listings, _zipf(own), _zipf(inflected.astype(float)), sizes, given

        commonest = np.argsort(-own[nodes], kind="stable")[:_MODELLED_FORMS].tolist()
        rules, endings = _learn_rules([(forms[row], lemmas[row]) for row in commonest])
        return cls(trie, listed, *by_node, rules, endings, list(augments))

    def find(self, keys: Sequence[str]) -> Ints:
        """Each word's node, or the root, of which nothing is known."""
        return self.trie.find(Sequences.of(keys)).clip(ROOT)

    def has(self, nodes: Ints) -> Flags:
        """Which of these nodes are listed forms."""
        found: Flags = (self.listed[nodes] != ROOT).any(axis=1)
        return found


def rule_of(form: str, lemma: str) -> Rule:
    stem = min(len(form), len(lemma))
    while form[:stem] != lemma[:stem]:
        stem -= 1
    return form[stem:], lemma[stem:]


def _learn_rules(pairs: Sequence[tuple[str, str]]) -> tuple[list[list[str]], EndingModel]:
    numbers = numbering()
    labels = np.array([numbers[rule] for rule in [("", ""), *(rule_of(*each) for each in pairs)]])
    model = EndingModel.fit([form for form, _ in pairs], labels[1:], _DEPTH, _LEAST_COUNT)
    used, rules = np.union1d(model.labels, [IDENTITY]), list(numbers)
    renumbered = model._replace(labels=used.searchsorted(model.labels).astype(np.int32))
    return [list(rules[number]) for number in used.tolist()], renumbered


def _keys(words: Iterable[str]) -> list[str]:
    return list(map(list_key, words))


def casing_of(lemma: str) -> int:
    if not lemma[0].isupper():
        return LetterCase.LOWER.value
    return (LetterCase.UPPER if lemma.isupper() else LetterCase.CAPITALISED).value


def _zipf(probabilities: Floats) -> Ints:
    return np.array((10 * np.log10(1 + probabilities * 1e9)).round(), np.uint8)
