"""Learning edits from pairs: first by counting, then by making the right forms win the search."""

from math import log

import numpy as np

from histnorm.normalisers.levenshtein.counting import Weights, count_edits, least_cost, weigh
from histnorm.normalisers.levenshtein.edits import Profile
from histnorm.normalisers.levenshtein.search import Limits
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.ranking import shares
from histnorm.support.arrays import Floats
from histnorm.text.folding import plain
from histnorm.text.pairs import Pairs
from histnorm.text.sampling import even_sample

# Edits that are kept. More explains rarer spellings, and slows the search.
_MOST_EDITS = 1000
# The `power` of `weigh`. It is low, since the search matters most for rare words.
_TOKEN_POWER = 0.2
# The L2 penalty on a cost's distance from the counted one, and how many words tuning looks at.
_L2_STRENGTH = 0.3
_TUNING_WORDS = 8000
_TUNING_LIMITS = Limits(width=8, margin=6.0, states=1500, heuristic_weight=1.5)


def learn_profile(
    pairs: Pairs,
    lexicon: Lexicon,
    built_in: Profile,
    rounds: int = 2,
    most_edits: int = _MOST_EDITS,
    least_words: int = 1,
) -> Profile:
    """The edits that the pairs show, leaning on a built-in profile as far as the pairs are few."""
    weights = weigh(pairs, _TOKEN_POWER)
    share = len(weights) / (len(weights) + built_in.prior_strength)
    known = {edit._replace(cost=0): edit.cost for edit in built_in.edits}
    costs = {key: cost - log(1 - share) for key, cost in known.items()}
    for edit in count_edits(weights, most_edits, least_words):
        key = edit._replace(cost=0)
        blend = share * edit.cost + (1 - share) * known.get(key, np.inf)
        costs[key] = blend if key in known else edit.cost - log(share)
    edits = [edit._replace(cost=cost) for edit, cost in costs.items()]
    profile = built_in._replace(edits=edits, lexicon_bonus=(1 - share) * built_in.lexicon_bonus)
    return tune(profile, weights, lexicon, rounds, _L2_STRENGTH / share)


def tune(
    profile: Profile,
    weights: Weights,
    lexicon: Lexicon,
    rounds: int,
    l2_strength: float = _L2_STRENGTH,
) -> Profile:
    """Adjust the costs so that each word's gold form is likely among those the search finds."""
    from scipy.optimize import minimize

    pairs = sorted(weights, key=lambda pair: -weights[pair])
    if len(pairs) > _TUNING_WORDS:  # the commonest, and an even sample of the others
        half = _TUNING_WORDS // 2
        pairs = [*pairs[:half], *even_sample(pairs[half:], half)]
    counted = {edit._replace(cost=0): edit.cost for edit in profile.edits}
    if not counted:
        return profile
    for _ in range(rounds):
        speller = Speller(profile, [lexicon], _TUNING_LIMITS)
        loss = _Loss(speller, pairs, np.array([weights[pair] for pair in pairs]))
        prior = np.array([counted[edit._replace(cost=0)] for edit in speller.edits])
        bounds = [
            (max(least_cost(edit.old), min(0, cost)), None)
            for edit, cost in zip(speller.edits, prior)
        ]
        result = minimize(
            loss,
            speller.table.costs,
            (prior, l2_strength),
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

        identity_costs, (hits,) = speller.matches([old for old, _ in pairs])
        forms = [plain(old) for old, _ in pairs] + hits.forms.strings()
        self.owners = np.append(np.arange(len(pairs)), hits.owners)
        self.word_costs = np.append(identity_costs, hits.word_costs)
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

    def __call__(self, costs: Floats, prior: Floats, l2_strength: float) -> tuple[float, Floats]:
        odds = shares(len(self.weights), self.owners, self.word_costs + self.uses @ costs)
        gold = np.bincount(self.owners, odds * self.is_gold) + 1e-300
        pull = odds * self.is_gold / gold[self.owners] - odds
        drift = costs - prior
        loss = -self.weights @ np.log(gold) + l2_strength * drift @ drift / 2
        return loss, (self.weights[self.owners] * pull) @ self.uses + l2_strength * drift
