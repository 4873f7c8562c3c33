"""What each spelling in a collection stands for: its modern form, or else its lemma."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from histnorm.text.batch import Batch
from histnorm.text.folding import fold_token

# A form with less confidence is doubtful, and so is a spelling whose tokens agree less.
_SURE = 0.9


def headwords(batch: Batch) -> list[str]:
    """Each token's lemma if the batch has them, and otherwise its form."""
    return [lemma or "" for lemma in batch.lemmas] if batch.lemmas else batch.norms


class SpellingIndex:
    """Spellings are kept in lower case, and headwords folded. Memory grows with the vocabulary."""

    def __init__(self) -> None:
        self._counts = Counter[tuple[str, str, bool]]()

    def add(self, batch: Batch, counts: Iterable[int] | None = None) -> None:
        """An annotated batch. With `counts`, each of its tokens stands for so many."""
        heads, is_sure = headwords(batch), [p >= _SURE for p in batch.confidences]
        for at in range(1, len(batch)) if "" in heads else ():
            if not heads[at]:  # neither of two joined tokens is a spelling of the whole
                heads[at - 1 : at + 1] = batch.words[at - 1 : at + 1]
        rows = zip(batch.words, heads, is_sure)
        self._counts.update(rows if counts is None else dict(zip(rows, counts)))

    @cached_property
    def spellings(self) -> Mapping[str, Counter[str]]:
        """Each headword's spellings, with their counts."""
        return self._spellings_by(1)

    @cached_property
    def spellings_by_key(self) -> Mapping[str, Counter[str]]:
        """The spellings that fold to each key, with their counts."""
        return self._spellings_by(0)

    @cached_property
    def usual_headwords(self) -> Mapping[str, str]:
        """The commonest headword of each folded spelling."""
        pairs = Counter[tuple[str, str]]()
        for head, spellings in self.spellings.items():
            for spelling, count in spellings.items():
                pairs[fold_token(spelling), head] += count
        return dict(pair for pair, _ in reversed(pairs.most_common()))

    def sure_spellings(self) -> dict[str, list[str]]:
        """Each headword's spellings that surely stand for it alone, the commonest first."""
        totals, sure = Counter[str](), Counter[tuple[str, str]]()
        for (word, head, is_sure), count in self._counts.items():
            totals[word.lower()] += count
            sure[word.lower(), fold_token(head)] += count * is_sure
        found = defaultdict(list)
        for (spelling, head), count in sure.most_common():
            if count >= _SURE * totals[spelling]:
                found[head].append(spelling)
        return dict(found)

    def _spellings_by(self, column: Literal[0, 1]) -> dict[str, Counter[str]]:
        found = defaultdict[str, Counter[str]](Counter)
        for row, count in self._counts.items():
            found[fold_token(row[column])][row[0].lower()] += count
        return dict(found)
