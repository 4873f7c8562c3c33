"""The costs of the built-in profiles' edits, estimated with the written ones as their prior."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from histnorm.fitting.corpora import Origin, origins
from histnorm.languages.facts import facts_of
from histnorm.languages.lexicons import builtin_lexicon
from histnorm.normalisers.levenshtein import profiles
from histnorm.normalisers.levenshtein.estimation import learn_profile
from histnorm.normalisers.levenshtein.profiles import Period
from histnorm.strings.symbols import Sequences
from histnorm.text.folding import plain, unaccented
from histnorm.text.guards import is_guarded
from histnorm.text.pairs import Pairs

_EDITS = 500
# An edit must be seen in this many different words, so that a profile holds no words.
_LEAST_WORDS = 3
# The distinct pairs that weigh as much as the written edits. Fewer trusts a single book more.
_WRITTEN_STRENGTH = 3000
# The most that a written edit's cost may rise. A habit that these books lack may be another's.
_MOST_RISE = 1.5
_WORD = regex.compile(r"[\p{L}\p{M}ꝰ'’]+")


def refit(folder: Path) -> Iterator[tuple[Path, str]]:
    for origin in origins():
        if origin.estimate:
            profile = estimate(origin, origin.books(folder)).profile
            head = [
                f"# Character statistics estimated from {origin.credit}.",
                f"prior_strength\t{profile.prior_strength}",
            ]
            path = profiles.estimated_path(f"{origin.lang}/{origin.period}")
            yield path, "\n".join([*head, *profiles.rows(profile.edits), ""])


def estimate(origin: Origin, books: Sequence[Pairs]) -> Period:
    written = profiles.written(origin.lang, origin.period)
    pairs = _respellings(sum(books, Pairs()), origin.lang, written)
    prior = written.profile._replace(prior_strength=_WRITTEN_STRENGTH * bool(written.profile.edits))
    profile = learn_profile(pairs, builtin_lexicon(origin.lang), prior, 3, _EDITS, _LEAST_WORDS)
    caps = {edit._replace(cost=0): edit.cost + _MOST_RISE for edit in written.profile.edits}
    edits = [
        edit._replace(cost=min(edit.cost, caps.get(edit._replace(cost=0), edit.cost)))
        for edit in profile.edits
    ]
    profile = profile._replace(edits=edits, prior_strength=len(set(pairs)))
    return written._replace(profile=profile, is_estimated=True)


def _respellings(pairs: Pairs, lang: str, written: Period) -> Pairs:
    """The pairs that edits should explain: not the homographs, nor changes of one word to another.

    Editions with `daß` get today's `ss`.
    """
    pairs, lexicon = pairs.map(str.lower), builtin_lexicon(lang)
    words = list({plain(word) for word in pairs.originals + pairs.moderns})
    listings = lexicon.look_up(Sequences.of(words))[1].tolist()
    modern = {word for word, listing in zip(words, listings) if listing}
    pairs.moderns = [
        new if plain(new) in modern else new.replace("ß", "ss") for new in pairs.moderns
    ]
    pairs.originals = facts_of(lang).without_abolished(pairs.originals)
    bare = {word: unaccented(word) for word in words}

    def is_respelling(old: str, new: str) -> bool:
        is_other_word = plain(old) in modern and bare.get(plain(old)) != bare.get(new)
        is_word = _WORD.fullmatch(old + new) and not is_guarded(old) and new == plain(new)
        return bool(is_word) and not is_other_word and len(written.words.get(plain(old), ())) < 2

    usable = {pair for pair in set(pairs) if is_respelling(*pair)}
    return pairs.where(lambda *pair: pair in usable)
