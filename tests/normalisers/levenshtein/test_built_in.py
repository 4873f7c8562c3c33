"""Untrained `lev`. The cases are model-labelled."""

import pytest

from histnorm import HistnormError, LevenshteinNormaliser
from histnorm.languages.word_lists import LANGUAGES
from histnorm.normalisers.levenshtein import profiles

SWEDISH = LevenshteinNormaliser("sv")
OPENING = "Hvad skrifver qvinnan i sitt bref? ", "Vad skriver kvinnan i sitt brev? "


@pytest.mark.parametrize(
    ("lang", "old", "modern"),
    [
        ("sv", "Hvad skrifver qvinnan?", "Vad skriver kvinnan?"),
        (
            "sv",
            "Derefter lemnade han gerna verlden åt er.",
            "Därefter lämnade han gärna världen åt er.",
        ),
        (
            "sv",
            "Iagh wille icke gå medh honom vthi skogen.",
            "Jag ville icke gå med honom uti skogen.",
        ),
        ("en", "Vnto the onely begetter, with loue", "Unto the only begetter, with love"),
        (
            "en",
            "I haue giuen thee my selfe, and thou dost liue.",
            "I have given thee my self, and thou dost live.",
        ),
        ("en", "The publick was alarm’d by the musick.", "The public was alarmed by the music."),
        (
            "de",
            "Es ſey ſo, daß ein Theil der Straße ſchoͤn iſt.",
            "Es sei so, dass ein Teil der Straße schön ist.",
        ),
        (
            "de",
            "Vnd die Straſſe iſt groſs, daß man ſie kennen muß.",
            "Und die Straße ist groß, dass man sie kennen muss.",
        ),
        ("fr", "Il eſtoit auec luy, & n’auoit rien veu.", "Il était avec lui, & n’avait rien vu."),
        ("es", "Quando dixo que havia de hazer la cassa", "Cuando dijo que había de hacer la casa"),
    ],
)
def test_old_spelling_becomes_modern(lang, old, modern):
    assert LevenshteinNormaliser(lang).normalise(old) == modern


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("Han såg qvinnotårar.", "Han såg kvinnotårar."),
        ("QVINNAN. Hvem der?", "KVINNAN. Vem där?"),
        ("Då kom Grefvinnan in.", "Då kom Grevinnan in."),
        ("Hon lade sitt hufvu’t ned.", "Hon lade sitt huvu’t ned."),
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


def test_a_language_without_profiles_gets_the_generic_one():
    assert (
        LevenshteinNormaliser("it").normalise("l’huomo haueua vna casa") == "l’uomo aveva una casa"
    )


def test_inflections_are_modernised_only_on_request():
    old = "De voro redo, gingo ut och återfunnos i kyrkobyn."
    assert SWEDISH.normalise(old) == old
    modern = LevenshteinNormaliser("sv", inflections=True).normalise(old + " Blefvo de?")
    assert modern == "De var redo, gick ut och återfanns i kyrkobyn. Blev de?"


def test_a_users_lexicon_adds_to_the_built_in_one_or_stands_alone():
    assert LevenshteinNormaliser("sv", lexicon=["hvad"]).normalise("hvad blef af") == "hvad blev av"
    alone = LevenshteinNormaliser("la", lexicon={"vivit": 5, "unus": 9})
    assert alone.normalise("vnus uiuit") == "unus vivit"


def test_language_codes_may_be_spelt_otherwise():
    assert LevenshteinNormaliser("swe").normalise("qvinna") == "kvinna"


def test_profiles_are_short_edits_and_not_words():
    for lang in LANGUAGES:
        for period in profiles.periods(lang):
            edits = profiles.load(lang, period).edits
            assert edits
            assert max(len(edit.old) for edit in edits) <= 4


def test_inflections_leave_names_alone():
    assert LevenshteinNormaliser("sv", inflections=True).normalise("de togo Togo") == "de tog Togo"


def test_high_cost_edits_do_not_invent_a_compound():
    assert LevenshteinNormaliser("sv", period="1650").normalise("låfuadhe") == "lovade"


def test_a_names_letter_shapes_are_no_doubtful_change():
    german = LevenshteinNormaliser("de", period="1850", min_confidence=0.9)
    assert german.normalise("nach Muͤnchen und Dreſden") == "nach München und Dresden"


def test_old_russian_is_recognised():
    old = "Въ этомъ домѣ онъ жилъ съ братомъ, и всѣ были рады"
    assert LevenshteinNormaliser().normalise(old) == "В этом доме он жил с братом, и все были рады"
