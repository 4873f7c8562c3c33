"""Training data from the forms and tags that an editor has put in a TEI document."""

from histnorm.formats.base import Options
from histnorm.formats.edited import edited_pairs
from histnorm.formats.markup import Markup, read_xml
from histnorm.formats.tei.flow import Flow
from histnorm.formats.tei.words import Words
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.pairs import Pairs
from histnorm.text.tokeniser import Tokeniser


def pairs(source: Source) -> Pairs:
    """The words that have a `reg` or a `norm`. A `w` that has neither is right as it is."""
    words = _words(source)
    if not words.edited:
        raise HistnormError(f"{source.name}: no <choice> with a <reg>, and no <w norm> or <w reg>")
    unchanged = {at: words.batch.words[at] for at in words.elements if not words.left_alone[at]}
    return edited_pairs(words.batch, unchanged | words.edited)


def tagged_sentences(source: Source) -> list[list[tuple[str, str]]]:
    """The words that have a `pos`, with it. A `pc` that has none is `PUNCT`."""
    words = _words(source)
    batch, markup = words.batch, words.flow.markup
    tags = {index: markup.get(element, "pos") for index, element in words.elements.items()}
    if not any(tags.values()):
        raise HistnormError(f"{source.name}: no <w> has a pos")
    for index, element in words.elements.items():
        if markup[element].name == "pc":
            tags[index] = tags[index] or "PUNCT"
    sentences = (
        [(batch.words[at], tags[at]) for at in range(rows.start, rows.stop) if tags.get(at)]
        for rows in batch.sentences()
    )
    return list(filter(None, sentences))


def _words(source: Source) -> Words:
    return Words(Flow(Markup(read_xml(source, "tei"), source.name), Options()), Tokeniser())
