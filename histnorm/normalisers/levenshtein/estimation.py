"""Learning edits from pairs: first by counting, then by making the right forms win the search."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log

import numpy as np

from histnorm.arrays import Floats
from histnorm.normalisers.levenshtein.edits import Edit, Profile
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.ranking import shares
from histnorm.strings.aligner import DELETED, align
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import END, START
from histnorm.text.folding import plain
from histnorm.text.pairs import Pairs
from histnorm.text.sampling import even_sample

Weights = Mapping[tuple[str, str], float]
"""Lower-case (old, modern) pairs, and how much each counts."""

Key = tuple[str, str, str, str]
"""An edit's old and new letters, and its left and right context."""

_LONGEST_SIDE = 3
_MOST_EDITS = 1000
# A pair counts as its frequency to this power: at 0 rare words rule, and at 1 frequent ones.
_TOKEN_POWER = 0.6
# Sightings of a context before it is trusted over the edit's general rate.
_CONTEXT_PRIOR = 3.0
# Letters that are never modern would make their edits free. This is how cheap they may get.
_LEAST_COST = -4.0
# An insertion can repeat without reading a letter, so it must always cost something.
_LEAST_INSERTION_COST = 0.3
# How firmly tuning holds the costs to what was counted, and how many words it looks at.
_STIFFNESS = 0.3
_TUNING_WORDS = 8000
_TUNING_LIMITS = Limits(width=8, margin=6.0, states=1500, haste=1.5)


def learn_profile(pairs: Pairs, lexicon: Lexicon, built_in: Profile, rounds: int = 2) -> Profile:
    """The edits that the pairs show, leaning on a built-in profile as far as the pairs are few."""
    weights = weigh(pairs, power=0.2)
    share = len(weights) / (len(weights) + built_in.worth)
    known = {edit._replace(cost=0): edit.cost for edit in built_in.edits}
    costs = {key: cost - log(1 - share) for key, cost in known.items()}
    for edit in count_edits(weights, _MOST_EDITS):
        key = edit._replace(cost=0)
        blend = share * edit.cost + (1 - share) * known.get(key, np.inf)
        costs[key] = blend if key in known else edit.cost - log(share)
    edits = [edit._replace(cost=cost) for edit, cost in costs.items()]
    profile = built_in._replace(edits=edits, trust=(1 - share) * built_in.trust)
    return tune(profile, weights, lexicon, rounds, _STIFFNESS / share)


def weigh(pairs: Pairs, power: float = _TOKEN_POWER) -> Weights:
    lowered = pairs.map(lambda word: word.lower().replace("’", "'"))
    return {pair: count**power for pair, count in Counter(lowered).items()}


def changes(pairs: Sequence[tuple[str, str]]) -> Iterator[list[Key]]:
    """For each pair, the stretches in which it differs. A long stretch goes letter by letter."""
    alignment = align([old for old, _ in pairs], [new for _, new in pairs])
    links, new_starts = alignment.links.tolist(), alignment.new.offsets.tolist()
    for (old, new), start, shift in zip(pairs, alignment.old.offsets.tolist(), new_starts):
        old, new, found = START + old + END, START + new + END, []
        steps = [
            (i, j - shift) for i, j in enumerate(links[start : start + len(old)]) if j != DELETED
        ]
        first = 0
        for last, (i, j) in enumerate(steps[1:], 1):
            if plain(old[i]) != new[j]:
                continue
            i0, j0 = steps[first]
            if max(i - i0, j - j0) <= _LONGEST_SIDE + 1:
                spans = [(i0 + 1, i, j0 + 1, j)]
            else:
                between = zip(steps[first:last], steps[first + 1 : last + 1])
                spans = [(a + 1, b, c + 1, d) for (a, c), (b, d) in between]
                spans += [(a, a + 1, c, c + 1) for a, c in steps[first + 1 : last]]
            spans.append((i, i + 1, j, j + 1))
            found += [
                (old[a:b], new[c:d], old[a - 1], old[b])
                for a, b, c, d in spans
                if old[a:b] != new[c:d] and max(b - a, d - c) <= _LONGEST_SIDE
            ]
            first = last
        yield found


def count_edits(weights: Weights, limit: int, least_words: int = 1) -> list[Edit]:
    """The `limit` most telling edits, at -log P(old | new) + log P(old | old)."""
    weights = _fold_long_s(weights)
    counts: dict[Key, float] = Counter()  # type: ignore[assignment]
    edited: dict[str, float] = Counter()  # type: ignore[assignment]
    words = Counter[Key]()
    for found, weight in zip(changes(list(weights)), weights.values()):
        for old, new, left, right in found:
            for context in ("", ""), (left, ""), ("", right):
                counts[old, new, *context] += weight
                words[old, new, *context] += 1
            for letter in new:
                edited[letter] += weight
    olds, news = (_substrings(weights, side) for side in (0, 1))

    def copying(old: str) -> float:
        return sum(
            log((news[letter] - edited[letter] + 0.5) / (news[letter] + 5)) for letter in old
        )

    scored = []
    for (old, new, left, right), count in counts.items():
        general = counts[old, new, "", ""]
        cost, gain = copying(old) - log(general / (news[new] + 5)), general
        if left or right:
            rate, seen = general / olds[old], olds[left + old + right]
            lift = (count + _CONTEXT_PRIOR * rate) / (seen + _CONTEXT_PRIOR) / rate
            cost, gain = cost - log(lift), 0.5 * (count * log(lift) - (count - seen * rate)) - 0.5
        if gain > 0 and words[old, new, left, right] >= least_words:
            scored.append((gain, Edit(old, new, max(cost, copying(old), _least(old)), left, right)))
    return [edit for _, edit in sorted(scored, reverse=True)[:limit]]


def tune(
    profile: Profile, weights: Weights, lexicon: Lexicon, rounds: int, stiffness: float = _STIFFNESS
) -> Profile:
    """Adjust the costs so that each word's gold form is likely among those the search finds."""
    from scipy.optimize import minimize

    pairs = sorted(weights, key=lambda pair: -weights[pair])
    if len(pairs) > _TUNING_WORDS:  # the commonest, and an even sample of the others
        half = _TUNING_WORDS // 2
        pairs = [*pairs[:half], *even_sample(pairs[half:], half)]
    counted = {edit._replace(cost=0): edit.cost for edit in profile.edits}
    for _ in range(rounds if counted else 0):
        speller = Speller(profile, [lexicon], _TUNING_LIMITS)
        loss = _Loss(speller, pairs, np.array([weights[pair] for pair in pairs]))
        prior = np.array([counted[edit._replace(cost=0)] for edit in speller.edits])
        bounds = [
            (max(_least(edit.old), min(0, cost)), None) for edit, cost in zip(speller.edits, prior)
        ]
        result = minimize(
            loss,
            speller.table.costs,
            (prior, stiffness),
            "L-BFGS-B",
            True,
            bounds=bounds,
            options={"maxiter": 30},
        )
        edits = [edit._replace(cost=cost) for edit, cost in zip(speller.edits, result.x.tolist())]
        profile = profile._replace(edits=edits)
    return profile


class _Loss:
    """The negative log-probability of the gold forms, with its gradient by the edits' costs."""

    def __init__(self, speller: Speller, pairs: list[tuple[str, str]], weights: Floats) -> None:
        from scipy.sparse import csr_array

        staying, (hits,) = speller.matches([old for old, _ in pairs])
        forms = [plain(old) for old, _ in pairs] + hits.forms.strings()
        self.owners = np.append(np.arange(len(pairs)), hits.owners)
        self.word_costs = np.append(staying, hits.word_costs)
        again = len(pairs) + np.flatnonzero(hits.paths.lengths == 0)  # the unchanged word
        np.minimum.at(self.word_costs, self.owners[again], self.word_costs[again])
        self.word_costs[again] = np.inf
        self.is_gold = np.array(
            [form == pairs[owner][1] for form, owner in zip(forms, self.owners)]
        )
        self.weights = weights * (np.bincount(self.owners, self.is_gold) > 0)
        used = hits.paths.symbols[: hits.paths.offsets[-1]]
        cells = np.ones(len(used)), (len(pairs) + hits.paths.owners, used)
        self.uses = csr_array(cells, (len(forms), len(speller.edits)))

    def __call__(self, costs: Floats, prior: Floats, stiffness: float) -> tuple[float, Floats]:
        odds = shares(len(self.weights), self.owners, self.word_costs + self.uses @ costs)
        gold = np.bincount(self.owners, odds * self.is_gold) + 1e-300
        pull = odds * self.is_gold / gold[self.owners] - odds
        drift = costs - prior
        loss = -self.weights @ np.log(gold) + stiffness * drift @ drift / 2
        return loss, (self.weights[self.owners] * pull) @ self.uses + stiffness * drift


def _least(old: str) -> float:
    return _LEAST_COST if old else _LEAST_INSERTION_COST


def _substrings(weights: Weights, side: int) -> dict[str, float]:
    """How often each short string occurs on one side. The empty one is between any two symbols."""
    counts: dict[str, float] = Counter()  # type: ignore[assignment]
    for pair, weight in weights.items():
        word = START + pair[side] + END
        counts[""] += weight * (len(word) - 1)
        for size in range(1, _LONGEST_SIDE + 2 - side):
            for start in range(len(word) - size + 1):
                counts[word[start : start + size]] += weight
    return counts


def _fold_long_s(weights: Weights) -> Weights:
    """Keep `ſ` apart from `s` only if they stand for different sounds, as in old Slovene."""
    shares = [
        np.mean(
            ["s" in new for old, new in weights if letter in old and other not in old] or [True]
        )
        for letter, other in ("ſs", "sſ")
    ]
    if shares[0] - shares[1] > 0.25:
        return weights
    folded: dict[tuple[str, str], float] = Counter()  # type: ignore[assignment]
    for (old, new), weight in weights.items():
        folded[plain(old), new] += weight
    return folded
