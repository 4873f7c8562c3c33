"""Raw historical text as further pairs, for self-training."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

from histnorm import HistnormError, LevenshteinNormaliser
from histnorm.toolkit import Pairs

# Words taken, evenly from all of the text. More would crowd out the real pairs.
_MOST_WORDS = 250_000


def guess_pairs(raw: Iterable[Sequence[str]], pairs: Pairs, lang: str | None) -> Pairs:
    """Give the sentences the modern forms that `lev` finds, after training it on any pairs."""
    sentences = list(raw)
    if any(isinstance(sentence, str) for sentence in sentences):
        raise HistnormError("raw takes sentences as lists of words")
    sentences = sentences[:: sum(map(len, sentences)) // _MOST_WORDS + 1]
    if not (words := list(chain.from_iterable(sentences))):
        raise HistnormError("the raw text has no words")
    normaliser = LevenshteinNormaliser(lang).fit(pairs) if pairs else LevenshteinNormaliser(lang)
    guessed = Pairs(words, normaliser.normalise_words(words), [*accumulate(map(len, sentences))])
    return guessed.where(lambda old, modern: bool(old and modern))
