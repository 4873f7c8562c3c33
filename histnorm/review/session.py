"""A review in progress: the collection as the decisions leave it, and the editor's actions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from histnorm.formats.decisions import LONGEST_FORM, Decision, DecisionLog, is_form
from histnorm.normalisers.stages import prefer
from histnorm.normalisers.stages.overrides import force
from histnorm.normalisers.stages.precedents import as_in_lower_case
from histnorm.review.collection import Collection
from histnorm.review.rulings import Rulings
from histnorm.support.arrays import Ints
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Batch, Candidate


class Request(NamedTuple):
    """What the editor wants for a token, or with `pair` for it and the next one."""

    token: int
    form: str
    pair: bool = False
    everywhere: bool = False


class Session:
    """`version` counts the changes, so that a page can ask for those that it has not seen."""

    def __init__(self, collection: Collection, log: DecisionLog) -> None:
        self.collection, self.log = collection, log
        self.decided = np.zeros(len(collection.batch), bool)
        self._forms: dict[int, str] = {}
        self._tokens: dict[Decision, int | None] = {}
        """Where each decision on an occurrence in the collection was found, if it was."""
        self._history: list[Ints] = []
        """The tokens whose form each change has touched."""
        self.was_joined = np.array([*(not form for form in collection.batch.norms), False])
        """The tokens that have at any time been joined to the one before."""
        self._rulings = Rulings((), log.path.resolve().parent)
        self._documents = {self._rulings.name_of(each.path): each for each in collection.documents}
        self.refresh()

    @property
    def version(self) -> int:
        return len(self._history)

    @property
    def lost(self) -> list[Decision]:
        """The decisions on these documents whose words are no longer there."""
        return [each for each in self.own if not each.everywhere and self._tokens[each] is None]

    @property
    def own(self) -> list[Decision]:
        """The decisions that were made on these documents. The file may have others too."""
        return [each for each in self.log.standing if each.file in self._documents]

    def refresh(self) -> None:
        """Take in what another program has written to the file."""
        if self.log.refresh():
            self._follow({*self._rulings.decisions}.symmetric_difference(self.log.standing))

    def decide(self, requests: Sequence[Request]) -> None:
        """Save the requests as one action, and apply them."""
        decisions = [each for request in requests for each in self._decisions(request)]
        self._follow(self.log.add(decisions) if decisions else [])

    def undo(self) -> tuple[list[Decision], int | None]:
        """The decisions that were taken back, and a token of theirs."""
        if not (own := self.own):
            return [], None
        self._follow(undone := self.log.undo(own[-1].action))
        return undone, self._token_of(own[-1])

    def affected(self, request: Request) -> tuple[list[int], int]:
        """The tokens that a decision for all would reach, and how many are decided singly."""
        decision = self._decisions(request._replace(everywhere=True))[0]
        tokens = self.collection.tokens_of([decision.word])
        forms = self._forms_of(tokens, Rulings([decision]), {})
        singles = self._placed().keys() - {request.token}
        reached = list(filter(forms.get, tokens.tolist()))
        return [token for token in reached if token not in singles], len(singles & set(reached))

    def changed_since(self, version: int) -> Ints:
        """The tokens that may look different now."""
        return self.with_partners(np.concatenate([np.zeros(0, int), *self._history[version:]]))

    def with_partners(self, tokens: Ints) -> Ints:
        """The tokens, in order, with all that they may be joined to."""
        tokens, joined = np.unique(tokens), self.was_joined
        partners = np.append(tokens[joined[tokens]] - 1, tokens[joined[tokens + 1]] + 1)
        more = np.setdiff1d(partners[partners >= 0], tokens)
        return self.with_partners(np.append(tokens, more)) if len(more) else tokens

    def current(self, batch: Batch, tokens: Iterable[int]) -> Batch:
        """A batch of these tokens with the decided forms first, and the other candidates after."""
        decided = {
            at: self._forms[token] for at, token in enumerate(tokens) if token in self._forms
        }
        force(batch, readings := batch.candidates.copy(), decided)
        for at, form in decided.items():
            is_joined = not form or decided.get(at + 1) == ""
            readings[at] = (Candidate(form),) if is_joined else prefer(form, batch.candidates[at])
        return replace(batch, readings=readings, decided=decided)

    def _decisions(self, request: Request) -> list[Decision]:
        """A decision for all also replaces any on this occurrence, which would outrank it."""
        token, form, pair, everywhere = request
        batch, form = self.collection.batch, " ".join(form.split())
        if not 0 <= token < len(batch) - pair or (pair and token + 1 in batch.breaks):
            raise HistnormError("there is no next word in this paragraph to join")
        if not self.collection.fixed.isdisjoint([token, token + pair]):
            raise HistnormError("the source file fixes this word; change it there")
        if not is_form(form):
            raise HistnormError(f"a form needs 1 to {LONGEST_FORM} printable characters")
        document = self.collection.stretch_of(token).document
        word, joined = batch.words[token], batch.words[token + 1] if pair else ""
        name, place = self._rulings.name_of(document.path), self.collection.place_of(token)
        single = Decision(0, word, form, joined, False, name, place)
        wanted = [single._replace(everywhere=True)] if everywhere else []
        if not everywhere or token in batch.given or token in self._placed():
            wanted.append(single)
        found = [document.anchors.anchored(each, token - document.first) for each in wanted]
        # Capitals that open a sentence, or fill a heading, are not those of a name.
        if everywhere and (batch.openers[token] if word.istitle() else word.isupper()):
            found[0] = found[0]._replace(word=word.lower(), form=as_in_lower_case(word, form))
        return found

    def _follow(self, changed: Iterable[Decision]) -> None:
        """Bring the forms up to date, after these decisions have come or gone."""
        self._rulings, words = replace(self._rulings, decisions=list(self.log.standing)), set[str]()
        for each in changed:
            words.update(filter(None, [each.word, each.joined]))
            if not each.everywhere and each.file in self._documents:
                self._tokens[each] = self._token_of(each)
        singles = self._placed()
        stale = np.union1d(self.collection.tokens_of(words), self._in_joins(singles))
        forms = self._forms_of(stale, self._rulings, singles)
        touched = [token for token in stale.tolist() if forms.get(token) != self._forms.get(token)]
        for token in touched:
            self.decided[token] = token in forms
            self.was_joined[token] |= forms.get(token) == ""
            self._forms.pop(token, None)
        self._forms |= {token: forms[token] for token in touched if token in forms}
        self._history.append(np.array(touched, int))

    def _in_joins(self, singles: Mapping[int, list[Decision]]) -> Ints:
        """The tokens that a decision would join. Joins can overlap, so a change may reach any."""
        tokens_of = self.collection.tokens_of
        firsts = [at for at, made in singles.items() if any(each.joined for each in made)]
        for each in self.log.standing:
            if each.everywhere and each.joined:
                firsts += np.intersect1d(
                    tokens_of([each.word]), tokens_of([each.joined]) - 1
                ).tolist()
        return np.array([*firsts, *(at + 1 for at in firsts)], int)

    def _forms_of(
        self, tokens: Ints, rulings: Rulings, singles: Mapping[int, list[Decision]]
    ) -> dict[int, str]:
        """The decided forms among some tokens and their neighbours, to which they may be joined."""
        tokens = self._widened(tokens)
        numbers = tokens.tolist()
        positions = dict(zip(numbers, range(len(numbers))))
        placed = [
            (positions[at], each) for at in singles.keys() & positions for each in singles[at]
        ]
        placed.sort(key=lambda item: item[1].action)
        fixed = {positions[token] for token in self.collection.fixed.intersection(numbers)}
        forms = rulings.forms(self.collection.batch.take(tokens), placed, fixed)
        return {numbers[at]: form for at, form in forms.items()}

    def _placed(self) -> Mapping[int, list[Decision]]:
        found = defaultdict(list)
        for each in self.log.standing:
            if (token := self._tokens.get(each)) is not None:
                found[token].append(each)
        return found

    def _token_of(self, decision: Decision) -> int | None:
        document = self._documents[decision.file]
        if decision.everywhere:
            return next(iter(self.collection.tokens_of([decision.word]).tolist()), None)
        token = document.anchors.find(decision)
        if token is None or document.first + token in self.collection.fixed:
            return None
        return document.first + token

    def _widened(self, tokens: Ints) -> Ints:
        around = np.unique(tokens[:, None] + np.arange(-1, 2))
        inside: Ints = around[(around >= 0) & (around < len(self.decided))]
        return inside
