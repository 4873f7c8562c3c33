"""Each stage by itself, on readings that are written out here."""

from histnorm import Candidate, LevenshteinNormaliser
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.stages.capitals import OpeningCapitals
from histnorm.normalisers.stages.foreign import ForeignPassages
from histnorm.normalisers.stages.joins import Join, Joins
from histnorm.normalisers.stages.names import Names
from histnorm.normalisers.stages.overrides import Overrides
from histnorm.normalisers.stages.threshold import Threshold
from histnorm.normalisers.variety import Spelling, Variety
from histnorm.strings.lexicon import Lexicon
from histnorm.text.batch import Batch


def after(stage, words, forms, **columns):
    """The forms that a stage leaves, of these at a confidence of 0.9. `_` is the empty form."""
    readings = [(Candidate(form.strip("_"), 0.9),) for form in forms.split()]
    stage(Batch(words.split(), **columns), readings)
    return " ".join(reading[0].form or "_" for reading in readings)


def test_a_name_gets_only_todays_letter_shapes_unless_training_has_seen_it():
    lexicon = Lexicon.of({"Gustaf": 1, "Olof": 1, "av": 99})
    stage = Names(lexicon, knows={"Olof"}.__contains__)
    assert after(stage, "af Guſtaf Olof", "av Gustav Olov") == "av Gustaf Olov"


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
    assert list(map(type, stages(Variety("sv", "1850"))))[1:3] == [Names, ForeignPassages]
