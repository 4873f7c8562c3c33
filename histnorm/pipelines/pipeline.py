"""A normaliser and a tagger, chained."""

from functools import cached_property

from histnorm.normalisers.base import Normaliser, Variety, annotated
from histnorm.taggers.base import Tagger
from histnorm.text.batch import Batch
from histnorm.text.sentences import split_sentences
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.tokens import Token, running_tokens


class Pipeline:
    """Either stage may be None. `tag_confidences` asks for the probability of each tag."""

    def __init__(
        self,
        normaliser: Normaliser | None = None,
        tagger: Tagger | None = None,
        *,
        tag_confidences: bool = False,
    ) -> None:
        self.normaliser = normaliser
        self.tagger = tagger
        self.tag_confidences = tag_confidences

    def __call__(self, text: str) -> list[Token]:
        return running_tokens(annotated(text, self))

    @cached_property
    def tokeniser(self) -> Tokeniser:
        """Keeps the abbreviations of both stages whole."""
        own = self.normaliser.tokeniser if self.normaliser else Tokeniser()
        return Tokeniser([*own.abbreviations, *self.tagger.abbreviations()]) if self.tagger else own

    def variety_of(self, batch: Batch) -> Variety:
        """The variety of the document that begins with this batch."""
        return self.normaliser.variety_of(batch) if self.normaliser else Variety()

    def annotate(self, batch: Batch, variety: Variety) -> None:
        if self.normaliser:
            self.normaliser.annotate(batch, variety)
        if self.tagger and batch.words:
            if batch.gaps is not None:
                batch.sentence_starts = split_sentences(batch)
            self.tagger.annotate(batch, self.tag_confidences)
        elif self.tagger:
            batch.tags = []
