import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from histnorm.text import passage

FRAGMENTS = [
    "hv",
    "ad",
    "Qv",
    "ö",
    " ",
    "\n",
    "\r\n",
    "\r",
    "-",
    "¬",
    "\u00ad",
    ".",
    "[n]",
    "\t",
    "ſ",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hvad  nu?\r\n\r\n\tÖfver", "Vad  nu?\r\n\r\n\tÖver"),
        *((f"skrif{mark}\nver", f"skri{mark}\nver") for mark in "-¬⸗\u00ad"),
        ("qvin- \r\n  na", "kvin- \r\n  na"),
        ("h-\nvad", "v-\nad"),
        ("haf-\noch vatten", "haf-\noch vatten"),
        ("v[n]d o[c]h [hvad]", "und o[c]h [vad]"),
        ("VND Vnd vnd", "UND Und und"),
        ("o\u0364fver zu\u0366", "över zů"),
        (unicodedata.normalize("NFD", "öfver så"), "över sa\u030a"),
        ("hv\ue8e5d \ue8e5", "hv\ue8e5d \ue8e5"),
        ("till baka, till\nbaka", "tillbaka, tillbaka\n"),
        ("", ""),
    ],
)
def test_only_words_change(convert, text, expected):
    assert convert(text, "in.txt") == expected


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_any_text_passes_through_unchanged(convert, text):
    assert convert(f"a{text}", "in.txt", normalise=False) == f"a{text}"


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_generated_text_keeps_its_spaces_and_its_offsets(convert, records, text):
    assert convert(text, "in.txt", normalise=False) == text
    assert re.findall(r"\s", convert(text, "in.txt")) == re.findall(r"\s", text)
    for record in records(text, "in.txt"):
        assert passage.undivided(text[record["start"] : record["end"]]) == record["text"]


def test_a_megabyte_long_word_passes_through(convert):
    for word in "hv" * 500_000, "HV-\n" * 250_000 + "A", "o" + "\u0364\u0323" * 250_000:
        assert convert(f"hvad {word} hvem", "in.txt") == f"vad {word} vem"


def test_places_run_on_across_segments(records, monkeypatch):
    text = "Hvad skrif-\nver du?\n\n" * 20
    whole = records(text, "in.txt")
    monkeypatch.setattr(passage, "SEGMENT_SIZE", 30)
    assert records(text, "in.txt") == whole
    assert whole[-3] == {
        "text": "skrifver", "norm": "skriver", "confidence": 1.0, "line": 58, "start": 404,
        "end": 414, "candidates": [{"form": "skriver", "confidence": 1.0}],
        "file": whole[0]["file"],
    }  # fmt: skip


def test_text_as_tsv_has_a_token_a_line_and_a_sentence_a_block(convert):
    assert convert("Hvad? Nu", "in.txt", to="tsv") == "Hvad\tVad\n?\t?\n\nNu\tNu\n\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_tsv_row_is_never_retokenised_trimmed_or_dropped(convert, newline):
    rows = ["", "hvad så\tignored", '"', "#", "nu ", "", "", "original\tnormalised", ""]
    expected = ["", "hvad så\tvad så", '"\t"', "#\t#", "nu \tnu ", "", "", "original\toriginal", ""]
    assert convert(newline.join(rows), "in.tsv") == newline.join(expected)


def test_tsv_as_text_has_a_sentence_a_line(convert):
    assert convert("till\nbaka\n\nhvad\n?\n", "in.tsv", to="text") == "tillbaka\nvad ?\n"


def test_jsonl_has_one_object_a_line_whatever_the_tokens(records):
    words = ["a\u2028b", 'c"\\', "{}"]
    assert [record["text"] for record in records("\n".join(words), "in.tsv")] == words


@pytest.mark.parametrize("tag", [False, True])
def test_real_treebanks_round_trip(convert, corpora, tag):
    for path in (corpora / "formats" / "conllu").iterdir():
        document = path.read_bytes().decode()
        once = convert(document, path.name, tag=tag)
        assert convert(once, path.name, tag=tag) == once
        for old, new in zip(document.split("\n"), once.split("\n"), strict=True):
            assert old.split("\t")[:3] == new.split("\t")[:3] or "global.columns" in old
