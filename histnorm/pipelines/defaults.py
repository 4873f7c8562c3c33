"""Which normaliser is used, given a method, a model, a tagger or nothing at all."""

import logging
from typing import Any

from histnorm.languages.detection import choices, detect
from histnorm.languages.word_lists import builtin_code
from histnorm.models import registry
from histnorm.normalisers.base import Normaliser
from histnorm.normalisers.variety import AS_MODERN, AS_TRAINED
from histnorm.support.errors import HistnormError
from histnorm.support.files import PathLike
from histnorm.taggers.base import Tagger

log = logging.getLogger(__name__)

DEFAULT, NONE = "lev", "none"

# A tagger knows old spelling if a normaliser would change more than this share of its words.
_MODERN_SHARE = 0.02


def choose_normaliser(
    method: str | None = None,
    model: PathLike | None = None,
    tagger: Tagger | None = None,
    **settings: Any,
) -> Normaliser | None:
    """A saved `model`, or else a new normaliser of the `method`. Settings that are None are unset.

    Before a `tagger`, the method may be `none`, and the language is the tagger's. If nothing but a
    language is given, there is a normaliser only if the tagger was trained on modern spelling.
    """
    if not tagger:
        return _normaliser(method, model, settings)
    given = [name for name, value in {"model": model, **settings}.items() if value]
    options = [name for name in given if name != "lang"]
    if method == NONE:
        if options:
            raise HistnormError(f"--{options[0].replace('_', '-')} does not apply to --method none")
        return None
    if not model:
        settings["lang"] = settings.get("lang") or tagger.lang
    if method or options:
        return _normaliser(method, model, settings)
    return _default_for(tagger, settings["lang"])


def _normaliser(method: str | None, model: PathLike | None, settings: dict[str, Any]) -> Normaliser:
    name = registry.method_of(model, "normaliser", method) if model else method or DEFAULT
    if "," in (settings.get("lang") or "") and (model or name != DEFAULT):
        raise HistnormError("only lev without a model can choose among several languages")
    backend: type[Normaliser] = registry.find("normaliser", name)
    settings = registry.accepted(backend, name, **settings)
    normaliser: Normaliser
    if model:
        period = settings.pop("period", None)
        normaliser = registry.load(model, "normaliser", **settings)
        if period:
            _set_period(normaliser, period)
    else:
        normaliser = backend(**settings)
    if model or normaliser.learns_from != "text":
        _check_settings(normaliser)
    return normaliser


def _set_period(normaliser: Normaliser, period: str) -> None:
    """A trained model has no profiles to choose from."""
    if normaliser.from_pairs and period not in (AS_TRAINED, AS_MODERN):
        raise HistnormError(f"unknown period {period!r}; choose from {AS_TRAINED}, {AS_MODERN}")
    normaliser.set_params(period=period)


def _check_settings(normaliser: Normaliser) -> None:
    """Let settings that cannot work fail once and now, rather than for each file or for none."""
    if normaliser.lang and "," in normaliser.lang:
        for lang in choices(normaliser.lang):
            normaliser.__sklearn_clone__().set_params(lang=lang).adapt([])
    else:
        normaliser.adapt([])


def _default_for(tagger: Tagger, lang: str | None) -> Normaliser | None:
    """`lev`, if the tagger's sample of its training text is modern and in a known language."""
    if not (sample := tagger.sample()):
        return None
    if lang and "," in lang:
        return _normaliser(DEFAULT, None, {"lang": lang})
    if not (code := builtin_code(lang or detect(sample))):
        log.info("not normalising: no lexicon for the tagger's language; give --lang or --model")
        return None
    normaliser = _normaliser(DEFAULT, None, {"lang": code})
    forms = normaliser.normalise_words(sample)
    if sum(old != new.lower() for old, new in zip(sample, forms)) > _MODERN_SHARE * len(sample):
        log.info("not normalising: the tagger was trained on old spelling")
        return None
    log.info("normalising with lev for %s; --method none turns this off", code)
    return normaliser
