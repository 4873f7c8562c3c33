"""The `lev` backend: a built-in spelling profile, or edits learnt from pairs."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from histnorm.languages import word_lists
from histnorm.languages.detection import choices, detect
from histnorm.models.store import State
from histnorm.normalisers.base import Variety
from histnorm.normalisers.levenshtein import pettersson
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.inflections import singular
from histnorm.normalisers.levenshtein.periods import Periods
from histnorm.normalisers.levenshtein.speller import Speller
from histnorm.normalisers.lexical import LexicalNormaliser
from histnorm.normalisers.trained import MODERN, prepare
from histnorm.strings.lexicon import Listing
from histnorm.strings.symbols import Sequences
from histnorm.support.errors import HistnormError, UnclearLanguageError
from histnorm.text.batch import Candidate
from histnorm.text.case import copy_case
from histnorm.text.folding import fold


class LevenshteinNormaliser(LexicalNormaliser):
    """Works untrained, detecting the language and the period unless they are given.

    `inflections` also modernises Swedish verb plurals. `paper` makes `fit` learn Pettersson's
    weights and threshold.
    """

    method = "lev"

    def __init__(
        self,
        lang: str | None = None,
        *,
        inflections: bool = False,
        paper: bool = False,
        **shared: Any,
    ) -> None:
        super().__init__(lang, **shared)
        self.inflections, self.paper = inflections, paper
        self._speller: Speller | None = None
        self._periods: dict[str | None, Periods] = {}

    def fit(
        self, pairs: Iterable[tuple[str, str]], dev: Iterable[tuple[str, str]] | None = None
    ) -> Self:
        """Learn from pairs. With `paper`, the threshold comes from `dev` if it is given."""
        words, lexicons = self.begin(pairs).with_corrections(), self.lexicons(self.lang)
        if self.paper:
            profile, limits = pettersson.learn(words, words if dev is None else prepare(dev))
            self._speller = Speller(profile, lexicons, limits)
        else:
            built_in = Periods(self.lang, lexicons).to_build_on(words.sample(), self.period)
            self._speller = Speller(learn_profile(words, lexicons[0], built_in), lexicons)
        return self

    def adapt(self, sample: Sequence[str]) -> Variety:
        if self._speller:
            variety = super().adapt(sample)
        elif not sample and not self.lang:
            return Variety(None, MODERN)
        else:
            lang = self._language(sample)
            if lang not in self._periods:
                self._periods[lang] = Periods(lang, self.lexicons(lang))
            variety = Variety(lang, self._periods[lang].choose(sample, self.period))
        if self.inflections and word_lists.builtin_code(variety.lang) != "sv":
            raise HistnormError("--inflections knows only Swedish")
        return variety

    def spellings(self, words: Sequence[str], variety: Variety) -> list[Sequence[Candidate]]:
        if not self._speller:
            speller = self._periods[variety.lang].speller(str(variety.period))
            return list(speller.candidates([word.lower() for word in words]))
        return self.recall_or(self._speller.candidates, words)

    def candidates(self, words: Sequence[str], variety: Variety) -> Iterable[Sequence[Candidate]]:
        found = super().candidates(words, variety)
        if not self.inflections:
            return found
        listings = self.lexicons(variety.lang)[0].look_up(Sequences.of(list(map(fold, words))))[1]
        return (
            each
            if word[0].isupper() and listing & Listing.CAPITALISED.value
            else list(map(_singular, each))
            for word, listing, each in zip(words, listings, found)
        )

    def settings(self) -> State:
        return super().settings() | {"inflections": self.inflections, "paper": self.paper}

    def state(self) -> State:
        return super().state() | {"speller": self._speller and self._speller.state()}

    def restore(self, state: State) -> None:
        super().restore(state)
        if state["speller"]:
            self._speller = Speller.restore(state["speller"], self.lexicons(self.lang))

    def _language(self, sample: Sequence[str]) -> str | None:
        if self.lang and "," in self.lang:
            among = choices(self.lang)
            lang = detect(sample, among)
            if lang and detect(sample) in (lang, None):  # Spanish is nearer to fr than to de
                return lang
            raise UnclearLanguageError(f"cannot tell which of {', '.join(among)} the language is")
        lang = self.lang or detect(sample)
        if self.lexicons(lang):
            return lang
        if lang:
            raise HistnormError(
                f"no built-in lexicon for the language {lang!r}; give one with --lexicon, "
                f"or choose from {', '.join(word_lists.LANGUAGES)}"
            )
        raise UnclearLanguageError("cannot tell the language; name it with --lang")


def _singular(candidate: Candidate) -> Candidate:
    return candidate._replace(form=copy_case(candidate.form, singular(candidate.form.lower())))
