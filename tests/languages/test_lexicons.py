import pytest

from histnorm.languages.facts import LanguageFacts
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.strings.lexicon import Listing
from histnorm.strings.symbols import Sequences


def common(lang, words):
    listings = builtin_lexicon(lang).look_up(Sequences.of(words.split()))[1]
    return " ".join(w for w, each in zip(words.split(), listings) if each & Listing.COMMON.value)


@pytest.mark.parametrize(
    ("lang", "modern", "old"),
    [
        ("en", "have public colour color", "haue vnto publick"),
        ("de", "dass muss groß bei", "daß muß gross bey"),
        ("fr", "était roi avec", "estoit roy auec"),
        ("sv", "vad av kvinna", "hvad af qvinna"),
    ],
)
def test_old_spellings_are_not_words_of_the_lexicon(lang, modern, old):
    assert common(lang, f"{modern} {old}") == modern


def test_archaic_words_and_inflections_are():
    words = "hath prithee walketh knowest"
    assert common("en", words) == words


def test_abolished_letters_are_replaced_but_no_word_is_lost():
    facts = LanguageFacts(abolished=[["ѣ", "е"], ["ъ$", ""]])
    assert facts.without_abolished(["хлѣбъ", "съезд", "ъ", ""]) == ["хлеб", "съезд", "ъ", ""]


def test_interchangeable_letters_have_one_key():
    key = LanguageFacts(interchangeable="uv ij").letter_key
    assert (key("iuuenal"), key("vvill")) == (key("juvenal"), key("will"))
    assert key("mary") != key("mari")
