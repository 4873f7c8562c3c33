from hypothesis import given
from hypothesis import strategies as st

from histnorm.strings.aligner import align
from histnorm.strings.symbols import Sequences

words = st.text("abcſ", min_size=1, max_size=7)


def units(pairs):
    alignment = align(*zip(*pairs))
    written = iter(Sequences(alignment.new.symbols, alignment.cuts()).strings())
    return [[next(written) for _ in range(len(old) + 2)][1:-1] for old, _ in pairs]


@given(st.lists(st.tuples(words, words), min_size=1, max_size=6))
def test_every_modern_letter_belongs_to_one_old_letter_in_order(pairs):
    assert ["".join(each) for each in units(pairs)] == [new for _, new in pairs]


def test_a_few_pairs_align_as_a_reader_would():
    assert units([("hvad", "vad"), ("qvinna", "kvinna"), ("at", "att"), ("ſehr", "sehr")]) == [
        ["", "v", "a", "d"],
        list("kvinna"),
        ["a", "tt"],
        list("sehr"),
    ]


def test_the_corpus_decides_which_letters_match():
    assert units([("wa", "va"), ("wi", "vi"), ("ow", "ov"), ("hwar", "var")])[-1] == ["", *"var"]
