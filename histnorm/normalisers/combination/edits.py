"""How well the training words bear out a change to a word that they lack."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

import Levenshtein

from histnorm.support.memo import Memo

# Added to an edit's count, and to the number of places in which it could have been made.
_EXTRA_EDITS, _EXTRA_PLACES = 0.1, 1


class EditCounts:
    """`forms` has each distinct word's modern form."""

    def __init__(self, forms: Mapping[str, str]) -> None:
        changed = (pair for pair in forms.items() if pair[0] != pair[1])
        self._counts = Counter(edit for pair in changed for edit in _edits(*pair))
        text = "".join(f"^{word}$" for word in forms)
        self._places = Memo(lambda olds: map(text.count, olds))

    def support(self, word: str, form: str) -> tuple[int, float]:
        """The least count and the least rate among the edits that turn a word into a form."""
        edits = _edits(word, form)
        counts = [self._counts[edit] for edit in edits]
        places = self._places([old for old, _ in edits])
        rates = ((n + _EXTRA_EDITS) / (total + _EXTRA_PLACES) for n, total in zip(counts, places))
        return min(counts, default=0), min(rates, default=1)


def _edits(word: str, form: str) -> list[tuple[str, str]]:
    """Each stretch that differs. An insertion has the letters around it, and an ending its `$`."""
    word, form, edits = f"^{word}$", f"^{form}$", []
    blocks = Levenshtein.matching_blocks(Levenshtein.editops(word, form), word, form)
    for (old, new, size), (end, new_end, _) in pairwise(blocks[:-1]):
        is_insertion = old + size == end
        before, after = size - is_insertion, is_insertion or end == len(word) - 1
        edits.append((word[old + before : end + after], form[new + before : new_end + after]))
    return edits
