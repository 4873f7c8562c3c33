"""The lemmas of a batch, whose passages may be in several languages."""

from collections import defaultdict
from itertools import compress, count, groupby

import numpy as np

from histnorm.languages.detection import CODES, word_costs
from histnorm.languages.facts import LanguageFacts, facts_of
from histnorm.languages.word_lists import LATIN, builtin_code, has_lemmas
from histnorm.support.errors import HistnormError, UnclearLanguageError
from histnorm.taggers.lemmas.built_in import builtin_dictionary
from histnorm.taggers.lemmas.chooser import Chooser
from histnorm.taggers.lemmas.treebank import Treebank, TreebankLemmas
from histnorm.text.batch import Batch

# How far a word may be from the neighbour that decides its lemma, as in `thou that art`.
_REACH = 2


class Lemmatiser:
    """`learnt` is what a tagger has learnt from a treebank in the language `learnt_in`."""

    def __init__(self, learnt: TreebankLemmas | None = None, learnt_in: str | None = None) -> None:
        self._treebank, self._learnt_in = learnt and Treebank(learnt), builtin_code(learnt_in)
        self._choosers: dict[str | None, Chooser] = {}

    def annotate(self, batch: Batch, lang: str | None) -> None:
        """Set `batch.lemmas`, for a document in the language `lang`.

        A word of a quotation is its own lemma, unless that is in Latin. The second of two joined
        tokens has none.
        """
        chooser = self._chooser(lang) if batch.lettered.any() else None
        lemmas = chooser(batch) if chooser else batch.norms
        _by_neighbours(batch, lemmas, facts_of(builtin_code(lang)))
        for other, tokens in _by_language(batch).items():
            part = batch.take(np.array(tokens))
            part.readings = batch.readings and [batch.readings[at] for at in tokens]
            own = self._chooser(other)(part) if other and has_lemmas(other) else part.norms
            for token, lemma in zip(tokens, own):
                lemmas[token] = lemma
        batch.lemmas = [lemma or None for lemma in lemmas] if "" in lemmas else lemmas

    def _chooser(self, lang: str | None) -> Chooser:
        if lang not in self._choosers:
            facts = facts_of(code := builtin_code(lang))
            treebank = self._treebank if self._learnt_in in (code, None) else None
            if code and has_lemmas(code):
                self._choosers[lang] = Chooser(builtin_dictionary(code), facts, treebank)
            elif self._treebank:
                self._choosers[lang] = Chooser(self._treebank.dictionary, facts, self._treebank)
            elif lang:
                raise HistnormError(
                    f"no built-in lemmas for the language {lang!r}; "
                    "use a tagger that was trained on a treebank with lemmas"
                )
            else:
                raise UnclearLanguageError("cannot tell the language; name it with --lang")
        return self._choosers[lang]


def _by_neighbours(batch: Batch, lemmas: list[str], facts: LanguageFacts) -> None:
    for neighbour, special in facts.lemmas_beside.items():
        for token in compress(count(), map(neighbour.__eq__, lemmas)):
            for at in range(max(0, token - _REACH), min(len(lemmas), token + _REACH + 1)):
                lemmas[at] = special.get(lemmas[at].lower(), lemmas[at])


def _by_language(batch: Batch) -> dict[str | None, list[int]]:
    """The tokens that are not in their document's language."""
    found = defaultdict[str | None, list[int]](list)
    rows = enumerate(sorted(batch.other_languages.items()))
    for (_, lang), run in groupby(rows, lambda row: (row[1][0] - row[0], row[1][1])):
        tokens = [token for _, (token, _) in run]
        if not lang:
            costs = word_costs([batch.words[token] for token in tokens]).sum(axis=0)
            lang = LATIN if CODES[costs.argmin()] == LATIN else None
        found[lang] += tokens
    return found
