"""What is done to a name or a foreign word: it gets today's letter shapes, and nothing else."""

from collections.abc import Iterable

from histnorm.languages.facts import LanguageFacts
from histnorm.normalisers.sources.readings import letter_shapes, restore_case
from histnorm.normalisers.stages import prefer
from histnorm.text.batch import Batch, Reading
from histnorm.text.folding import compose, fold
from histnorm.text.guards import is_guarded

# How often such a word is rightly left alone.
_CONFIDENCE = 0.8


def protect(
    batch: Batch, readings: list[Reading], tokens: Iterable[int], own: LanguageFacts | None = None
) -> None:
    """A word of the text's `own` language also loses abolished letters, and may get v for u."""
    for index in tokens:
        token, form = batch.words[index], readings[index][0].form
        if form == token or is_guarded(compose(token.strip())):
            continue
        kept = reshaped(token, own)
        if kept != form and not (own and own.letter_key(fold(form)) == own.letter_key(fold(kept))):
            readings[index] = prefer(kept, readings[index], _CONFIDENCE)


def marked_words(own: LanguageFacts | None, batch: Batch, readings: list[Reading]) -> None:
    """The stage that protects the tokens that the file's format has singled out."""
    if batch.protected is not None:
        protect(batch, readings, batch.protected.nonzero()[0].tolist(), own)


def reshaped(token: str, own: LanguageFacts | None) -> str:
    """The token in today's letter shapes."""
    if is_guarded(word := compose(token.strip())):
        return token
    return restore_case(token, word, letter_shapes([word], own)[0])[0].form
