"""What the backends with a modern lexicon share: building it, and sparing names and quotations."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from histnorm.languages import word_lists
from histnorm.languages.detection import detect
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.models import store
from histnorm.models.records import rebuild
from histnorm.normalisers.base import Variety, dress, prefer
from histnorm.normalisers.stages.foreign import ForeignPassages
from histnorm.normalisers.stages.names import Names, respells_names
from histnorm.normalisers.trained import MODERN, TrainedNormaliser
from histnorm.strings.lexicon import Lexicon
from histnorm.strings.symbols import Sequences
from histnorm.support.errors import HistnormError
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose, fold
from histnorm.text.guards import is_guarded
from histnorm.text.pairs import Pairs
from histnorm.text.sampling import even_sample

log = logging.getLogger(__name__)

# The probability that a user's words, and that the pairs' words, have between them.
_USER_SHARE, _PAIRS_SHARE = 0.5, 0.5
# With this many pairs, their words get half of that share.
_TELLING_PAIRS = 10_000
# How often a name or a foreign word that is left alone is rightly so.
_SPARED_CONFIDENCE = 0.8


class LexicalNormaliser(TrainedNormaliser):
    """`lexicon` is a list of modern words, or their counts. It adds to the language's own."""

    def __init__(
        self,
        lang: str | None = None,
        *,
        lexicon: Mapping[str, float] | Iterable[str] | None = None,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        if isinstance(lexicon, str):
            raise HistnormError("the lexicon is a list of words or a dict of counts, not a string")
        counts = lexicon if isinstance(lexicon, Mapping) else Counter(lexicon or ())
        self._user_words = {compose(word): count for word, count in counts.items()}
        self._lexicons: dict[str | None, list[Lexicon]] = {}
        self._spares_names = True
        self._guards: dict[Variety, tuple[Names, ForeignPassages | None]] = {}

    def lexicons(self, lang: str | None) -> list[Lexicon]:
        """The language's lexicon, the user's, and after training the pairs': those there are."""
        if lang not in self._lexicons:
            code = word_lists.builtin_code(lang)
            self._lexicons[lang] = [builtin_lexicon(code)] if code else []
            if self._user_words:
                self._lexicons[lang].append(Lexicon.of(self._user_words, _USER_SHARE))
        return self._lexicons[lang]

    def gather_lexicons(self, pairs: Pairs) -> None:
        """Settle the language, and add the pairs' modern words to the lexicons."""
        self.lang = self.lang or self._detect(pairs.moderns)
        self._lexicons.clear()
        self.lexicons(self.lang).append(lexicon_of(pairs))
        self._spares_names = not respells_names(pairs, self.lexicons(self.lang)[0])
        if word_lists.builtin_code(self.lang):
            self.provenance["lexicon"] = word_lists.CREDIT
        elif not self._user_words:
            log.warning("no built-in lexicon for this language; a --lexicon would help")

    def classify(self, forms: Sequence[str]) -> Sequence[int]:
        listings: list[int] = self.lexicons(self.lang)[0].look_up(Sequences.of(forms))[1].tolist()
        return listings

    def choose(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        if variety.period != MODERN:
            self._spare(batch, readings, variety)
        super().choose(batch, readings, variety)

    def forget(self) -> None:
        super().forget()
        self._guards.clear()

    def state(self) -> store.State:
        lexicons = self.lexicons(self.lang) if self.memory.forms else []
        return super().state() | {
            "lexicons": {str(rank): lexicon for rank, lexicon in enumerate(lexicons)},
            "user_words": {} if lexicons else self._user_words,
            "spares_names": self._spares_names,
        }

    def restore(self, state: store.State) -> None:
        super().restore(state)
        self._user_words, self._spares_names = state["user_words"], state["spares_names"]
        if saved := state["lexicons"].values():
            self._lexicons[self.lang] = [rebuild(Lexicon, lexicon) for lexicon in saved]

    def _spare(self, batch: Batch, readings: list[Reading], variety: Variety) -> None:
        if variety not in self._guards:
            lexicons, code = self.lexicons(variety.lang), word_lists.builtin_code(variety.lang)
            read = partial(self.read, variety=variety)
            self._guards[variety] = (
                Names(lexicons[0]),
                ForeignPassages(code, lexicons, read) if code else None,
            )
        names, passages = self._guards[variety]
        spared = passages.find(batch) if passages else np.zeros(len(batch), bool)
        if self._spares_names:
            suspects = [
                index
                for index in np.flatnonzero(batch.capitalised).tolist()
                if readings[index][0].form != batch.words[index]
                and not self.knows(compose(batch.words[index]))
            ]
            spared[names.find(batch, readings, np.array(suspects, int))] = True
        for index in np.flatnonzero(spared).tolist():
            token = batch.words[index]
            if readings[index][0].form != token and not is_guarded(word := compose(token.strip())):
                (kept,) = dress(token, word, [Candidate(fold(word))])
                if kept.form != readings[index][0].form:
                    readings[index] = prefer(kept.form, readings[index], _SPARED_CONFIDENCE)

    @staticmethod
    def _detect(words: Sequence[str]) -> str | None:
        if lang := detect([word for word in even_sample(words) if not is_guarded(word)]):
            log.info("language %s", lang)
        return lang


def lexicon_of(pairs: Pairs) -> Lexicon:
    """The pairs' modern words. A few pairs say little of how frequent their words are."""
    return Lexicon.of(
        Counter(pairs.moderns), _PAIRS_SHARE * len(pairs) / (len(pairs) + _TELLING_PAIRS)
    )
