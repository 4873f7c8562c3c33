"""Names that an untrained normaliser would respell: `Löfvenhjelm`, and `Herr von Muth`."""

from collections.abc import Sequence

import numpy as np

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.stages.protection import protect
from histnorm.strings.lexicon import Lexicon, Listing
from histnorm.strings.symbols import Sequences
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import unaccented

# A passage capitalises its nouns if this share of the words inside its sentences have a capital,
# and it has at least so many such words.
_NOUN_SHARE, _LEAST_NOUNS = 0.1, 30
# How sure a change from one name to another must be. Lower respells more people, and more places.
_SURE = 0.9
_COMMON, _CAPITALISED = Listing.COMMON.value, Listing.CAPITALISED.value


class ProperNames:
    """A word keeps its spelling, though not its old letter shapes, if it has a capital and...

    - it follows a title, and would become neither another title nor a listed name, or
    - it has that capital inside a sentence, and would become no common word. It may still become a
      listed name, if that is sure or only a matter of accents.

    Where nouns have capitals, a capital says nothing, and the lexicon cannot tell a name.
    """

    def __init__(self, facts: LanguageFacts, lexicon: Lexicon) -> None:
        self._facts, self._lexicon = facts, lexicon
        self._titles, self._particles = set(facts.titles.split()), set(facts.particles.split())
        self._abbreviations = set(facts.abbreviations.split())

    def __call__(self, batch: Batch, readings: list[Reading]) -> None:
        words, capitalised = batch.words, np.flatnonzero(batch.capitalised).tolist()
        changed = [index for index in capitalised if readings[index][0].form != words[index]]
        forms = [readings[index][0].form.lower() for index in changed]
        listings = self._lexicon.look_up(Sequences.of(forms))[1].tolist()
        inside, names = self._capitals_inside(batch), []
        for index, form, listing in zip(changed, forms, listings):
            word = words[index]
            is_name = listing & _CAPITALISED and not self._facts.capitalises_nouns
            if self._follows_title(readings, index) and not is_name and form not in self._titles:
                names.append(index)
            elif word in inside and not listing & _COMMON and form.isalpha():
                is_sure = readings[index][0].confidence >= _SURE
                if not (is_name and (is_sure or unaccented(word.lower()) == unaccented(form))):
                    names.append(index)
        protect(batch, readings, names, self._facts)

    def _capitals_inside(self, batch: Batch) -> set[str]:
        """The words whose capital marks a name. Those that are all capitals count anywhere."""
        inside = batch.capitalised & ~batch.openers
        nouns = max(_LEAST_NOUNS, _NOUN_SHARE * np.count_nonzero(batch.lettered & ~batch.openers))
        if self._facts.capitalises_nouns or np.count_nonzero(inside) > nouns:
            return set()
        types = batch.types
        capitals = map(types.__getitem__, np.unique(batch.type_ids[inside]).tolist())
        return {*capitals, *filter(str.isupper, types)}

    def _follows_title(self, readings: Sequence[Reading], index: int) -> bool:
        before = [reading[0].form.lower() for reading in readings[max(0, index - 3) : index]]
        if before and before[-1] in self._particles:
            before.pop()
        if len(before) > 1 and before[-1] == "." and before[-2] in self._abbreviations:
            before.pop()
        return bool(before) and before[-1].rstrip(".") in self._titles
