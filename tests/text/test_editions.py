"""`align` and the aligner under it. The texts are model-written."""

import random
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import histnorm
from histnorm import HistnormError
from histnorm.text.alignment import anchors
from histnorm.text.alignment.links import link
from histnorm.text.alignment.sentences import by_word

OLD = "Wee came vnto a faire towne, & there I my selfe sawe the olde king. Hee gaue vs a booke."
MODERN = "We came unto a fair town and there I myself saw the old king. He gave us a book!"
SYLLABLES = [consonant + vowel for consonant in "kvtsmrlbn" for vowel in "aeio"]


def changes(old, modern):
    return [pair for pair in histnorm.align(old, modern) if pair[0] != pair[1]]


def invented(sentences, rng):
    """Sentences of (old, modern), whose words follow Zipf's law."""
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 4))) for _ in range(2000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    drawn = (rng.choices(words, weights, k=rng.randint(4, 20)) for _ in range(sentences))
    return [[(w.replace("v", "fw").replace("a", "ae"), w) for w in each] for each in drawn]


def test_words_are_paired_with_joins_and_without_punctuation():
    pairs = histnorm.align(OLD, MODERN)
    assert " ".join(pairs.moderns) == MODERN.replace(".", "").replace("!", "")
    assert {("&", "and"), ("my selfe", "myself"), ("Wee", "We")} <= set(pairs)
    assert [pairs.originals[index] for index in pairs.breaks] == ["Hee"]


@pytest.mark.parametrize(
    ("old", "modern"),
    [("poczem", "po czym"), ("int", "in 't"), ("l’amy", "l’ami"), ("th'houre", "th' hour")],
)
def test_a_word_is_paired_with_all_of_its_form(old, modern):
    assert changes(*(f"one two three {word} four five six" for word in (old, modern))) == [
        (old, modern)
    ]


def test_prefaces_notes_and_rewordings_are_left_out():
    modern = MODERN.replace("there I", "there [The place is unknown.] I").replace("gave", "lent")
    found = set(histnorm.align("To the Reader. " + OLD, "This edition has a preface. " + modern))
    assert found < set(histnorm.align(OLD, MODERN))
    assert ("sawe", "saw") in found


@pytest.mark.parametrize(
    ("old", "modern"), [("meate", "meat³"), ("meate", "meat1"), ("wist", "did")]
)
def test_a_footnotes_mark_or_another_short_word_is_no_spelling(old, modern):
    assert not changes(*(f"one two three {word} four five six" for word in (old, modern)))


def test_unlike_words_are_a_pair_only_if_the_edition_keeps_to_it():
    old, modern = "and so ſcil. said to him ", "and so namely said to him "
    assert not changes(old, modern)
    assert changes(old * 3, modern * 3) == [("ſcil", "namely")] * 3


@pytest.mark.parametrize("copies", [1, 8])
def test_editions_that_each_lack_some_sentences(copies):
    rng = random.Random(0)
    sentences = invented(800 // copies, rng) * copies
    kept = [[rng.random() > 0.1 for _ in sentences] for _ in range(2)]
    old, modern = (
        " ".join(pair[side] for each, has in zip(sentences, kept[side]) if has for pair in each)
        for side in (0, 1)
    )
    preface = " ".join(new for each in invented(60, rng) for _, new in each)
    gold = Counter(pair for each, *has in zip(sentences, *kept) if all(has) for pair in each)
    found = Counter(histnorm.align(old, f"{preface} {modern}"))
    assert (found & gold).total() > max(0.99 * found.total(), 0.9 * gold.total())


def test_one_long_row_of_sentence_pairs_is_aligned():
    gold = [pair for each in invented(2000, random.Random(1)) for pair in each]
    assert list(by_word([tuple(map(" ".join, zip(*gold)))])) == gold


WORDS = st.lists(st.text("abc'&", min_size=1, max_size=4), max_size=12)


@given(WORDS, WORDS)
def test_links_are_in_order_and_use_no_word_twice(olds, news):
    starts, ends, new_starts, new_ends, likenesses = link(
        olds, news, np.array([[0, len(olds), 0, len(news)]])
    )
    for side, words in ((starts, ends), olds), ((new_starts, new_ends), news):
        edges = [0, *np.column_stack(side).ravel(), len(words)]
        assert all(a <= b for a, b in pairwise(edges))
    assert ((likenesses >= 0) & (likenesses <= 1)).all()


@given(WORDS)
def test_a_text_is_linked_to_itself_word_by_word(words):
    links = link(words, words, np.array([[0, len(words)] * 2]))
    assert links.starts.tolist() == links.new_starts.tolist() == list(range(len(words)))


@given(st.lists(st.integers(0, 6), max_size=9))
def test_the_chain_of_anchors_is_a_longest_one(values):
    def increases(places):
        return all(a < b and values[a] < values[b] for a, b in pairwise(places))

    every = (each for n in range(10) for each in combinations(range(len(values)), n))
    chain = anchors._longest_increasing(values)
    assert increases(chain) and len(chain) == max(map(len, filter(increases, every)))


def test_the_command_reads_any_format_and_writes_what_train_reads(cli, write):
    old = write("old.xml", f"<TEI><text><p>{OLD.replace('&', '&amp;')}</p></text></TEI>")
    done = cli("align", old, write("modern.txt", MODERN.encode("utf-16")), "-o", "pairs.tsv")
    assert "19 pairs, which cover 100% of the old edition's words and 100%" in done.stderr
    expected, written = histnorm.align(OLD, MODERN), histnorm.read_pairs("pairs.tsv")
    assert (list(written), written.breaks) == (list(expected), expected.breaks)
    assert cli("align", old, "modern.txt").stdout == Path("pairs.tsv").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("old.txt other.txt -o pairs.tsv", "old.txt and other.txt have next to no passage"),
        ("old.txt empty.txt -o pairs.tsv", "empty.txt has no words"),
        ("old.txt missing.txt -o pairs.tsv", "missing.txt: No such file"),
        ("old.txt modern.txt -o modern.txt", "modern.txt: this is also an input"),
        ("old.txt modern.txt -o pairs.xlsx", "end the name in .tsv"),
        ("- -", "only one of the editions"),
    ],
)
def test_bad_input_writes_nothing(cli, write, tmp_path, arguments, cause):
    texts = {"old.txt": OLD, "modern.txt": MODERN, "other.txt": "Ganz anders", "empty.txt": "?"}
    for name, text in texts.items():
        write(name, text)
    assert cause in cli("align", *arguments.split(), fail=True).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == texts


def test_a_files_name_as_a_string_is_explained():
    with pytest.raises(HistnormError, match=r"a file is given as a pathlib\.Path"):
        histnorm.align("old.txt", "modern.txt")
