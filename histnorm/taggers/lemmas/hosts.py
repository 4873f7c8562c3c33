"""The word that gives a token its lemma, where that is written with a clitic or a stray hyphen."""

import re

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.support.arrays import Flags
from histnorm.taggers.lemmas.dictionary import LemmaDictionary


class Hosts:
    """`n'avait` is read as `avait`, `decirle` as `decir`, and `church-yard` as `churchyard`."""

    def __init__(self, dictionary: LemmaDictionary, facts: LanguageFacts) -> None:
        self._dictionary, self._clitics = dictionary, tuple(facts.clitics.split())
        before, after = (
            "|".join(map(re.escape, k.split())) for k in (facts.elisions, facts.clitics)
        )
        self._pattern = re.compile(rf"(?:{before})?'?(.+?)(?:{after}){{0,2}}'?")

    def __call__(self, keys: list[str]) -> list[str]:
        """Only a word that the dictionary lacks is replaced, and only by one that it has."""
        odd = [
            at for at, key in enumerate(keys) if not key.isalpha() or key.endswith(self._clitics)
        ]
        whole = [keys[at] for at in odd]
        hosts = [found[1] if (found := self._pattern.fullmatch(key)) else key for key in whole]
        keys, is_open = keys.copy(), ~self._are_listed(whole)
        for tried in [key.replace("-", "") for key in whole], hosts:
            for row in np.flatnonzero(is_open & self._are_listed(tried)).tolist():
                keys[odd[row]], is_open[row] = tried[row], False
        return keys

    def _are_listed(self, keys: list[str]) -> Flags:
        return self._dictionary.has(self._dictionary.find(keys))
