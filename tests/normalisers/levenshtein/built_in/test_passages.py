"""Each passage is judged by itself. The texts are model-written."""

import random

import pytest

from histnorm import LevenshteinNormaliser
from histnorm.normalisers.variety import Spelling
from histnorm.text.batch import Batch

OLD = """\
Vpon the seuenth daye wee came vnto a faire towne, where euery man had giuen ouer his worke.
The olde gouernour receiued vs with great ioy, and had his seruants bring vs wine and fruite.
Wee haue neuer seene so goodly a countrey, nor people that liue in such loue and vnitie.
Hee gaue vs also a booke of their lawes, which I doe keepe by mee euen vnto this houre.
"""
RESPELT = """\
Upon the seventh day we came unto a fair town, where every man had given over his work.
The old governor received us with great joy, and had his servants bring us wine and fruit.
We have never seen so goodly a country, nor people that live in such love and unity.
He gave us also a book of their laws, which I do keep by me even unto this hour.
"""
MODERN = """\
This edition follows the copy that the county library bought at an auction several years ago.
The editors checked each page against photographs, and then compared it with two later printings.
Its cover shows a horse and cart beside a cottage, which Browne and Greene thought was a joke.
Readers who want more information about the journey will find a map and an index at the back.
We are grateful to the staff of the museum, who answered our questions with remarkable patience.
"""
# In an old text, these would be `do` and `be`.
LOOKALIKES = "The last page has a drawing of a doe in the grass, and of a bee on a rose.\n"
FRENCH = """\
Cette édition reproduit le texte que la bibliothèque de la ville a acheté il y a quelques années.
Nous avons comparé chaque page avec les photographies, et nous ne donnons que les notes utiles.
Le lecteur qui veut en savoir plus sur ce voyage trouvera une carte à la fin de ce volume.
On ne sait pas qui a écrit ces lettres, mais il est certain que leur auteur a vu le pays.
"""
OLD_FRENCH = "Le roy estoit auec luy dans la ville, et il auoit dit que nous ne pouuions partir.\n"
LANGS = pytest.mark.parametrize("lang", ["en", None])


def shuffled(text, words):
    """The text's lines in a random order, again and again, up to so many words."""
    lines = text.splitlines(keepends=True)
    return "".join(random.Random(0).choices(lines, k=words * len(lines) // len(text.split())))


@LANGS
def test_each_text_alone(lang):
    normalise = LevenshteinNormaliser(lang).normalise
    assert (normalise(OLD), normalise(MODERN)) == (RESPELT, MODERN)


@LANGS
@pytest.mark.parametrize("other", [MODERN, FRENCH], ids=["modern", "French"])
@pytest.mark.parametrize(("before", "after"), [(1, 0), (0, 1), (1, 1)])
def test_old_text_and_another_passage_do_not_change_each_other(lang, other, before, after):
    def around(text):
        return "\n".join([other * before, text * 4, other * after])

    assert LevenshteinNormaliser(lang).normalise(around(OLD)) == around(RESPELT)


@LANGS
@pytest.mark.parametrize("words", [30_000, 100_000], ids=["one segment", "several"])
def test_a_long_modern_preface_does_not_switch_old_text_off(lang, words):
    preface = shuffled(MODERN, words // 2) + LOOKALIKES + shuffled(MODERN, words // 2) + "\n"
    found = LevenshteinNormaliser(lang).normalise(preface + OLD)
    assert found[len(preface) :] == RESPELT
    assert set(found[: len(preface)].splitlines()) == set(preface.splitlines())


def test_a_long_old_text_does_not_draw_a_modern_appendix_in():
    found = LevenshteinNormaliser("en").normalise(shuffled(OLD, 30_000) + "\n" + MODERN)
    assert found.rpartition("\n\n")[2] == MODERN


def test_a_modern_note_beside_old_text_keeps_words_that_look_old():
    note = MODERN + LOOKALIKES + MODERN
    english = LevenshteinNormaliser("en")
    assert english.normalise(note) == note
    assert english.normalise(OLD * 4 + "\n" + note).partition("\n\n")[2] == note


def test_a_french_passage_does_not_make_a_swedish_novel_older():
    novel = "Hvad skrifver qvinnan i sitt bref? Hon blef sjuk, men sofver nu godt.\n" * 100
    swedish = LevenshteinNormaliser("sv")
    alone = swedish.tokens(novel)
    together = swedish.tokens(novel + "\n" + shuffled(FRENCH, 1300))
    assert [token.norm for token in together[: len(alone)]] == [token.norm for token in alone]
    assert all(token.norm == token.text for token in together[len(alone) :])


def test_a_lightly_old_text_is_mended():
    old = (
        "The farmer told us that the road to the market was shorter than we had been led to think, "
        "and that we should reach the bridge before the evening if the weather held. We thanked "
        "him for his kindness and went on our way, talking of the publick business that had "
        "brought us so far from home. My friend was of the opinion that nothing would come of "
        "it, but I could not agree with him, for I had seen the letters and knew what they "
        "contained. At the inn there was musick and dancing, and we sat by the fire until the "
        "last of the guests had gone, when the landlord came to shew us to our rooms.\n"
    )
    modern = old.replace("ick ", "ic ").replace("shew", "show")
    assert LevenshteinNormaliser("en").normalise(old) == modern


def test_a_long_passage_in_another_language_is_normalised_only_if_that_is_allowed():
    text = OLD * 4 + "\n" + OLD_FRENCH * 12
    french = LevenshteinNormaliser("fr").normalise(OLD_FRENCH * 12)
    assert french != OLD_FRENCH * 12
    for lang, expected in (None, french), ("en,fr", french), ("en", OLD_FRENCH * 12):
        assert LevenshteinNormaliser(lang).normalise(text) == RESPELT * 4 + "\n" + expected


def test_every_token_is_in_one_passage():
    english, batch = LevenshteinNormaliser("en"), Batch((MODERN * 4 + OLD * 4 + FRENCH).split())
    found = english.passages(batch, english.variety_of(batch))
    assert sorted(at for tokens in found.values() for at in tokens) == list(range(len(batch)))
    assert {(variety.lang, variety.spelling) for variety in found} == {
        ("en", Spelling.MODERN),
        ("en", Spelling.OLD),
        (None, Spelling.MODERN),
    }


def test_a_pinned_period_holds_for_every_passage():
    assert LevenshteinNormaliser("en", period="modern").normalise(MODERN + OLD) == MODERN + OLD
    pinned, batch = LevenshteinNormaliser("en", period="1750"), Batch((MODERN + OLD).split())
    assert [each.period for each in pinned.passages(batch, pinned.variety_of(batch))] == ["1750"]


def test_a_document_does_not_depend_on_those_before_it():
    used = LevenshteinNormaliser("en")
    used.normalise(shuffled(MODERN + OLD + FRENCH, 5000))
    assert used.tokens(OLD) == LevenshteinNormaliser("en").tokens(OLD)


def test_the_output_does_not_depend_on_the_jobs(cli):
    text = "\n".join(shuffled(each, 40_000) for each in (MODERN, OLD, FRENCH, MODERN + OLD))
    one, two = (
        cli("normalise", "--to", "jsonl", "--jobs", jobs, input=text).stdout.splitlines()
        for jobs in (1, 2)
    )
    assert [pair for pair in zip(one, two, strict=True) if pair[0] != pair[1]][:1] == []
    assert any('"text": "booke", "norm": "book"' in line for line in one)


def test_passages_in_two_other_languages_both_stay():
    french = "Il y a des gens qui ne savent pas ce que nous avons fait pour eux dans la ville. " * 8
    english = "There are some who do not know what we have done for them in the old town. " * 8
    old = "Hvad skrifver qvinnan i sitt bref? Att han blef sjuk, men att han nu sofver godt. " * 40
    normaliser = LevenshteinNormaliser("sv")
    modern = normaliser.normalise(old)
    assert normaliser.normalise(french + old + english) == french + modern + english
