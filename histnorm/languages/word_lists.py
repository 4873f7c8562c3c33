"""The word lists that come with wordfreq and simplemma, and a cache of what is made of them."""

import hashlib
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from itertools import chain, islice, repeat
from pathlib import Path

from histnorm.languages import facts, vetting
from histnorm.models import store
from histnorm.support.errors import HistnormError
from histnorm.support.files import cache_folder
from histnorm.support.fingerprints import fingerprint
from histnorm.support.records import Record, rebuild

log = logging.getLogger(__name__)

LANGUAGES = (
    "bg ca cs da de el en es fi fil fr hu id is it lt lv mk ms nb nl pl pt ro ru sh sk sl sv tr "
    "uk vi"
).split()
"""wordfreq's languages with an alphabet."""

LATIN = "la"
"""It has no frequency list, and is used only when it is asked for."""

CREDIT = (
    "wordfreq by Robyn Speer (data CC BY-SA 4.0) and simplemma by Adrien Barbaresi "
    "(data under its sources' open licences)"
)

_ALIASES = {"no": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}
_WITHOUT_LEMMAS = ("vi",)
_SIMPLEMMA_CODES = {"sh": "hbs", "fil": "tl"}


def builtin_code(lang: str | None) -> str | None:
    """The built-in language that a code such as `sv`, `SV`, `swe` or `sv-FI` stands for."""
    if lang is None or lang in (*LANGUAGES, LATIN):
        return lang
    import langcodes

    code = langcodes.standardize_tag(lang).partition("-")[0] if langcodes.tag_is_valid(lang) else ""
    code = _ALIASES.get(code, code)
    return code if code in (*LANGUAGES, LATIN) else None


def frequencies(lang: str, wordlist: str = "best", most: int | None = None) -> dict[str, float]:
    """Case-folded words with their probabilities, the likeliest first."""
    if lang not in LANGUAGES:  # its function words are taken to follow Zipf's law
        ranked = dict.fromkeys(facts.facts_of(lang).function_words.split())
        return {word: 0.12 / (rank + 3) for rank, word in enumerate(ranked)}
    import wordfreq

    bands = wordfreq.get_frequency_list(lang, wordlist)
    entries = (zip(words, repeat(10 ** (-band / 100))) for band, words in enumerate(bands))
    return dict(islice(chain.from_iterable(entries), most))


def has_lemmas(lang: str) -> bool:
    return lang == LATIN or (lang in LANGUAGES and lang not in _WITHOUT_LEMMAS)


def lemmas(lang: str) -> Mapping[str, str]:
    """Inflected forms in their own case, with their lemmas."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(_SIMPLEMMA_CODES.get(lang, lang))
    except ValueError:  # simplemma lacks the language
        return {}


def cached(name: str, kind: type[Record], build: Callable[[], Record], *langs: str) -> Record:
    """What `build` returns, kept on disk until its code, or the data of the `langs`, changes."""
    code = fingerprint(Path(build.__code__.co_filename))
    stamp = hashlib.sha256(f"{code} {version('wordfreq')} {version('simplemma')}".encode())
    for lang in langs:
        for data in filter(Path.is_file, [facts.path_of(lang), vetting.path_of(lang)]):
            stamp.update(data.read_bytes())
    path = cache_folder() / "lexicons" / f"{name}-{stamp.hexdigest()[:12]}"
    with suppress(HistnormError), store.reading(path):
        return rebuild(kind, store.read_state(path)["content"])
    log.info("preparing the word list %r, which can take a minute; later runs skip this", name)
    content = build()
    with suppress(OSError, HistnormError):  # without a cache, only the next start is slower
        path.parent.mkdir(parents=True, exist_ok=True)
        store.write(path, {}, {"content": content}, compress=False)
    return content
