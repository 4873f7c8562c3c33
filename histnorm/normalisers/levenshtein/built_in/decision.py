"""Which form comes first: the one whose expected cost to the editor is least.

Leaving a word alone costs 1 if that is wrong. A change costs `harm` if the word was right, and
`error` if it needed another change. As a rule both are 1 + caution, so a word is changed if

    (1 − P(change)) · (1 + caution) < 1 − P(unchanged)
"""

import numpy as np

from histnorm.normalisers.levenshtein.built_in.homographs import NO_MEMBER
from histnorm.normalisers.levenshtein.built_in.options import Role, Rows
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.support.arrays import Floats

# The share of the caution for a homograph. Left alone, `then` for `than` misleads a reader too.
_HOMOGRAPH_CAUTION = 0.4
# However cautious a period is, less is at stake in a word that no dictionary has, and least in one
# that needed a change anyway.
_MOST_UNKNOWN_CAUTION, _MOST_ERROR_CAUTION = 5.0, 2.0
# The further harm to a word with a capital, which may be a name.
_NAME_HARM = 1.5
# The harm of a change that is all but a rule: a listed respelling, where the list knows of no use
# of the word as it stands, and for an unknown word v for u, or an edit that nearly always holds.
_RULE_HARM = 0.4
# A word that costs less than this is one of today's commonest. Where there is a word list, it has
# those of them that are old spellings too, and the others are not respelt on a guess.
_FREQUENT = 9.5


def expected_costs(
    rows: Rows, probabilities: Floats, words: Rows, unchanged: Floats, period: Period
) -> Floats:
    """`words` has the first row of each row's word, and `unchanged` that row's probability."""
    is_homograph = (rows["homograph"] != NO_MEMBER) & (words["homograph"] != NO_MEMBER)
    is_shape = (rows["same_letters"] | (rows["edit_cost"] < 0)) & ~words["known"]
    cautions = period.caution * np.select([is_shape, is_homograph], [0, _HOMOGRAPH_CAUTION], 1)
    cautions = np.where(words["known"], cautions, cautions.clip(max=_MOST_UNKNOWN_CAUTION))
    errors = 1 + cautions.clip(max=_MOST_ERROR_CAUTION)
    harms = 1 + cautions + _NAME_HARM * (words["has_capital"] & ~rows["written"])
    harms[is_shape | (rows["written"] & ~words["written"])] = _RULE_HARM
    costs = harms * unchanged + errors * (1 - probabilities - unchanged)
    is_foreseen = rows["written"] | rows["same_unaccented"] | (rows["homograph"] != NO_MEMBER)
    is_frequent = words["common"] & (words["listed_cost"] < _FREQUENT)
    costs[(is_frequent & ~is_foreseen & bool(period.words)) | (rows["role"] == Role.OTHER)] = np.inf
    return np.where(rows["role"] == Role.UNCHANGED, 1 - unchanged, costs)
