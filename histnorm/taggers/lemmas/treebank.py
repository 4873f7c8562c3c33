"""What a treebank teaches of lemmas: its own, and how well a tag fits a lemma and its rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from histnorm.strings.symbols import START, Sequences
from histnorm.support.arrays import LARGEST, Ints, require, within
from histnorm.taggers.lemmas.analyser import Analyses
from histnorm.taggers.lemmas.built_in import without_boundaries
from histnorm.taggers.lemmas.dictionary import LemmaDictionary, casing_of, rule_of
from histnorm.taggers.lemmas.endings import EndingModel
from histnorm.text.folding import compose, list_key
from histnorm.text.guards import is_guarded

# The longest ending that is counted. Most words are shorter, and so count whole too.
_DEPTH = 14
# The weight of the treebank's lemmas for a form, against the dictionary's.
_OWN_WEIGHT = 0.3
# Added to each probability of a tag, since the tagger may be wrong.
_TAG_ERROR = 0.02


class TreebankLemmas(NamedTuple):
    """What a model file holds. The first three are columns, for each form with each lemma."""

    forms: Sequences
    lemmas: Sequences
    counts: Ints
    tags: list[str]
    capital_tags: list[str]
    """The tags whose lemmas mostly have a capital."""
    by_rule: EndingModel
    """P(tag | the rule, and the ending of the form's stem)."""
    by_lemma: EndingModel
    """P(tag | the lemma's ending)."""

    def check(self) -> None:
        require(self.counts.shape == self.forms.lengths.shape == self.lemmas.lengths.shape)
        require(within(self.counts, 1, LARGEST), self.forms.lengths > 0, self.lemmas.lengths > 0)

    @classmethod
    def learn(cls, tokens: Iterable[tuple[str, str, str]]) -> Self | None:
        """From each token's form, tag and lemma. None if no word has a lemma."""
        seen, pairs = set[tuple[str, str, str]](), Counter[tuple[str, str]]()
        for (word, tag, lemma), count in Counter(tokens).items():
            if lemma and not is_guarded(word):
                form, lemma = list_key(compose(word)), without_boundaries(word, compose(lemma))
                seen.add((form, tag, lemma))
                pairs[form, lemma] += count
        if not seen:
            return None
        tags, lexemes = sorted({tag for _, tag, _ in seen}), sorted({each[1:] for each in seen})
        capitals = Counter[str]()
        for tag, lemma in lexemes:
            capitals[tag] += 1 if lemma[0].isupper() else -1

        def model(rows: Iterable[tuple[str, str]]) -> EndingModel:
            labels, strings = zip(*sorted(set(rows)))
            return EndingModel.fit(strings, np.searchsorted(tags, labels), _DEPTH, 1)

        return cls(
            Sequences.of([form for form, _ in pairs]),
            Sequences.of([lemma for _, lemma in pairs]),
            np.array(list(pairs.values())),
            tags,
            sorted(+capitals),
            model((tag, _rule_key(form, list_key(lemma))) for form, tag, lemma in seen),
            model((tag, START + list_key(lemma)) for tag, lemma in lexemes),
        )


class Treebank:
    def __init__(self, learnt: TreebankLemmas) -> None:
        self._learnt = learnt
        self.capital_tags = frozenset(learnt.capital_tags)
        self._numbers = {tag: number for number, tag in enumerate(learnt.tags)}
        self._rows = defaultdict[str, dict[str, int]](dict)
        columns = learnt.forms.strings(), learnt.lemmas.strings(), learnt.counts.tolist()
        for form, lemma, count in zip(*columns):
            self._rows[form][lemma] = count

    @cached_property
    def dictionary(self) -> LemmaDictionary:
        """It stands in where the language has no built-in one."""
        rows, total = self._rows.items(), self._learnt.counts.sum()
        entries = {form: max(counts, key=counts.__getitem__) for form, counts in rows}
        shares = {form.casefold(): sum(counts.values()) / total for form, counts in rows}
        return LemmaDictionary.build(entries, shares, entries)

    def weigh(self, analyses: Analyses, forms: Sequence[str], tags: Sequence[str]) -> Analyses:
        """Add the treebank's lemmas, and multiply by P(tag | form, lemma).

        That is the geometric mean of two estimates: P(tag | rule) and P(tag | lemma).
        """
        owners, lemmas, probabilities, casings = self._with_own(analyses, forms)
        labels = np.array([self._numbers.get(tag, -1) for tag in tags])[owners]
        rules = list(map(_rule_key, map(forms.__getitem__, owners.tolist()), lemmas))
        fits = _TAG_ERROR + self._learnt.by_rule.probability(rules, labels)
        fits *= _TAG_ERROR + self._learnt.by_lemma.probability([START + k for k in lemmas], labels)
        return Analyses(owners, lemmas, probabilities * np.sqrt(fits), casings)

    def _with_own(self, analyses: Analyses, forms: Sequence[str]) -> Analyses:
        """The analyses with the treebank's lemmas, of which those that they lacked come last."""
        owners, lemmas, probabilities, casings = analyses
        edges = owners.searchsorted(np.arange(len(forms) + 1)).tolist()
        lemmas, new_owners, rows, shares, cases = lemmas.copy(), [], [], [], []
        for owner, counts in enumerate(map(self._rows.get, forms)):
            if counts:
                known = {lemmas[row]: row for row in range(edges[owner], edges[owner + 1])}
                for lemma, count in counts.items():
                    if (key := list_key(lemma)) not in known:
                        known[key] = len(lemmas)
                        lemmas.append(key)
                        new_owners.append(owner)
                    rows.append(known[key])
                    shares.append(count / sum(counts.values()))
                    cases.append(casing_of(lemma))
        added = 0, len(new_owners)
        probabilities, casings = np.pad(probabilities, added), np.pad(casings, added)
        np.add.at(probabilities, at := np.array(rows, int), _OWN_WEIGHT * np.array(shares))
        np.bitwise_or.at(casings, at, np.array(cases, np.uint8))
        return Analyses(
            np.append(owners, np.array(new_owners, int)), lemmas, probabilities, casings
        )


def _rule_key(form: str, lemma: str) -> str:
    """Read backwards, it has the lemma's ending, then the form's, and then the stem."""
    old, new = rule_of(form, lemma)
    return f"{START}{form.removesuffix(old)}\t{old}\t{new}"
