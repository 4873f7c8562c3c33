"""A normaliser and a tagger, chained."""

from functools import cached_property

from histnorm.normalisers.base import Normaliser, Variety
from histnorm.text.passage import passages
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.tokens import Batch, Token


class Pipeline:
    def __init__(self, normaliser: Normaliser | None = None) -> None:
        self.normaliser = normaliser

    def __call__(self, text: str) -> list[Token]:
        tokens, variety = [], None
        for passage in passages(text, self.tokeniser):
            variety = variety or self.variety_of(passage.batch)
            self.annotate(passage.batch, variety)
            tokens += passage.tokens()
        return tokens

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return self.normaliser.tokeniser if self.normaliser else Tokeniser()

    def variety_of(self, batch: Batch) -> Variety:
        """The variety of the document that begins with this batch."""
        return self.normaliser.variety_of(batch) if self.normaliser else Variety()

    def annotate(self, batch: Batch, variety: Variety) -> None:
        if self.normaliser:
            self.normaliser.annotate(batch, variety)
