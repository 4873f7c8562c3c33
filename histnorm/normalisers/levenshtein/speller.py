"""The noisy channel: P(modern word) × P(old spelling | modern word), over all forms of a word."""

import re
from collections.abc import Sequence
from operator import itemgetter
from typing import Self

import numpy as np

from histnorm.models.store import State
from histnorm.normalisers.levenshtein.edits import EditTable, Profile
from histnorm.normalisers.levenshtein.search import Limits, Matches, search
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.ranking import flatten, rank
from histnorm.strings.symbols import Sequences
from histnorm.support.arrays import Floats
from histnorm.support.records import rebuild
from histnorm.text.batch import Candidate
from histnorm.text.folding import plain

Costs = dict[str, float]
"""A word's forms with their costs."""

_PARTS = re.compile(r"([-⸗]|'$)")
# The identity cost of a word that is in no lexicon, where only listed words count.
_LAST_RESORT = 100.0
# What a hyphen or an apostrophe between parts costs.
_MARK_COST = 2.0


class Speller:
    """A profile and lexicons. The first is the general one, and spells unlisted words too."""

    def __init__(
        self, profile: Profile, lexicons: Sequence[Lexicon], limits: Limits | None = None
    ) -> None:
        self.table, self.edits = EditTable.of(profile.edits)
        self.profile, self.lexicons = profile, lexicons
        self.limits = limits or Limits()
        self._reads_long_s = any("ſ" in edit.old for edit in self.edits)

    def state(self) -> State:
        edits = [edit._asdict() for edit in self.profile.edits]
        return {"profile": self.profile._asdict() | {"edits": edits}, "limits": self.limits}

    @classmethod
    def restore(cls, state: State, lexicons: Sequence[Lexicon]) -> Self:
        return cls(rebuild(Profile, state["profile"]), lexicons, rebuild(Limits, state["limits"]))

    def candidates(self, words: Sequence[str]) -> list[list[Candidate]]:
        return rank(len(words), *flatten(self.costs([word.lower() for word in words])))

    def costs(self, words: Sequence[str]) -> list[Costs]:
        """The forms of lower-case words. Those with a hyphen or an elision also go part by part."""
        marked = {
            word: _PARTS.split(word.replace("’", "'")) for word in words if not word.isalpha()
        }
        parts = {part for pieces in marked.values() for part in pieces[::2]} - {""}
        costs = self._whole([word.replace("’", "'") for word in words] + list(parts))
        best = {
            part: min(each.items(), key=itemgetter(1))
            for part, each in zip(parts, costs[len(words) :])
        }
        for index, word in enumerate(words if marked else ()):
            if word in marked:
                pieces = [
                    best.get(piece, (plain(piece), _MARK_COST * bool(piece)))
                    for piece in marked[word]
                ]
                form, cost = "".join(form for form, _ in pieces), sum(cost for _, cost in pieces)
                costs[index][form] = min(cost, costs[index].get(form, cost))
                if "’" in word:
                    costs[index] = {f.replace("'", "’"): c for f, c in costs[index].items()}
        return costs[: len(words)]

    def matches(self, words: Sequence[str]) -> tuple[Floats, list[Matches]]:
        """What each word costs unchanged, and what each lexicon finds for it."""
        unchanged = [plain(word) for word in words]
        general = self.lexicons[0]
        identity_costs, sequences = np.full(len(words), np.inf), Sequences.of(unchanged)
        for lexicon in self.lexicons:
            costs, listings = lexicon.look_up(sequences)
            identity_costs = np.minimum(
                identity_costs,
                costs - self.profile.lexicon_bonus * (listings & Listing.COMMON.value),
            )
        if self.limits.unlisted:
            rows = np.flatnonzero(np.isinf(identity_costs))
            identity_costs[rows] = general.unlisted_costs([unchanged[row] for row in rows.tolist()])
        identity_costs = np.where(
            np.isinf(identity_costs), _LAST_RESORT, self.limits.prior * identity_costs
        )
        if keep := set(self.profile.keep):
            identity_costs[[word in keep for word in unchanged]] = -_LAST_RESORT
        return identity_costs, self.search(words, identity_costs)

    def search(self, words: Sequence[str], identity_costs: Floats) -> list[Matches]:
        """What each lexicon finds that does not cost much more than leaving the word alone."""
        marked = Sequences.marked(words if self._reads_long_s else list(map(plain, words)))
        bounds, found = identity_costs.copy(), []
        for lexicon in self.lexicons:
            limits = self.limits
            if (
                lexicon is not self.lexicons[0]
            ):  # a small list mostly lacks the word, so give up sooner
                limits = limits._replace(states=limits.states // 3, compounds=False, unlisted=False)
                limits = limits._replace(edit_cost=min(limits.edit_cost, limits.added_edit_cost))
            found.append(hits := search(marked, self.table, lexicon, bounds, limits))
            np.minimum.at(bounds, hits.owners, self._totals(hits))
        return found

    def _whole(self, words: Sequence[str]) -> list[Costs]:
        identity_costs, found = self.matches(words)
        costs = [{plain(word): cost} for word, cost in zip(words, identity_costs.tolist())]
        for hits in found:
            columns = hits.owners.tolist(), hits.forms.strings(), self._totals(hits).tolist()
            for owner, form, cost in zip(*columns):
                if cost < costs[owner].get(form, np.inf):
                    costs[owner][form] = cost
        return costs

    def _totals(self, hits: Matches) -> Floats:
        return hits.edit_costs + self.limits.prior * hits.word_costs
