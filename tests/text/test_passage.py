import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.formats.tsv import LINE_CUTS
from histnorm.text import passage
from histnorm.text.passage import Passage, cut, distribute
from histnorm.text.tokeniser import Tokeniser


@pytest.fixture(scope="module", autouse=True)
def small_segments():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passage, "SEGMENT_SIZE", 8)
        patch.setattr(passage, "LONGEST_TOKEN", 40)
        yield


@given(st.lists(st.text("aaaaaaa .\n-", max_size=40)))
def test_segments_depend_on_the_text_and_not_on_its_chunks(chunks):
    text = "".join(chunks)
    assert list(cut(chunks)) == list(cut([text]))
    assert "".join(cut(chunks)) == text


def test_a_paragraph_is_the_best_place_to_cut():
    assert next(cut(["one two a. b\n\nc three four"])) == "one two a. b\n\n"


def test_text_without_spaces_still_streams_but_a_row_is_never_cut():
    assert max(map(len, cut(["a" * 10] * 100))) <= 56
    assert "a" * 40 + " " in list(cut(["a" * 40 + " " + "b" * 40]))
    assert list(cut(["a" * 10] * 100, LINE_CUTS)) == ["a" * 1000]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("skrif-\r\n ver", "skrifver"),
        ("SKRIF-\nVER", "SKRIFVER"),
        ("Nord-\nAmerika", "Nord-Amerika"),
        ("Nord⸗\nAmerika", "Nord⸗Amerika"),
        ("1800-\ntalet", "1800-talet"),
        ("hus¬\net ", "huset"),
        ("fai-\n» soit", "faisoit"),
        ("fai-\n\n\fsoit", "faisoit"),
        ("fai-\fsoit", "faisoit"),
    ],
)
def test_a_divided_word_is_read_whole_and_written_divided(text, word):
    read = Passage(text, Tokeniser())
    assert (read.batch.words, read.normalised()) == ([word], text)


def test_a_divided_token_has_a_span_for_each_part():
    assert Passage("a bc-\nd", Tokeniser(), 10).spans() == [((10, 11),), ((12, 14), (16, 17))]


@given(st.text("abc"), st.lists(st.text("abc", min_size=1), min_size=1))
def test_a_form_is_distributed_without_loss(form, parts):
    divided = distribute(form, parts)
    assert ("".join(divided), len(divided)) == (form, len(parts))
