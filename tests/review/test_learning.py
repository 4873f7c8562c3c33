import histnorm
from histnorm import LevenshteinNormaliser

TEXT = (
    "Den gamle zyrkan stod vid sjön, och hon gaf oss vida mer än nog. Han såg den zyrkan, och "
    "gaf oss vida mer än förr. De vida fälten lågo öde, och ingen skref derom."
)


def test_retraining_proposes_changes_elsewhere_and_alters_no_decision(editor):
    review = editor(TEXT, normaliser=LevenshteinNormaliser("sv"))
    assert "nothing to learn" in review.post("learn", status=409).json["error"]
    review.decide(2, "kyrkan")
    review.decide(11, "långt")
    review.decide(9, "gaf")
    lines = review.post("learn").json["lines"]
    proposed = {line["word"]: (line["token"], line["form"]) for line in lines}
    assert (proposed["zyrkan"], proposed["vida"]) == ((19, "kyrkan"), (24, "långt"))
    assert {2, 9, 11, 30}.isdisjoint(line["token"] for line in lines)
    review.post("apply", [review.request(19, "kyrkan"), review.request(2, "annat")])
    assert review.export().count("kyrkan") == 2


def test_a_trained_model_gains_the_precedents(editor):
    review = editor("nu ähr det, och nu ähr han")
    review.decide(1, "ära")
    assert [(line["token"], line["form"]) for line in review.post("learn").json["lines"]] == [
        (6, "ära")
    ]


def test_train_learns_the_contexts_and_not_the_words_around(editor):
    review = editor(TEXT, normaliser=LevenshteinNormaliser("sv"))
    review.decide(11, "långt")
    histnorm.train("d.jsonl", "learnt")
    forms = histnorm.load("learnt").normalise(TEXT)
    assert (
        forms.count("oss långt mer") == 2 and "De vida fälten" in forms and "hon gav oss" in forms
    )
    review.decide(2, "kyrkan", everywhere=True)
    assert histnorm.train("d.jsonl", "learnt").normalise("en zyrkan") == "en kyrkan"
