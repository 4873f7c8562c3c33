"""The language and the period of each passage of a document."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from histnorm.languages import word_lists
from histnorm.languages.detection import (
    CODES,
    choices,
    detect,
    language_labels,
    language_of,
    word_costs,
)
from histnorm.normalisers.levenshtein.built_in.periods import MODERN, Periods
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.normalisers.variety import AS_MODERN, Passages, Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.support.errors import HistnormError, UnclearLanguageError
from histnorm.text.batch import Batch

# Where the language was not given, another one is normalised too if it has this many of a batch's
# tokens, or this share of them. Less is a quotation.
_OWN_TOKENS, _OWN_SHARE = 2000, 0.3


class Judge:
    """`lang` and `period` are the normaliser's settings. `given` has a user's own profile."""

    def __init__(
        self,
        lang: str | None,
        period: str | None,
        lexicons: Callable[[str | None], Mapping[str, Lexicon]],
        given: dict[str, Period],
    ) -> None:
        self._lang, self._pinned, self._lexicons, self._given = lang, period, lexicons, given
        self._periods: dict[str | None, Periods] = {}

    def periods(self, lang: str | None) -> Periods:
        if lang not in self._periods:
            lexicons = list(self._lexicons(lang).values())
            self._periods[lang] = Periods(lang, lexicons, self._given)
        return self._periods[lang]

    def document(self, sample: Sequence[str]) -> Variety:
        """The document's main language, and its main period if it has any old passage."""
        if not (sample or self._lang):
            return Variety(spelling=Spelling.MODERN)
        periods = self.periods(lang := self._language(sample))
        if self._pinned == AS_MODERN:
            return _variety(lang, None)
        if self._pinned:
            periods.period(self._pinned)  # one that the language lacks is refused before any output
        return _variety(lang, self._pinned or periods.of_document(Batch(list(sample))))

    def passages(self, batch: Batch, document: Variety) -> Passages:
        """Passages in a language that is not normalised count as modern, and as in no language."""
        if not document.lang or self._pinned == AS_MODERN:
            return {document: np.arange(len(batch))}
        if batch.is_word_list:
            self._anticipate(batch, document.lang)
            return {document: np.arange(len(batch))}
        own, found = word_lists.builtin_code(document.lang), Passages()
        labels = language_labels(batch.types, batch.type_ids, own)
        is_quoted = np.zeros(len(batch), bool)
        for label in np.flatnonzero(np.bincount(labels)).tolist():
            part = batch.take(tokens := np.flatnonzero(labels == label))
            if own in (None, CODES[label]):
                varieties = self._by_period(part, document.lang, document.period)
            elif self._is_normalised(CODES[label], part, len(batch)):
                varieties = self._by_period(part, CODES[label], None)
            else:
                varieties, is_quoted[tokens] = {}, True
            found |= {variety: tokens[at] for variety, at in varieties.items()}
        if is_quoted.any():
            found[_variety(None, None)] = np.flatnonzero(is_quoted)
        return found

    def _anticipate(self, words: Batch, lang: str) -> None:
        word_costs(words.types)
        if not self._pinned:
            self.periods(lang).anticipate(words)

    def _by_period(self, batch: Batch, lang: str, expected: str | None) -> Passages:
        if self._pinned:
            return {_variety(lang, self._pinned): np.arange(len(batch))}
        periods = self.periods(lang)
        labels = periods.label(batch, expected)
        return {
            _variety(lang, None if label == MODERN else periods.names[label]): tokens
            for label in range(MODERN, len(periods.names))
            if len(tokens := np.flatnonzero(labels == label))
        }

    def _is_normalised(self, lang: str, passage: Batch, among: int) -> bool:
        """Whether a passage in another language than its document's is more than a quotation."""
        allowed = choices(self._lang) if self._lang and "," in self._lang else word_lists.LANGUAGES
        if self._pinned or (self._lang and "," not in self._lang) or lang not in allowed:
            return False
        is_long = len(passage) >= min(_OWN_TOKENS, _OWN_SHARE * among)
        return is_long and language_of(passage.words) == lang

    def _language(self, sample: Sequence[str]) -> str | None:
        if self._lang and "," in self._lang:
            among = choices(self._lang)
            lang = detect(sample, among)
            if lang and detect(sample) in (lang, None):  # Spanish is nearer to fr than to de
                return lang
            raise UnclearLanguageError(f"cannot tell which of {', '.join(among)} the language is")
        lang = self._lang or detect(sample)
        if self.periods(lang).lexicons:
            return lang
        if lang:
            raise HistnormError(
                f"no built-in lexicon for the language {lang!r}; give one with --lexicon, "
                f"or choose from {', '.join(sorted([*word_lists.LANGUAGES, word_lists.LATIN]))}"
            )
        raise UnclearLanguageError("cannot tell the language; name it with --lang")


def _variety(lang: str | None, period: str | None) -> Variety:
    return Variety(lang, period, Spelling.OLD if period else Spelling.MODERN)
