"""What any tagger learns from a treebank beside its tags."""

from itertools import chain
from typing import NamedTuple, Self

from histnorm.languages.detection import language_of
from histnorm.taggers.features import LearntFeatures
from histnorm.taggers.lemmas.treebank import TreebankLemmas
from histnorm.text.tagged import Tagged


class LearntMorphology(NamedTuple):
    """Each part is None if the training data lacked it."""

    lang: str | None = None
    """The treebank's language, which says which dictionary goes with it."""
    lemmas: TreebankLemmas | None = None
    features: LearntFeatures | None = None

    @classmethod
    def learn(cls, tagged: Tagged, lang: str | None) -> Self:
        if not (tokens := list(chain.from_iterable(tagged.analysed))):
            return cls()
        lang = lang or language_of(tagged.words)
        # A file without features must not teach that its words have none.
        featured = (each for each in tagged.analysed if any(word.features for word in each))
        return cls(
            lang,
            TreebankLemmas.learn((word, tag, lemma) for word, tag, lemma, _ in tokens),
            LearntFeatures.learn(list(chain.from_iterable(featured))),
        )
