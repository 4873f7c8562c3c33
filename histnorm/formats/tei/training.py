"""What an editor's annotation of a TEI document can teach."""

from histnorm.formats.base import Options
from histnorm.formats.markup import Markup, read_xml
from histnorm.formats.tei.flow import Flow
from histnorm.formats.tei.words import Words
from histnorm.support.errors import HistnormError
from histnorm.support.files import Source
from histnorm.text.pairs import Pairs
from histnorm.text.tokeniser import Tokeniser
from histnorm.text.word_alignment import by_word


def edited_pairs(source: Source) -> Pairs:
    """The words that have a `reg` or a `norm`. A `w` that has neither is right as it is."""
    words, pairs = _words(source), Pairs()
    if not words.edited:
        raise HistnormError(f"{source.name}: no <choice> with a <reg>, and no <w norm> or <w reg>")
    batch, breaks = words.batch, set(words.batch.breaks)
    known = {at: batch.words[at] for at in words.elements if not words.left_alone[at]}
    known |= words.edited
    for index in filter(known.get, sorted(known)):
        end, original = index + 1, batch.words[index]
        while known.get(end) == "":  # joined to this word
            original += " " * bool(batch.gaps and batch.gaps[end]) + batch.words[end]
            end += 1
        if pairs and (index in breaks or index - 1 not in known):
            pairs.breaks.append(len(pairs))
        pair = original, known[index]
        for old, new in by_word([pair]) if " " in original else [pair]:
            pairs.originals.append(old)
            pairs.moderns.append(new)
    return pairs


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
