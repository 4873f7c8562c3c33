"""Tagged text, as `word⇥tag` or CoNLL-U, and HunPos's morphological table."""

import logging
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import Levenshtein

from histnorm.formats import conllu, tables
from histnorm.formats.columns import Column
from histnorm.formats.detection import data_format
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike, Source, hashes_by_name
from histnorm.text.batch import Batch
from histnorm.text.tagged import Contracted, Morphology, Tagged

log = logging.getLogger(__name__)

# Words are on average far more like their modern forms than this, and far less like their tags.
_LEAST_LIKENESS = 0.4


class TaggedWord(NamedTuple):
    word: str
    tag: str
    """Empty if the row has none."""
    line: int
    sentence: int
    """The line of the sentence's first word, or of the break before it."""
    multiword: tuple[str, int] | None = None
    """The form and the number of words of a multiword token that begins here."""
    lemma: str = ""
    features: str = ""


def read_tagged(path: PathLike, column: str | None = None, encoding: str = "utf-8") -> Tagged:
    """Read sentences of (word, tag) pairs.

    `column` chooses between the columns `upos` and `xpos`. By default, the first that has tags.
    """
    source = Source(path, encoding)
    words, column = tagged_words(source, column)
    tagged, is_analysed = Tagged(column=column), any(w.lemma or w.features for w in words)
    for _, group in groupby((word for word in words if word.tag), lambda word: word.sentence):
        sentence = list(group)
        tagged.sentences.append([(word.word, word.tag) for word in sentence])
        if any(word.multiword for word in sentence):
            tagged.contracted.append(_contracted(sentence))
        if is_analysed:
            tagged.analysed.append(
                [Morphology(w.word, w.tag, w.lemma, w.features) for w in sentence]
            )
    if len(set(tagged.tags)) > len(set(tagged.words)):
        log.warning("%s: more different tags than words; are the columns swapped?", source.name)
    tagged.files = hashes_by_name(path)
    return tagged


def tagged_words(source: Source, column: str | None) -> tuple[list[TaggedWord], str | None]:
    """Every word with its line, and the CoNLL-U column that the tags were in."""
    kind = data_format(source)
    if kind == "conllu":
        segments = conllu.parsed_segments(source)
        for name in [column] if column else ["upos", "xpos"]:
            words = [word for parsed in segments for word in _conllu_words(*parsed, name)]
            if any(word.tag for word in words):
                break
        expected = f"a tag in the {column.upper() if column else 'UPOS or XPOS'} column"
        column = name
    elif kind == "tei":
        from histnorm.formats.tei.training import tagged_sentences

        sentences = enumerate(tagged_sentences(source), 1)
        return [TaggedWord(word, tag, n, n) for n, rows in sentences for word, tag in rows], column
    else:
        words, expected = list(_table_words(source, column)), "two columns, word⇥tag"
    untagged = [word.line for word in words if not word.tag]
    tables.report_unusable(source, untagged, len(words) - len(untagged), expected)
    return words, column


def read_morph_table(path: PathLike) -> dict[str, list[str]]:
    """Read `word⇥tag⇥tag…`. A word may have several rows."""
    source = Source(path, utf8_only=True)
    table: dict[str, list[str]] = {}
    for line, cells in _morph_rows(source):
        if cells and (len(cells) < 2 or not cells[0]):
            raise HistnormError(f"{source.name}:{line}: expected word⇥tag⇥tag…")
        if cells:
            table.setdefault(cells[0], []).extend(filter(None, cells[1:]))
    tables.report_unusable(source, [], len(table), "word⇥tag⇥tag…")
    return table


def _morph_rows(source: Source) -> Iterator[tables.Row]:
    """Under a header, tags are in columns such as `tag` and `tag2`, and in those without a name."""
    table = tables.read(source)
    if not table.header:
        return tables.select(source, table, Column.WORD, Column.TAG)
    word = tables.position(source, table.header, Column.WORD)
    width = max((len(row.cells) for row in table.rows), default=0)
    names = table.names + [""] * (width - len(table.names))
    tags = [
        at
        for at, name in enumerate(names)
        if Column.named(name.rstrip("0123456789")) is Column.TAG or (not name and at > word)
    ]
    return tables.pick(table, [word, *tags])


def _table_words(source: Source, column: str | None) -> Iterator[TaggedWord]:
    rows = list(tables.rows(source, Column.WORD, Column.TAG, preferred=column))
    position, sentence = _tag_position([row.cells for row in rows if len(row.cells) > 2]), 0
    for line, cells in rows:
        if not cells:
            sentence = line
        else:
            tag = cells[min(position, len(cells) - 1)] if len(cells) > 1 and cells[0] else ""
            yield TaggedWord(cells[0], tag, line, sentence)


def _tag_position(wide_rows: list[list[str]]) -> int:
    """The third column if the second is a form of the word, as `tag` writes it; else the second."""
    likeness = sum(Levenshtein.ratio(cells[0].lower(), cells[1].lower()) for cells in wide_rows)
    is_filler = len({cells[1] for cells in wide_rows}) == 1 and wide_rows[0][1] == conllu.EMPTY
    return 2 if is_filler or likeness > _LEAST_LIKENESS * len(wide_rows) else 1


def _conllu_words(segment: conllu.ConlluSegment, batch: Batch, column: str) -> Iterator[TaggedWord]:
    tags, lemmas, features = map(segment.values, [column.upper(), "LEMMA", "FEATS"])
    lines = segment.word_lines()
    multiwords = {start: (form, end - start) for form, start, end in segment.multiwords}
    for rows in batch.sentences():
        for at in range(rows.start, rows.stop):
            place = lines[at], lines[rows.start], multiwords.get(at)
            yield TaggedWord(batch.words[at], tags[at], *place, lemmas[at], features[at])


def _contracted(sentence: list[TaggedWord]) -> Contracted:
    tokens, contractions, at = list[tuple[str, str]](), [], 0
    while at < len(sentence):
        word = sentence[at]
        form, size = word.multiword or (word.word, 1)
        if word.multiword:
            contractions.append(len(tokens))
        tokens.append((form, word.tag))
        at += max(size, 1)
    return Contracted(tokens, contractions)
