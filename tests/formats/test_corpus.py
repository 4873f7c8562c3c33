import pytest

from histnorm.formats.corpus import read_sentences

ROW = "{}\t{}" + "\t_" * 8 + "\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("prose.txt", "Ik wil. He quam"),
        ("lines.txt", "Ik wil .\r\n\r\nHe qu-\r\nam\r\n"),
        ("rows.tsv", "Ik\tPPER\nwil\tVM\n.\t$;\n\nHe\nquam\n"),
        (
            "tree.conllu",
            "".join(map(ROW.format, "123", ["Ik", "wil", "."]))
            + "\n"
            + "".join(map(ROW.format, "12", ["He", "quam"])),
        ),
    ],
)
def test_every_format_gives_the_same_sentences(write, name, content):
    assert list(read_sentences(write(name, content))) == [["Ik", "wil", "."], ["He", "quam"]]


def test_a_line_ends_a_sentence_without_a_full_stop(write):
    assert list(read_sentences(write("raw.txt", "ik wil\nhe\n"))) == [["ik", "wil"], ["he"]]


def test_an_empty_file_has_no_sentences(write):
    assert list(read_sentences(write("raw.txt", " \n"))) == []
