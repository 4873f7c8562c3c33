"""Candidate sources, which see each distinct word once, and the parts that they share."""

from collections.abc import Callable, Iterable, Sequence

from histnorm.text.batch import Candidate

CandidateSource = Callable[[Sequence[str]], Iterable[Sequence[Candidate]]]
"""Gives each of some composed words its candidates, best first, whatever the other words are."""
