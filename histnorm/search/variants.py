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
    heads = {
        word: {key, index.usual_headwords.get(key, key)}
        for word, key in zip(words, map(fold_token, words))
    }
    unattested = [word for word in heads if fold_token(word) not in index.usual_headwords]
    for variety in varieties if unattested else ():
        annotator.annotate(batch := Batch.of([word] for word in unattested), variety)
        for word, head in zip(unattested, headwords(batch)):
            heads[word].add(fold_token(head))
    found = {}
    for word, keys in zip(heads, wider(list(heads)) if wider else repeat(())):
        counts = sum(filter(None, map(index.spellings.get, sorted(heads[word]))), Counter())
        for key in keys:
            counts |= index.spellings_by_key.get(key, Counter())
        found[word] = dict(counts.most_common())
    return found


def pattern(spellings: Iterable[str]) -> str:
    """A pattern for any of the spellings as a whole word, in any case, for `re` and `grep -P`."""
    alternatives = "|".join(map(re.escape, spellings))
    return f"(?i)(?<!{_WORD_CHARACTER})(?:{alternatives})(?!{_WORD_CHARACTER})"
