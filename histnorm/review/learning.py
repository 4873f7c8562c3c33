"""What the decisions so far would change in the words that have not been decided."""

from collections import defaultdict
from copy import copy
from dataclasses import replace

from histnorm.formats.decisions import Decision, training_pairs
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.ensemble import EnsembleNormaliser
from histnorm.normalisers.levenshtein import LevenshteinNormaliser
from histnorm.normalisers.variety import AS_MODERN
from histnorm.review.collection import Collection, Stretch
from histnorm.text.batch import Batch


def proposals(
    collection: Collection, decisions: dict[str | None, list[Decision]], normaliser: Normaliser
) -> dict[int, str]:
    """The new form of each token that retraining changes. `decisions` are by language."""
    stretches, forms = defaultdict[str | None, list[Stretch]](list), {}
    for stretch in collection.stretches:
        stretches[stretch.document.variety.lang].append(stretch)
    for lang in filter(stretches.__contains__, decisions):
        model = _retrained(normaliser, lang, decisions[lang])
        for first, old, _, _ in stretches[lang]:
            new = Batch(old.words, old.breaks, old.gaps, given=old.given, protected=old.protected)
            model.annotate(new, model.variety_of(new))
            before, after = [*old.norms, " "], [*new.norms, " "]
            for at, (was, form) in enumerate(zip(before, after)):
                if was != form and all([was, form, before[at + 1], after[at + 1]]):
                    forms[first + at] = form
    return dict(sorted(forms.items()))


def _retrained(normaliser: Normaliser, lang: str | None, decisions: list[Decision]) -> Normaliser:
    """The default gives way to what `train` would make. Any other model gains the precedents."""
    pairs = training_pairs(decisions)
    if isinstance(normaliser, LevenshteinNormaliser) and not normaliser.from_pairs:
        settings = normaliser.get_params()
        if settings["period"] != AS_MODERN:
            kept = "period", "lexicon", "exceptions", "min_confidence"
            model: Normaliser = EnsembleNormaliser(lang, **{name: settings[name] for name in kept})
            model.inflections = normaliser.inflections
            return model.fit(pairs)
    model = copy(normaliser)
    precedents = [*model.from_pairs.precedents, *pairs.precedents]
    model.from_pairs = replace(model.from_pairs, precedents=precedents)
    return model
