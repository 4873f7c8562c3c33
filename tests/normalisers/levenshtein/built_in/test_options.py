import pytest

from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.levenshtein.built_in.periods import Periods


@pytest.fixture
def finder():
    return Periods("en", [builtin_lexicon("en")]).ranking("1600").finder


def test_the_cases_of_a_word_share_their_forms_but_not_their_capital(finder):
    options = finder(["Booke", "booke", "BOOKE"])
    assert "book" in options.forms[0]
    assert len(set(options.forms)) == 1
    assert options.unchanged["has_capital"].tolist() == [True, False, True]


def test_a_numeral_is_not_taken_for_the_word_with_its_letters(finder):
    assert finder(["DI", "di"]).unchanged["is_word"].tolist() == [False, True]


def test_gains_without_a_search_are_those_with_one(finder):
    words = "the book booke bee hee then sonne mountain xqzt ,".split()
    assert finder.gains(words) == pytest.approx(finder(words).unchanged["gain"])
    assert finder.gains(["booke"]) > finder.gains(["Booke"]) > finder.gains(["book"]) == 0
