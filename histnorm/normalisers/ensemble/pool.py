"""Pooling the candidates of all sources, and describing each by named features."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import Levenshtein
import numpy as np

from histnorm.normalisers.ensemble.sources import Proposals, Sources
from histnorm.normalisers.smt.translator import Translator
from histnorm.strings.lexicon import Listing
from histnorm.strings.ranking import least, shares
from histnorm.strings.reranker import PRIOR, Features
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats, Ints, numbering
from histnorm.text.folding import fold

# The cost, above a source's best, of a form that it did not propose.
_ABSENT = 12.0
# The cost of a form that no other spelling of its word had.
_NO_VARIANT = 9.0
# The cost of a form that a lexicon lacks.
_UNLISTED = 22.0
# The prior smooths a form's training count with the searches' probability, at this pseudo-count.
_PSEUDO_COUNT = 0.5
# The weight of a plugin's probability in the prior, where `smt` and `lev` together have 1.
_PLUGIN_WEIGHT = 0.25
# Features are capped, so that one strange word cannot sway the reranker: `smt`'s best cost for a
# letter, `lev`'s best cost, and a form's cost above the least of its word's.
_MOST_PER_LETTER, _MOST_LEV, _MOST_EXCESS = 5, 50, 20


class Pool(NamedTuple):
    """Rows of candidates, in the order of their words."""

    owners: Ints
    forms: list[str]
    features: Features

    @classmethod
    def of(cls, sources: Sources, words: Sequence[str]) -> Self:
        """A feature that begins with `word` is the same for all the candidates of a word."""
        owners, forms, values = _merge(sources.propose(words))
        counts = np.where(np.isinf(values["memory"]), 0, values["memory"])
        totals = np.bincount(owners, counts)[owners]
        searches = "smt", "lev", *sources.plugins
        best = {name: least(len(words), owners, values[name])[owners] for name in searches}
        excess = {name: np.minimum(values[name] - best[name], _ABSENT) for name in searches}
        searched = _search_probabilities(sources, owners, excess)
        is_unchanged, folded = values["unchanged"] == 0, list(map(fold, words))
        lengths = np.fromiter(map(len, folded), int)[owners]
        distances = map(Levenshtein.distance, forms, map(folded.__getitem__, owners.tolist()))
        by_variants = np.minimum(values["variants"], _NO_VARIANT)
        best_variant = least(len(words), owners, by_variants)[owners]
        of_form = _modernity(sources.translator, forms, owners)

        def of_search(name: str) -> Features:
            return {
                f"{name} cost": excess[name],
                f"{name} absent": excess[name] == _ABSENT,
                f"{name} odds": np.exp(-excess[name]),
            }

        features: Features = {
            PRIOR: -np.log((counts + _PSEUDO_COUNT * searched) / (totals + _PSEUDO_COUNT)),
            "search cost": -np.log(searched),
            "memory log count": np.log1p(counts),
            "memory seen": counts > 0,
            "memory share": counts / np.maximum(totals, 1),
            "word memory log count": np.log1p(totals),
            "word memory seen": totals > 0,
            **of_search("smt"),
            "word smt cost per letter": np.minimum(best["smt"] / (lengths + 1), _MOST_PER_LETTER),
            **of_search("lev"),
            "word lev cost": np.clip(best["lev"], 0, _MOST_LEV),
            "variants cost": by_variants,
            "variants absent": by_variants == _NO_VARIANT,
            "variants excess": by_variants - best_variant,
            "word variants cost": best_variant,
            "unchanged": is_unchanged,
            "edit distance": np.fromiter(distances, int),
            "word length": lengths,
            "length change": np.fromiter(map(len, forms), int) - lengths,
            "word capitalised": np.array([word[:1].isupper() for word in words])[owners],
            **of_form,
        }
        for name in "general cost", "own cost", "in dictionary", "only capitalised":
            features[f"word {name}"] = of_form[name][is_unchanged][owners]
        for name in sources.plugins:
            features |= of_search(name)
        return cls(owners, forms, {name: row.astype(np.float32) for name, row in features.items()})


def _search_probabilities(sources: Sources, owners: Ints, costs: Mapping[str, Floats]) -> Floats:
    """A geometric mean of `smt` and `lev`, in a linear mixture with the plugins."""
    words, smt_share = owners[-1] + 1, (1 - sources.shrinkage) / 2
    total = shares(words, owners, smt_share * costs["smt"] + (1 - smt_share) * costs["lev"])
    for name in sources.plugins:
        total += _PLUGIN_WEIGHT * shares(words, owners, costs[name])
    return total / (1 + _PLUGIN_WEIGHT * len(sources.plugins))


def _modernity(translator: Translator, forms: list[str], owners: Ints) -> Features:
    """Each form in the general lexicon, in the user's and the pairs' own, and letter by letter."""
    sequences, marked = Sequences.of(forms), Sequences.marked(forms)
    first, *others = translator.lexicons
    general, listings = first.look_up(sequences)
    own = np.min([lexicon.look_up(sequences)[0] for lexicon in others or [first]], axis=0)
    general, own = np.minimum(general, _UNLISTED), np.minimum(own, _UNLISTED)

    def excess(costs: Floats) -> Floats:
        return np.minimum(costs - least(owners[-1] + 1, owners, costs)[owners], _MOST_EXCESS)

    return {
        "general cost": general,
        "own cost": own,
        "in dictionary": listings > 0,
        "only capitalised": listings == Listing.CAPITALISED.value,
        "general listed": general < _UNLISTED,
        "own listed": own < _UNLISTED,
        "general excess": excess(general),
        "own excess": excess(own),
        "general letters excess": excess(translator.modern.score(marked)),
        "own letters excess": excess(translator.tables.target.score(marked)),
    }


def _merge(proposals: Mapping[str, Proposals]) -> tuple[Ints, list[str], dict[str, Floats]]:
    """The distinct candidates, and each source's value for them, which is infinite for none."""
    numbers = numbering()
    keys = [
        owners << 32 | np.fromiter(map(numbers.__getitem__, forms), int, len(forms))
        for owners, forms, _ in proposals.values()
    ]
    distinct, firsts = np.unique(np.concatenate(keys), return_index=True)
    order = np.lexsort((firsts, distinct >> 32))  # a word's rows must not depend on other words
    columns = {}
    for own_keys, (name, (_, _, values)) in zip(keys, proposals.items()):
        column = np.full(len(distinct), np.inf)
        np.minimum.at(column, distinct.searchsorted(own_keys), values)
        columns[name] = column[order]
    forms, rows = list(numbers), distinct[order]
    return rows >> 32, [forms[number] for number in (rows & 0xFFFFFFFF).tolist()], columns
