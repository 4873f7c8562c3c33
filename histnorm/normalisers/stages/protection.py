"""What is done to a name or a foreign word: it gets today's letter shapes, and nothing else."""

from collections.abc import Iterable

from histnorm.normalisers.sources.readings import restore_case
from histnorm.normalisers.stages import prefer
from histnorm.text.batch import Batch, Candidate, Reading
from histnorm.text.folding import compose, fold
from histnorm.text.guards import is_guarded

# How often such a word is rightly left alone.
_CONFIDENCE = 0.8


def protect(batch: Batch, readings: list[Reading], tokens: Iterable[int]) -> None:
    for index in tokens:
        token = batch.words[index]
        if readings[index][0].form != token and not is_guarded(word := compose(token.strip())):
            (kept,) = restore_case(token, word, [Candidate(fold(word))])
            if kept.form != readings[index][0].form:
                readings[index] = prefer(kept.form, readings[index], _CONFIDENCE)
