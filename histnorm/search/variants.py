"""The spellings in which a corpus has a word, for searching it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from histnorm.normalisers.base import Normaliser
from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token

# `\w` is only ASCII in `grep -P`, and lacks combining marks in Python, so these ranges add the
# letters and marks of the alphabetic scripts, and the private-use letters of medieval editions.
_WORD_CHARACTER = r"[\wªµºÀ-ÖØ-öø-ῼⰀ-ⳳꙀ-ﬆ]"


def find_variants(
    words: Sequence[str], normaliser: Normaliser, documents: Iterable[Mapping[str, int]]
) -> dict[str, dict[str, int]]:
    """For each word, old or modern, its lower-case spellings and their counts, commonest first.

    A document is given as the counts of its tokens. Spellings belong together if they get one form.
    """
    by_form: dict[str, Counter[str]] = defaultdict(Counter)
    wanted = {word: {fold_token(word)} for word in words}
    for counts in filter(None, documents):
        variety = normaliser.variety_of(Batch(list(Counter(counts).elements())))
        tokens = [*words, *counts]
        batch = Batch(tokens, breaks=list(range(len(tokens))))
        normaliser.annotate(batch, variety)
        forms = dict(zip(tokens, map(fold_token, batch.norms)))
        for token, count in counts.items():
            by_form[forms[token]][token.lower()] += count
        for word in words:
            wanted[word].add(forms[word])
    return {
        word: dict(sum((by_form[form] for form in sorted(forms)), Counter()).most_common())
        for word, forms in wanted.items()
    }


def pattern(spellings: Iterable[str]) -> str:
    """A pattern for any of the spellings as a whole word, in any case, for `re` and `grep -P`."""
    alternatives = "|".join(map(re.escape, spellings))
    return f"(?i)(?<!{_WORD_CHARACTER})(?:{alternatives})(?!{_WORD_CHARACTER})"
