"""What the spellings in a slot say about its state."""

from collections.abc import Sequence

import numpy as np

from histnorm.support.arrays import Flags, Floats, Ints, offsets_of
from histnorm.taggers.hmm.confusion_network import ConfusionNetwork
from histnorm.taggers.hmm.lexicon import ENTRY, TAG_BEAM, Analysis, Initial
from histnorm.taggers.hmm.viterbi import Emissions

# The weight of a spelling that the tagger has never seen, against that of one it has.
_UNKNOWN = 0.2
# Pseudo-count of words in their usual case, which smooths the rate of unusual case towards 0.
_USUAL_CASES = 10


def weigh(
    slots: ConfusionNetwork, analyses: Sequence[Analysis], openers: Flags
) -> tuple[Emissions, Ints]:
    """P(state | slot) = Σ over forms of P(form | slot) · P(state | form), and each slot's option.

    A mixture has two options, since case says nothing in the slots that are `openers`. Elsewhere
    P(state | form) = r · caseless + (1 − r) · cased, where r is the rate at which the text's known
    words have another case than they had in training.
    """
    pieces, *flags = zip(*analyses)
    cases, known, odd = (np.frombuffer(bytes(column), np.uint8) for column in flags)
    entries = np.frombuffer(b"".join(pieces), ENTRY)
    sizes = np.fromiter(map(len, pieces), np.int64, len(pieces)) // ENTRY.itemsize

    chosen = slots.offsets[slots.mixtures[~openers]]
    unusual, total = (np.bincount(cases[chosen], w, len(Initial)) for w in (odd[chosen], None))
    rates = np.repeat((unusual / (total + _USUAL_CASES))[cases], sizes)
    weights = np.repeat(slots.weights * np.where(known, 1, _UNKNOWN), sizes)
    opening = weights * entries["caseless"]
    inside = rates * opening + (1 - rates) * weights * entries["cased"]

    states, offsets = entries["state"], offsets_of(sizes)[slots.offsets]
    if len(slots.forms) >= len(slots.offsets):
        owners = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
        keys, merged = np.unique(owners << 32 | states, return_inverse=True)
        inside, opening = np.bincount(merged, inside), np.bincount(merged, opening)
        states, offsets = keys & 0xFFFFFFFF, offsets_of(np.bincount(keys >> 32))
    both = np.append(offsets[:-1], offsets + len(states))
    emissions = _likeliest(both, np.tile(states, 2), np.append(inside, opening))
    return emissions, slots.mixtures + openers * (len(offsets) - 1)


def _likeliest(offsets: Ints, states: Ints, weights: Floats) -> Emissions:
    best = np.maximum.reduceat(weights, offsets[:-1])
    kept = np.flatnonzero(weights * TAG_BEAM >= np.repeat(best, np.diff(offsets)))
    return Emissions(np.searchsorted(kept, offsets), states[kept], weights[kept])
