"""Hunspell's verdicts on the frequency lists. This needs `hunspell` and its dictionaries."""

import lzma
import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from histnorm.languages import vetting, word_lists
from histnorm.strings.lexicon import Listing
from histnorm.support.errors import HistnormError

# A word is modern if any of its language's dictionaries has it.
_DICTIONARIES = {
    "da": "da_DK", "de": "de_DE", "en": "en_GB,en_US", "es": "es_ES", "fr": "fr_FR", "it": "it_IT",
    "nl": "nl_NL", "pl": "pl_PL", "pt": "pt_BR,pt_PT", "ru": "ru_RU", "sv": "sv_SE",
}  # fmt: skip


def refit(folder: Path) -> Iterator[tuple[Path, bytes]]:
    if not shutil.which("hunspell"):
        raise HistnormError("the verdicts need the program hunspell, and its dictionaries")
    for lang, dictionaries in _DICTIONARIES.items():
        words, forms = word_lists.frequencies(lang), word_lists.lemmas(lang)
        sharp = {form.lower() for form in forms if "ß" in form and form.casefold() in words}
        spellings = {*words, *sharp, *map(vetting.with_sharp_s, words if sharp else ())}
        common = _accepted(spellings, dictionaries)
        names = _accepted((word.capitalize() for word in spellings - common), dictionaries)
        listings = dict.fromkeys(map(str.lower, names), Listing.CAPITALISED)
        verdicts = dict.fromkeys(words, 0)
        for word, listing in (listings | dict.fromkeys(common, Listing.COMMON)).items():
            if word.casefold() in verdicts:
                verdicts[word.casefold()] |= listing.value * (vetting.SHARP_S if "ß" in word else 1)
        yield vetting.path_of(lang), lzma.compress(bytes(verdicts.values()))


def _accepted(words: Iterable[str], dictionaries: str) -> set[str]:
    words, accepted = set(words), set[str]()
    for dictionary in dictionaries.split(","):
        done = subprocess.run(
            ["hunspell", "-i", "utf-8", "-d", dictionary, "-G"],
            input="\n".join(words - accepted),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
        if done.returncode:
            raise HistnormError(f"hunspell cannot open the dictionary {dictionary}")
        accepted |= words.intersection(done.stdout.split())
    return accepted
