"""Raw historical text as further pairs, for self-training."""

from collections.abc import Iterable, Sequence

from histnorm import HistnormError, LevenshteinNormaliser
from histnorm.toolkit import Batch, Pairs, checks, even_sample

# Words taken, evenly from all of the text. More would crowd out the real pairs.
_MOST_WORDS = 250_000


def guess_pairs(raw: Iterable[Sequence[str]], pairs: Pairs, lang: str | None) -> Pairs:
    """Give the sentences the modern forms that `lev` finds, after training it on any pairs."""
    sentences = list(checks.sentences("raw", raw))
    total = sum(map(len, sentences))
    most = len(sentences) * _MOST_WORDS // max(total, 1) + 1
    batch = Batch.of(even_sample(sentences, most))
    if not (words := batch.words):
        raise HistnormError("the raw text has no words")
    normaliser = LevenshteinNormaliser(lang).fit(pairs) if pairs else LevenshteinNormaliser(lang)
    guessed = Pairs(words, normaliser.normalise_words(words), batch.breaks)
    return guessed.where(lambda old, modern: bool(old and modern))
