"""A tagger in nltk's interface. This is a module of its own because nltk is slow to import."""

from collections.abc import Callable, Iterable

from nltk.tag.api import TaggerI

from histnorm.support import checks


class NLTKTagger(TaggerI):  # type: ignore[misc]
    def __init__(self, tag_sentences: Callable[[list[list[str]]], list[list[str]]]) -> None:
        self._tag_sentences = tag_sentences

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, str]]:
        return self.tag_sents([checks.strings("tokens", tokens)])[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[tuple[str, str]]]:
        rows = list(checks.sentences("sentences", sentences))
        return [list(zip(*both)) for both in zip(rows, self._tag_sentences(rows))]
