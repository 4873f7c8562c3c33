"""Which word another is a spelling of: by the paper, towards known words, or within a corpus.

Each is called with words and their `rows` in the raw text's tables, `MISSING` if it lacks them.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import Levenshtein
import numpy as np

from histnorm.normalisers.proxinette.contexts import NeighbourCounts
from histnorm.normalisers.proxinette.search import Targets
from histnorm.normalisers.proxinette.similarity import Proxinette
from histnorm.strings.trie import MISSING
from histnorm.support.arrays import LARGEST, Floats, Ints, require, within
from histnorm.text.batch import Candidate

# The confidence of the paper's choice is the two words' Levenshtein ratio to this power.
_RATIO_POWER = 4

# The cost at which a known word is as likely as none, unless the contexts say otherwise.
_EVEN_COST = 1.5
# How much the contexts count beside the spelling. More reaches further, and to unrelated words.
_CONTEXT_WEIGHT = 0.5
# The highest edit cost that is searched, since the contexts rarely outweigh a higher one.
_KNOWN_BUDGET = 4.5
# Known words that are offered for one word.
_OFFERED = 5

# What one step within a corpus may cost, and a chain such as yck, ick, ik. More merges more forms.
_STEP_BUDGET, _CHAIN_BUDGET = 0.5, 1.0
# A step's cost falls by discount · (overlap − usual) / (1 − usual), for the contexts' overlap.
_USUAL_OVERLAP, _MOST_DISCOUNT = 0.6, 0.6
# For a word with n tokens, the discount is the most discount · n / (n + this).
_DISCOUNT_SHRINKAGE = 5


@dataclass
class ByPaper:
    """The most similar known words that are in the word's cluster, with ties in random order.

    The paper has no confidence. The one given here never changes the choice.
    """

    known: Sequence[str]
    known_rows: Ints
    proxinette: Proxinette
    labels: Ints
    threshold: float
    seed: int

    def __call__(self, words: Sequence[str], rows: Ints) -> Iterator[list[Candidate]]:
        labels = np.where(rows == MISSING, MISSING, self.labels[rows])
        similar = self.proxinette.most_similar(words, self.threshold)
        for word, label, best in zip(words, labels, similar):
            forms = sorted(self.known[i] for i in best[self.labels[self.known_rows[best]] == label])
            if len(forms) > 1:
                random.Random(f"{self.seed} {word}").shuffle(forms)
            shares = [Levenshtein.ratio(word, form) ** _RATIO_POWER / len(forms) for form in forms]
            yield [*map(Candidate, forms, shares), Candidate(word, 1 - sum(shares))]


@dataclass
class TowardsKnown:
    """Known words compete with the word itself, on their spelling and their contexts together."""

    known: Targets
    known_rows: Ints
    contexts: NeighbourCounts

    def __call__(self, words: Sequence[str], rows: Ints) -> Iterator[list[Candidate]]:
        sources, targets, costs = self.known.search(words, _KNOWN_BUDGET)
        scores, seen = _EVEN_COST - costs, rows[sources] != MISSING
        evidence = self.contexts.log_bayes_factor(
            rows[sources[seen]], self.known_rows[targets[seen]]
        )
        scores[seen] += _CONTEXT_WEIGHT * np.arcsinh(evidence / 2)  # grows as a logarithm
        totals = 1 + np.bincount(sources, np.exp(scores), len(words))
        shares = np.exp(scores) / totals[sources]
        order = np.lexsort((-scores, sources))
        edges = np.searchsorted(sources, np.arange(len(words) + 1)).tolist()
        for word, total, start, end in zip(words, totals.tolist(), edges, edges[1:]):
            best = order[start:end][:_OFFERED]
            forms = map(self.known.words.__getitem__, targets[best].tolist())
            candidates = [Candidate(word, 1 / total), *map(Candidate, forms, shares[best].tolist())]
            yield sorted(candidates, key=lambda candidate: -candidate.confidence)


class Groups(NamedTuple):
    """For each word, the head of its group of spellings, and the cost of the steps to that."""

    heads: Ints
    costs: Floats

    def check(self) -> None:
        require(self.heads.ndim == 1, self.costs.shape == self.heads.shape)
        require(within(self.heads, 0, len(self.heads) - 1), within(self.costs, 0, LARGEST))

    @classmethod
    def learn(cls, words: Targets, rows: Ints, counts: Ints, contexts: NeighbourCounts) -> Self:
        """Let each word join a more frequent one. `words` come by falling frequency."""
        numbers = np.arange(len(rows))
        discounts = _MOST_DISCOUNT * counts / (counts + _DISCOUNT_SHRINKAGE)
        sources, targets, costs = words.search(words.words, _STEP_BUDGET + discounts, numbers)
        own = contexts.log_bayes_factor(rows, rows)
        overlaps = contexts.log_bayes_factor(rows[sources], rows[targets])
        overlaps /= np.minimum(own[sources], own[targets]).clip(1)
        excess = (overlaps.clip(max=1) - _USUAL_OVERLAP) / (1 - _USUAL_OVERLAP)
        costs = np.maximum(costs - discounts[sources] * excess, costs / 4)
        near = costs < _STEP_BUDGET
        heads, totals = numbers.tolist(), [0.0] * len(rows)
        for source, target, cost in zip(
            *(column[near].tolist() for column in (sources, targets, costs))
        ):
            if totals[target] + cost < (
                _CHAIN_BUDGET if heads[source] == source else totals[source]
            ):
                heads[source], totals[source] = heads[target], totals[target] + cost
        return cls(np.array(heads, np.int32), np.array(totals, np.float32))


@dataclass
class WithinCorpus:
    """A word becomes the head of its group, and a new one joins the nearest group, if any."""

    corpus: Targets
    corpus_rows: Ints
    groups: Groups

    def __call__(self, words: Sequence[str], rows: Ints) -> Iterator[list[Candidate]]:
        members, steps = np.searchsorted(self.corpus_rows, rows), np.zeros(len(words))
        new = np.flatnonzero(~np.isin(rows, self.corpus_rows))
        members[new] = MISSING
        if len(new):
            sources, targets, costs = self.corpus.search(
                [words[i] for i in new.tolist()], _STEP_BUDGET
            )
            found, first = np.unique(sources, return_index=True)
            members[new[found]], steps[new[found]] = targets[first], costs[first]
        heads, costs = self.groups.heads[members], self.groups.costs[members] + steps
        members[costs >= _CHAIN_BUDGET] = MISSING
        confidences = np.exp(-costs / 2).tolist()
        for word, member, head, sure in zip(words, members.tolist(), heads.tolist(), confidences):
            form = word if member == MISSING else self.corpus.words[head]
            yield (
                [Candidate(word)]
                if form == word
                else [Candidate(form, sure), Candidate(word, 1 - sure)]
            )
