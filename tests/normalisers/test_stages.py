"""Each stage by itself, on readings that are written out here."""

import pytest

from histnorm import Candidate, LevenshteinNormaliser
from histnorm.languages.facts import LanguageFacts
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.stages.abbreviations import Abbreviations
from histnorm.normalisers.stages.capitals import OpeningCapitals
from histnorm.normalisers.stages.foreign import ForeignPassages
from histnorm.normalisers.stages.joins import Join, Joins
from histnorm.normalisers.stages.names import Names
from histnorm.normalisers.stages.overrides import Overrides
from histnorm.normalisers.stages.proper_names import ProperNames
from histnorm.normalisers.stages.threshold import Threshold
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.text.batch import Batch

FACTS = LanguageFacts(
    titles="herr hr graf", particles="von", abbreviations="hr febr", interchangeable="uv ij"
)


def after(stage, words, forms, **columns):
    """The forms that a stage leaves, of these at a confidence of 0.9. `_` is the empty form."""
    readings = [(Candidate(form.strip("_"), 0.9),) for form in forms.split()]
    stage(Batch(words.split(), **columns), readings)
    return " ".join(reading[0].form or "_" for reading in readings)


def test_a_name_gets_only_todays_letter_shapes_unless_training_has_seen_it():
    lexicon = Lexicon.of({"Gustaf": 1, "Olof": 1, "av": 99})
    stage = Names(lexicon, knows={"Olof"}.__contains__)
    assert after(stage, "af Guſtaf Olof", "av Gustav Olov") == "av Gustaf Olov"


@pytest.mark.parametrize(
    ("words", "forms", "expected"),
    [
        ("Herr Muth hat Muth", "Herr Mut hat Mut", "Herr Muth hat Mut"),
        ("Herr von Muth", "Herr von Mut", "Herr von Muth"),
        ("Hr . Muth", "Hr . Mut", "Hr . Muth"),
        ("Herr . Muth", "Herr . Mut", "Herr . Mut"),
        ("Herr Graff Roſt", "Herr Graf Rast", "Herr Graf Rost"),
        ("Herr Iacob", "Herr Jacob", "Herr Jacob"),
        ("Herr Iohan", "Herr John", "Herr John"),
    ],
)
def test_a_name_after_a_title_becomes_only_another_name_or_title(words, forms, expected):
    lexicon = Lexicon.of({"mut": 1, "graf": 1, "John": 1})
    assert after(ProperNames(FACTS, lexicon), words, forms) == expected


def test_a_listed_word_or_a_letter_stays_before_a_full_stop():
    forms = after(Abbreviations(FACTS), "Febr . y . Febr bey .", "Fieber . i . Fieber bei .")
    assert forms == "Febr . y . Fieber bei ."


def test_a_short_word_stays_if_an_apostrophe_touches_it():
    gaps = ["", "", " ", " ", ""]
    assert after(Abbreviations(FACTS), "th ' ' th", "the ' ' the", gaps=gaps) == "th ' ' the"


def test_a_foreign_passage_is_left_alone():
    def read(words):
        return [(Candidate(word.replace("f", "v")),) for word in words]

    stage = ForeignPassages("sv", [builtin_lexicon("sv")], read)
    text = "hon blef så glad : il faut que le chef soit avec nous"
    assert after(stage, text, text.replace("f", "v")) == text.replace("blef", "blev")


def test_words_are_joined_but_not_across_a_break():
    stage = Joins({"til": {"baka": Join("tillbaka", 0.9)}})
    assert after(stage, "Til baka til baka", "Till baka till baka", breaks=[3]) == (
        "Tillbaka _ till baka"
    )


def test_only_a_word_that_opens_a_sentence_gets_its_capital_back():
    assert after(OpeningCapitals(), "Das Das . Das", "das das . das") == "Das das . Das"


def test_a_change_below_the_threshold_is_undone():
    assert [after(Threshold(least), "af", "av") for least in (0.9, 0.95)] == ["av", "af"]


def test_the_files_form_wins_and_then_the_first_table():
    stage = Overrides({"a": "first"}, {"a": "second", "b": "second"})
    assert after(stage, "a A b c", "x x x x", given={0: "file"}) == "file First second x"


def test_a_forced_form_undoes_a_join():
    assert after(Overrides({"baka": "bak"}), "til baka", "tillbaka _") == "til bak"


def test_modern_text_gets_only_what_the_user_asked_for():
    stages = LevenshteinNormaliser("sv", min_confidence=0.5).stages_for
    assert list(map(type, stages(Variety("sv", spelling=Spelling.MODERN)))) == [
        Threshold,
        Overrides,
    ]
    protecting = [ProperNames, Abbreviations, ForeignPassages]
    assert list(map(type, stages(Variety("sv", "1850"))))[1:4] == protecting
