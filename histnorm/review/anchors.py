"""Finding a decided occurrence by its context, in a text that may have been edited since."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from histnorm.formats.decisions import Decision
from histnorm.support.arrays import Ints, code_points
from histnorm.text.passage import boundaries

# Tokens that are kept on each side. Where another occurrence has them all too, more are kept.
_CONTEXTS = 10, 40
# Once its context has changed, a word must still have so many characters of it, and so many more
# than any other occurrence has or had.
_LEAST_MATCH, _LEAST_LEAD = 20, 8


class Anchors:
    """Contexts are compared without spaces, so they survive new line ends and another tokeniser."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words, self._positions = words, defaultdict[str, list[int]](list)
        for token, word in enumerate(words):
            self._positions[word].append(token)
        solid = list(map({word: _solid(word) for word in self._positions}.__getitem__, words))
        self._edges, self._text = boundaries(solid), np.append(code_points("".join(solid)), -1)

    def anchored(self, decision: Decision, token: int) -> Decision:
        """The decision with all that is needed to find this token again."""
        end = token + 1 + bool(decision.joined)
        for size in _CONTEXTS:
            before, after = self._words[max(0, token - size) : token], self._words[end : end + size]
            decision = decision._replace(before=" ".join(before), after=" ".join(after))
            if decision.everywhere:
                return decision
            tokens, matches, whole = self._matches(decision)
            if len(twins := tokens[matches == whole].tolist()) == 1:
                break
        rival = int(matches[matches < whole].max(initial=0))
        return decision._replace(twin=twins.index(token) + 1, twins=len(twins), rival=rival)

    def find(self, decision: Decision) -> int | None:
        """Its token, or None unless that is beyond doubt."""
        tokens, matches, whole = self._matches(decision)
        if len(twins := tokens[matches == whole]) == decision.twins:
            return int(twins[decision.twin - 1])
        if decision.twins > 1 or not len(tokens):
            return None
        best = int(matches.argmax())
        rival = max(decision.rival, np.delete(matches, best).max(initial=0))
        return (
            int(tokens[best]) if matches[best] >= max(_LEAST_MATCH, rival + _LEAST_LEAD) else None
        )

    def _matches(self, decision: Decision) -> tuple[Ints, Ints, int]:
        """The word's tokens, how many of the context's characters each has, and their number."""
        found = self._positions.get(decision.word, [])
        if decision.joined:
            found = [at for at in found if decision.joined in self._words[at + 1 : at + 2]]
        tokens, before, after = (
            np.array(found, int),
            _solid(decision.before),
            _solid(decision.after),
        )
        left = self._agreement(self._edges[tokens] - 1, before[::-1], -1)
        right = self._agreement(self._edges[tokens + 1 + bool(decision.joined)], after, 1)
        return tokens, left + right, len(before) + len(after)

    def _agreement(self, starts: Ints, context: str, step: int) -> Ints:
        """For how many characters the text agrees with the context, from each start on."""
        lengths, alive = np.zeros(len(starts), int), np.arange(len(starts))
        for distance, character in enumerate(map(ord, context)):
            alive = alive[self._text[starts[alive] + step * distance] == character]
            lengths[alive] += 1
        return lengths


def _solid(text: str) -> str:
    return "".join(text.split())
