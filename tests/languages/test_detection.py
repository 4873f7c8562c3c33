from pathlib import Path

import pytest

from histnorm.languages.detection import detect

CASES = {
    "sv": "Hvad skrifver qvinnan och hvarför har hon icke kommit",
    "de": "Vnd er ſprach zu jhnen das iſt nicht mein hauß",
    "fr": "Il eſtoit auec luy dans la maiſon du roy",
    "en": "Vnto the onely begetter with loue and all happinesse",
    "da": "Hvad vil du have af mig sagde han til hende og gik ud",
}


@pytest.mark.parametrize("lang", CASES)
def test_old_spelling_does_not_hide_the_language(lang):
    assert detect(CASES[lang].split()) == lang


@pytest.mark.parametrize(
    "text",
    [
        "Gallia est omnis divisa in partes tres quarum unam incolunt Belgae",
        (Path(__file__).parents[2] / "examples/gml-known.txt").read_text(encoding="utf-8"),
        "xqz",
        "",
    ],
    ids=["Latin", "Low German", "noise", "nothing"],
)
def test_latin_low_german_and_noise_are_unclear(text):
    assert detect(text.split()) is None
