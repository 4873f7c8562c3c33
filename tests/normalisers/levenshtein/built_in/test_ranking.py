"""The forms that untrained `lev` gives words. The cases are model-written."""

import pytest

from histnorm import HistnormError, LevenshteinNormaliser

SWEDISH, ENGLISH = LevenshteinNormaliser("sv"), LevenshteinNormaliser("en")
OPENING = "Hvad skrifver qvinnan i sitt bref? ", "Vad skriver kvinnan i sitt brev? "


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("Han såg qvinnotårar.", "Han såg kvinnotårar."),
        ("QVINNAN. Hvem der?", "KVINNAN. Vem där?"),
        ("Då kom Grefvinnan in.", "Då kom Grevinnan in."),
        (
            "Han sade: »Jeg ved ikke, hvad hun vil have af mig» och gaf sig af.",
            "Han sade: »Jeg ved ikke, hvad hun vil have af mig» och gav sig av.",
        ),
        (
            "Han skref: quod erat demonstrandum et qvae sunt, och sof.",
            "Han skrev: quod erat demonstrandum et qvae sunt, och sov.",
        ),
        (
            "Hon sade: il faut que le chef soit vif avec nous, och blef.",
            "Hon sade: il faut que le chef soit vif avec nous, och blev.",
        ),
    ],
)
def test_swedish_in_context(old, modern):
    assert SWEDISH.normalise(OPENING[0] + old) == OPENING[1] + modern


@pytest.mark.parametrize(
    "text",
    [
        "Det var sandtorrt under nordljuset.",
        "Gustaf och Adolf gick till Lindqvist och Löfvenhjelm.",
        "GERDT. Nej.",
        "Anno .xiiij. och viij, kap. XIV, 1:o.",
        "Se http://example.org/hvad eller af@example.org.",
    ],
)
def test_names_compounds_numerals_and_addresses_stay(text):
    assert SWEDISH.normalise(OPENING[0] + text) == OPENING[1] + text


def test_modern_text_is_left_alone():
    text = "Chefen spelade golf med herr Wall, och det verkade vara ett svårt val för er."
    assert SWEDISH.normalise(text) == text


def test_a_pinned_period_overrules_the_document():
    assert LevenshteinNormaliser("sv", period="modern").normalise("hvad ſå") == "hvad så"
    assert LevenshteinNormaliser("sv", period="generic").normalise("wara") == "vara"
    with pytest.raises(HistnormError, match="choose from 1650, 1850, 1900, generic, modern"):
        LevenshteinNormaliser("sv", period="1300").normalise("hvad")


def test_inflections_are_modernised_only_on_request():
    old = "De voro redo, gingo ut och återfunnos i kyrkobyn."
    assert SWEDISH.normalise(old) == old
    modern = LevenshteinNormaliser("sv", inflections=True).normalise(old + " Blefvo de?")
    assert modern == "De var redo, gick ut och återfanns i kyrkobyn. Blev de?"


def test_a_users_lexicon_adds_to_the_built_in_one_or_stands_alone():
    assert LevenshteinNormaliser("sv", lexicon=["hvad"]).normalise("hvad blef af") == "hvad blev av"
    alone = LevenshteinNormaliser("osc", lexicon={"vivit": 5, "unus": 9})
    assert alone.normalise("vnus vivit") == "unus vivit"


def test_language_codes_may_be_spelt_otherwise():
    assert LevenshteinNormaliser("swe").normalise("qvinna") == "kvinna"


def test_inflections_leave_names_alone():
    assert LevenshteinNormaliser("sv", inflections=True).normalise("de togo Togo") == "de tog Togo"


def test_high_cost_edits_do_not_invent_a_compound():
    assert LevenshteinNormaliser("sv", period="1650").normalise("låfuadhe") == "lovade"


def test_a_names_letter_shapes_are_no_doubtful_change():
    german = LevenshteinNormaliser("de", period="1850", min_confidence=0.9)
    assert german.normalise("nach Muͤnchen und Dreſden") == "nach München und Dresden"


def test_an_unknown_words_letter_shapes_are_no_doubtful_change():
    english = LevenshteinNormaliser("en", period="1600", min_confidence=0.99)
    assert english.normalise("the ſnorple and the ſhip") == "the snorple and the ship"


def in_old_english(text):
    """The text's modern form, where it follows a sentence that is plainly old."""
    before = "Wee haue giuen vnto euery one of our seruants a newe booke.\n"
    return ENGLISH.normalise(before + text).partition("\n")[2]


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("He that walketh and singeth hath ioy.", "He that walketh and singeth hath joy."),
        ("She loueth him, and he giueth thankes.", "She loveth him, and he giveth thanks."),
        ("Thou knowest what thou receiuest.", "Thou knowest what thou receivest."),
        ("The smith heateth and boyleth it.", "The smith heateth and boileth it."),
    ],
)
def test_archaic_endings_stay_and_their_stems_are_respelt(old, modern):
    assert in_old_english(old) == modern


def test_names_get_todays_letter_shapes():
    old = "And Iohn went with Dauid and Beniamin to Ierusalem."
    assert in_old_english(old) == "And John went with David and Benjamin to Jerusalem."


def test_a_name_after_a_title_does_not_become_a_word():
    old = "Der Muth verließ ihn, als Herr von Muth und Frau Thür bey der Thür standen."
    modern = "Der Mut verließ ihn, als Herr von Muth und Frau Thür bei der Tür standen."
    assert LevenshteinNormaliser("de").normalise(old) == modern
    assert in_old_english("Mr. Booke lost his booke.") == "Mr. Booke lost his book."


def test_abbreviations_stay():
    text = "See fol. 12, cap. 3 and Eccles. 7, viz. the last."
    assert in_old_english(text) == text


def test_capitals_are_kept():
    assert in_old_english("LOUE and Loue and loue") == "LOVE and Love and love"


def test_addresses_stay_in_an_old_text():
    text = "Write to loue@example.org or see https://example.org/vnto/loue today."
    assert in_old_english(text) == text


def test_each_part_of_a_hyphenated_word_is_respelt():
    assert in_old_english("a well-beloued and euer-liuing man") == (
        "a well-beloved and ever-living man"
    )


def test_an_elision_inside_a_token_is_read_as_two_words(cli):
    olds = "Il dit qu'il n'auoit d'vn amy l’aduis que i'ay".split()
    news = "Il dit qu'il n'avait d'un ami l’avis que j'ai".split()
    done = cli("normalise", "--from", "tsv", "--lang", "fr", input="\n".join(olds) + "\n")
    assert done.stdout.splitlines() == list(map("\t".join, zip(olds, news)))


def test_candidates_are_probabilities_and_a_plain_change_is_sure():
    tokens = ENGLISH.tokens("Wee haue giuen vnto the olde man a xqzvw, and then a booke.")
    for token in tokens:
        assert token.candidates[0] == (token.norm, token.confidence)
        assert all(confidence >= 0 for _, confidence in token.candidates)
        assert sum(confidence for _, confidence in token.candidates) <= 1 + 1e-6
    by_word = {token.text: token for token in tokens}
    assert by_word["haue"].confidence > 0.9
    assert by_word["xqzvw"].norm == "xqzvw"


def test_generic_makes_only_safe_changes():
    olds = "wee haue giuen vnto the olde doe a bee and sute of loue in euery towne".split()
    news = "we have given unto the old doe a bee and suit of love in every town".split()
    tokens = LevenshteinNormaliser("en", period="generic").tokens(" ".join(olds))
    changes = [(token, new) for token, new in zip(tokens, news) if token.norm != token.text]
    assert changes
    assert all(token.norm == new for token, new in changes)


@pytest.mark.parametrize("text", ["", " \n", "?!", "1650", "'", "-", "a-", "'s", "-'s-"])
def test_text_without_words_passes_through(text):
    assert LevenshteinNormaliser("en", period="1600").normalise(text) == text
    assert ENGLISH.normalise(text) == text
