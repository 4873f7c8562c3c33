"""Untrained `lev` on each language that it knows. The cases are model-written."""

import pytest

from histnorm import LevenshteinNormaliser
from histnorm.languages.word_lists import LANGUAGES, LATIN
from histnorm.normalisers.levenshtein import profiles

# Old and modern text in turn.
CASES = {
    "en": [
        "Vnto the onely begetter, with loue",
        "Unto the only begetter, with love",
        "I haue giuen thee my booke, and thou dost liue.",
        "I have given thee my book, and thou dost live.",
        "The publick was alarm’d by the musick.",
        "The public was alarmed by the music.",
    ],
    "de": [
        "Es ſey ſo, daß ein Theil der Straße ſchoͤn iſt.",
        "Es sei so, dass ein Teil der Straße schön ist.",
        "Vnd die Straſſe iſt groſs, daß man ſie kennen muß.",
        "Und die Straße ist groß, dass man sie kennen muss.",
        "Bey dieser Thür war es nöthig, zwey Wächter zu haben.",
        "Bei dieser Tür war es nötig, zwei Wächter zu haben.",
    ],
    "fr": [
        "Il eſtoit auec luy, & n’auoit rien veu.",
        "Il était avec lui, & n’avait rien vu.",
        "Les enfans du meunier avoient long-tems attendu leurs parens.",
        "Les enfants du meunier avaient longtemps attendu leurs parents.",
    ],
    "sv": [
        "Hvad skrifver qvinnan?",
        "Vad skriver kvinnan?",
        "Derefter lemnade han gerna verlden åt er.",
        "Därefter lämnade han gärna världen åt er.",
        "Iagh wille icke gå medh honom vthi skogen.",
        "Jag ville icke gå med honom uti skogen.",
    ],
    "es": [
        "Quando dixo que havia de hazer la cassa",
        "Cuando dijo que había de hacer la casa",
        "Vna muger dexò el cauallo junto al arbol.",
        "Una mujer dejó el caballo junto al árbol.",
    ],
    "nl": [
        "De menschen vingen visch en wandelden zoo langs de groote rivier.",
        "De mensen vingen vis en wandelden zo langs de grote rivier.",
        "Hy quam uyt het huys ende sagh sijn broeder op de straet.",
        "Hij kwam uit het huis en zag zijn broeder op de straat.",
    ],
    "pt": [
        "Ella escreveu aquella phrase na pharmacia, ha muitos annos.",
        "Ela escreveu aquela frase na farmácia, há muitos anos.",
        "Hum homem tinha huma casa, e naõ quiz vender.",
        "Um homem tinha uma casa, e não quis vender.",
    ],
    "da": [
        "Han kjøbte et Maaltid paa Gaarden og gjorde sig saa færdig.",
        "Han købte et Måltid på Gården og gjorde sig så færdig.",
    ],
    "pl": [
        "Historya tej komisyi jest długa, a jej decyzya była dobrem rozwiązaniem.",
        "Historia tej komisji jest długa, a jej decyzja była dobrym rozwiązaniem.",
    ],
    "ru": [
        "Въ этомъ домѣ онъ жилъ съ братомъ, и всѣ были рады",
        "В этом доме он жил с братом, и все были рады",
        "Разсказъ стараго учителя былъ безконеченъ.",
        "Рассказ старого учителя был бесконечен.",
    ],
    "it": [
        "l’huomo haueua vna casa",
        "l’uomo aveva una casa",
        "Hora la gratia del signore era anchora grande, perché non haueua più nemici.",
        "Ora la grazia del signore era ancora grande, perché non aveva più nemici.",
    ],
    "fi": [
        "Wanha waimo käweli hywin warhain kaiwolle.",
        "Vanha vaimo käveli hyvin varhain kaivolle.",
    ],
    "la": [
        "Michi nichil de gracia tue ecclesie dixit.",
        "Mihi nihil de gratia tuae ecclesiae dixit.",
    ],
}
# The other tests build these lexicons in any case.
QUICK = "en", "de", "fr", "sv"
# These have estimated edits and no written language, and the benchmarks measure them.
ESTIMATED_ONLY = "hu", "is", "sl"


def case(lang, *values):
    return pytest.param(lang, *values, marks=[pytest.mark.languages] * (lang not in QUICK))


@pytest.mark.parametrize(
    ("lang", "old", "modern"),
    [case(lang, *pair) for lang, texts in CASES.items() for pair in zip(texts[::2], texts[1::2])],
)
def test_old_spelling_becomes_modern(lang, old, modern):
    assert LevenshteinNormaliser(lang).normalise(old) == modern


@pytest.mark.parametrize("lang", [case(lang) for lang in CASES])
def test_modern_spelling_stays(lang):
    text = "\n".join(CASES[lang][1::2])
    assert LevenshteinNormaliser(lang).normalise(text) == text


@pytest.mark.parametrize("lang", [case(lang) for lang in CASES if lang != LATIN])
def test_the_language_need_not_be_given(lang):
    text = "\n".join(CASES[lang][::2])
    assert LevenshteinNormaliser().normalise(text) == LevenshteinNormaliser(lang).normalise(text)


def test_every_language_with_profiles_has_a_case():
    known = {lang for lang in [*LANGUAGES, LATIN] if profiles.periods(lang) != [profiles.GENERIC]}
    assert known == {*CASES, *ESTIMATED_ONLY}


@pytest.mark.languages
def test_abolished_letters_leave_names_too():
    old = "Князь Ѳедоръ Бѣлозерскій уѣхалъ въ Кіевъ."
    assert LevenshteinNormaliser("ru").normalise(old) == "Князь Федор Белозерский уехал в Киев."


@pytest.mark.languages
def test_a_language_without_profiles_gets_only_safe_changes():
    czech = LevenshteinNormaliser("cs")
    modern = "Starý mlynář Wolf seděl večer u vody a vyprávěl dětem o svém životě."
    old = modern.replace("v", "w")
    assert czech.adapt(old.split()).period == profiles.GENERIC
    assert czech.normalise(modern) == modern
    found = czech.normalise(old)
    assert found != old
    assert all(got in both for got, *both in zip(found.split(), old.split(), modern.split()))
