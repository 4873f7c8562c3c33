import logging
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from histnorm.cli import annotating, options
from histnorm.cli.choosing import normaliser_for
from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.normalisers.base import Normaliser
    from histnorm.taggers.base import Tagger

log = logging.getLogger(__name__)

_NORMALISER_OPTIONS = "model", "period", "lexicon", "inflections", "exceptions", "min_confidence"
# A tagger knows old spelling if a normaliser would change more than this share of its words.
_MODERN_SHARE = 0.02


@click.command()
@click.option("--tagger", required=True, metavar="MODEL", help="Trained, or downloaded.")
@click.option("--probabilities", is_flag=True, help="Also write the probability of each tag.")
@options.morph_table
@options.device
@annotating.arguments
def tag(
    tagger: str, probabilities: bool, morph_table: str | None, device: str | None, **arguments: Any
) -> None:
    """Normalise FILE and tag it for part of speech.

    With no FILE, or with -, read standard input. Plain text is written as original⇥normalised⇥tag.
    An hmm tagger that was trained on modern text gets the lev normaliser, unless --method or
    --model names another; --method none tags the text as it is.
    """
    from histnorm.formats.tagged import read_morph_table
    from histnorm.models import registry
    from histnorm.pipelines.pipeline import Pipeline

    request = annotating.Request(**arguments)
    if device and (request.jobs > 1 or request.scheduler):
        raise HistnormError("--device does not apply to workers, which each take their best")
    method = registry.method_of(tagger, "tagger")
    table = morph_table and read_morph_table(morph_table, request.encoding)
    settings = options.accepted(
        registry.find("tagger", method), method, morph_table=table, device=device
    )
    loaded = registry.load(tagger, "tagger", **settings)
    pipeline = Pipeline(_normaliser(request, loaded), loaded, tag_confidences=probabilities)
    request.run(pipeline, loaded.column, [tagger, morph_table])


def _normaliser(request: annotating.Request, tagger: "Tagger") -> "Normaliser | None":
    given = [name for name in _NORMALISER_OPTIONS if getattr(request, name)]
    if request.method == "none":
        if given:
            raise HistnormError(f"--{given[0].replace('_', '-')} does not apply to --method none")
        return None
    if request.model:
        return normaliser_for(request)
    request = replace(request, lang=request.lang or tagger.lang)
    return (
        normaliser_for(request) if request.method or given else _default(request, tagger.sample())
    )


def _default(request: annotating.Request, sample: list[str]) -> "Normaliser | None":
    """`lev`, if the tagger's sample of its training text is modern and in a known language."""
    from histnorm.languages.detection import detect
    from histnorm.languages.word_lists import LANGUAGES

    if not sample:
        return None
    lang = request.lang or detect(sample)
    if lang and "," in lang:
        return normaliser_for(request)
    if lang not in LANGUAGES:
        log.info("not normalising: no lexicon for the tagger's language; give --lang or --model")
        return None
    normaliser = normaliser_for(replace(request, lang=lang))
    forms = normaliser.normalise_words(sample)
    if sum(old != new.lower() for old, new in zip(sample, forms)) > _MODERN_SHARE * len(sample):
        log.info("not normalising: the tagger was trained on old spelling")
        return None
    log.info("normalising with lev for %s; --method none turns this off", lang)
    return normaliser
