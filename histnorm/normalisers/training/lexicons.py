"""A backend's modern words: those of its language, the user's, and those of the pairs."""

from collections import Counter
from collections.abc import Iterable, Mapping

from histnorm.languages.lexicons import builtin_lexicon
from histnorm.languages.word_lists import builtin_code
from histnorm.strings.lexicon import Lexicon
from histnorm.support import checks
from histnorm.text.folding import compose
from histnorm.text.pairs import Pairs

WordList = Mapping[str, float] | Iterable[str] | None
"""The setting `lexicon`: modern words, or their counts."""

ORDER = "language", "user", "pairs"
"""The names of the lexicons, the most general first."""

# The probability that a user's words, and that the pairs' words, have between them.
_USER_SHARE, _PAIRS_SHARE = 0.5, 0.5
# With this many pairs, their words get half of that share.
_HALF_SHARE_PAIRS = 10_000


def word_counts(name: str, words: WordList) -> dict[str, float] | None:
    """The check of the setting `lexicon`."""
    if words is None:
        return None
    counts = words if isinstance(words, Mapping) else Counter(checks.strings(name, words))
    return {compose(word): n for word, n in checks.table(checks.number(0))(name, counts).items()}


def general_lexicons(lang: str | None, user_words: WordList) -> dict[str, Lexicon]:
    """Those of the language's and the user's lexicon that there are."""
    lexicons = {"language": builtin_lexicon(code)} if (code := builtin_code(lang)) else {}
    if counts := word_counts("lexicon", user_words):
        lexicons["user"] = Lexicon.of(counts, _USER_SHARE)
    return lexicons


def lexicon_of(pairs: Pairs) -> Lexicon:
    """The pairs' modern words. A few pairs say little of how frequent their words are."""
    share = _PAIRS_SHARE * len(pairs) / (len(pairs) + _HALF_SHARE_PAIRS)
    return Lexicon.of(Counter(pairs.moderns), share)
