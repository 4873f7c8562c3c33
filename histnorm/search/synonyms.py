"""The Solr format of synonyms, which Elasticsearch and OpenSearch read too."""

import re
from collections.abc import Iterable, Iterator

from histnorm.search.index import SpellingIndex

# A search engine's tokeniser drops other signs, and refuses an entry of which nothing is left.
_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_](?:[\w\u0300-\u036f]|[-'’ ](?=\w))*")


def synonym_groups(index: SpellingIndex) -> dict[str, list[str]]:
    """Each headword that has another sure spelling, with all of those, in alphabetical order."""
    groups = (
        (head, [each for each in spellings if each != head and _WORD.fullmatch(each)])
        for head, spellings in sorted(index.sure_spellings().items())
    )
    return {head: others for head, others in groups if others and _WORD.fullmatch(head)}


def solr_lines(groups: Iterable[tuple[str, list[str]]]) -> Iterator[str]:
    """The words of a line are equivalent. None of them has a sign that needs an escape."""
    return (", ".join([head, *spellings]) for head, spellings in groups)
