"""The spellings in which a corpus has a word, for searching it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat

from histnorm.normalisers.base import Annotator
from histnorm.normalisers.variety import Variety
from histnorm.search.index import SpellingIndex, headwords
from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token

# `\w` is only ASCII in `grep -P`, and lacks combining marks in Python, so these ranges add the
# letters and marks of the alphabetic scripts, and the private-use letters of medieval editions.
_WORD_CHARACTER = r"[\wªµºÀ-ÖØ-öø-ῼⰀ-ⳳꙀ-ﬆ]"

Search = Callable[[Sequence[str]], Iterable[Iterable[str]]]


def find_variants(
    words: Sequence[str],
    index: SpellingIndex,
    annotator: Annotator,
    varieties: Iterable[Variety],
    wider: Search | None,
) -> dict[str, dict[str, int]]:
    """For each word, old or modern, its lower-case spellings and their counts, commonest first.

    Spellings belong together if they have one headword. A `wider` search adds the words that a
    normaliser takes for variants, but would not dare to merge.
    """
    wanted = {word: {fold_token(word)} for word in words}
    unattested = [word for word in wanted if fold_token(word) not in index.usual_headwords]
    for variety in varieties if unattested else ():
        annotator.annotate(batch := Batch.of([word] for word in unattested), variety)
        for word, head in zip(unattested, headwords(batch)):
            wanted[word].add(fold_token(head))
    for word, keys in zip(wanted, wider(list(wanted)) if wider else repeat(())):
        attested = map(index.usual_headwords.get, [fold_token(word), *keys])
        wanted[word].update(filter(None, attested))
    groups = {
        word: filter(None, map(index.spellings.get, sorted(heads)))
        for word, heads in wanted.items()
    }
    return {word: dict(sum(each, Counter()).most_common()) for word, each in groups.items()}


def pattern(spellings: Iterable[str]) -> str:
    """A pattern for any of the spellings as a whole word, in any case, for `re` and `grep -P`."""
    alternatives = "|".join(map(re.escape, spellings))
    return f"(?i)(?<!{_WORD_CHARACTER})(?:{alternatives})(?!{_WORD_CHARACTER})"
