"""The normaliser that a command's options ask for."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from histnorm.cli import options
from histnorm.cli.annotating import Request
from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.normalisers.base import Normaliser


def normaliser_for(request: Request) -> "Normaliser":
    from histnorm.formats.word_lists import read_exceptions, read_lexicon
    from histnorm.models import registry

    method = request.method or "lev"
    if request.model:
        method = registry.method_of(request.model, "normaliser")
        if request.method not in (None, method):
            raise HistnormError(f"{request.model}: this model is {method}, not {request.method}")
        if request.lexicon:
            raise HistnormError("a model carries its lexicon; give --lexicon to `train`")
    if "," in (request.lang or "") and (request.model or method != "lev"):
        raise HistnormError("only lev without a model can choose among several languages")
    backend = registry.find("normaliser", method)
    tables = [read_exceptions(path, request.encoding) for path in request.exceptions]
    settings = options.accepted(
        backend,
        method,
        lang=request.lang,
        period=request.period,
        inflections=request.inflections,
        min_confidence=request.min_confidence,
        exceptions=reduce(or_, tables) if tables else None,
        lexicon=request.lexicon and read_lexicon(request.lexicon, request.encoding),
    )
    normaliser: Normaliser = (
        registry.load(request.model, "normaliser", **settings)
        if request.model
        else backend(**settings)
    )
    if request.model or normaliser.learns_from != "text":
        _try_out(normaliser)
    if request.period:
        _check_period(request.period, normaliser, trained=bool(request.model))
    return normaliser


def _check_period(period: str, normaliser: "Normaliser", trained: bool) -> None:
    """Where no language narrows it down, any language's period may turn out to be right."""
    from histnorm.normalisers.trained import MODERN, TRAINED, TrainedNormaliser

    if trained and isinstance(normaliser, TrainedNormaliser):
        known = [TRAINED, MODERN]
    elif normaliser.method == "lev" and not normaliser.lang:
        from histnorm.languages.word_lists import LANGUAGES
        from histnorm.normalisers.levenshtein.profiles import periods

        known = [*sorted({name for lang in LANGUAGES for name in periods(lang)}), MODERN]
    else:
        return
    if period not in known:
        raise HistnormError(f"unknown period {period!r}; choose from {', '.join(known)}")


def _try_out(normaliser: "Normaliser") -> None:
    """Let settings that cannot work fail once and now, rather than for each file or for none."""
    if normaliser.lang and "," in normaliser.lang:
        from histnorm.languages.detection import choices

        for lang in choices(normaliser.lang):
            settings: dict[str, Any] = normaliser.settings() | {"lang": lang}
            type(normaliser)(**settings).adapt([])
    else:
        normaliser.adapt([])
