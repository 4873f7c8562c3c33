import hashlib
import re

import pytest

from histnorm import HistnormError, HMMTagger, read_tagged
from histnorm.formats.tagged import read_morph_table

SENTENCES = [[("Hon", "PN"), ('"', "PAD"), ("#", "MID")], [("s k", "AB")]]
CLEAN = 'Hon\tPN\n"\tPAD\n#\tMID\n\ns k\tAB\n'


def conllu(*rows):
    cells = (row.split() for row in rows)
    return "".join("{}\t{}\t_\t{}\t{}\t_\t_\t_\t_\t_\n".format(*row) for row in cells) + "\n"


GERMAN = conllu(
    "1 Er PRON PPER", "1.1 ist AUX VAFIN", "2-3 im _ _", "2 in ADP APPR", "3 dem DET ART",
    "4 Haus NOUN NN",
)  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\t\r\n"),
        CLEAN.encode("utf-16"),
        re.sub(r"(.)\n", r"\1\tchecked\n", CLEAN),
        "word\ttag\n" + CLEAN.replace("\n\n", "\n\n\n"),
        re.sub(r"(.+)\t", r"\1\t\1\t", CLEAN),
    ],
)
def test_tables(write, content):
    path = write("a.tsv", content)
    assert list(read_tagged(path)) == SENTENCES
    assert read_tagged(path).files == {"a.tsv": hashlib.sha256(path.read_bytes()).hexdigest()}


def test_a_lemma_after_the_tag_is_not_taken_for_it(write):
    path = write("a.tsv", "".join(f"{word}s\tNNS\t{word}\n" for word in ["cat", "dog", "hen"]))
    assert read_tagged(path).tags == ["NNS"] * 3


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu_gives_words_and_also_multiword_tokens(write, name):
    tagged = read_tagged(write(name, GERMAN), "xpos")
    assert list(tagged) == [[("Er", "PPER"), ("in", "APPR"), ("dem", "ART"), ("Haus", "NN")]]
    assert tagged.contracted == [([("Er", "PPER"), ("im", "APPR"), ("Haus", "NN")], [1])]


def test_a_tagger_knows_multiword_tokens_and_their_words(write):
    tagger = HMMTagger().fit(read_tagged(write("a.conllu", GERMAN * 2)))
    assert tagger.tag(["Er", "im", "Garten"]) == ["PRON", "ADP", "NOUN"]
    assert tagger.tag(["Er", "in", "dem", "Garten"]) == ["PRON", "ADP", "DET", "NOUN"]
    assert tagger.lexicon.frequency("haus") == 2


def test_the_column_is_the_first_that_has_tags(write):
    assert read_tagged(write("a.conllu", GERMAN)).column == "upos"
    path = write("b.conllu", conllu("1 Er _ PPER"))
    assert read_tagged(path).column == "xpos"
    with pytest.raises(HistnormError, match=r"b\.conllu:1: expected a tag in the UPOS column"):
        read_tagged(path, "upos")


def test_a_few_bad_rows_are_counted_and_many_are_an_error(cli, write):
    result = cli("train-tagger", write("a.tsv", CLEAN + "untagged\n"), "-o", "model")
    assert "a.tsv:6: skipped 1" in result.stderr
    result = cli("train-tagger", write("b.tsv", "Hon/PN\nkom/VB\n"), "-o", "model", fail=True)
    assert "b.tsv:1: expected two columns" in result.stderr


def test_swapped_columns_get_a_warning(cli, write):
    result = cli("train-tagger", write("a.tsv", "NN\tcat\nNN\tdog\n"), "-o", "model")
    assert "columns swapped" in result.stderr


def test_the_morphological_table(write):
    path = write("table", "run\tNN\tVB\r\nrun\tVBP\r\n\r\nhen\tNN\r\n")
    assert read_morph_table(path) == {"run": ["NN", "VB", "VBP"], "hen": ["NN"]}
    with pytest.raises(HistnormError, match="table:2: expected"):
        read_morph_table(write("table", "run\tNN\nhen\n"))
