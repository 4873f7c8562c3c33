"""Turn historical spelling into modern spelling, and tag it for part of speech."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from histnorm.evaluation.comparison import compare as compare
    from histnorm.evaluation.words import evaluate as evaluate
    from histnorm.formats.pairs import read_pairs as read_pairs
    from histnorm.formats.tagged import read_tagged as read_tagged
    from histnorm.models.registry import load as load
    from histnorm.normalisers.base import Normaliser as Normaliser
    from histnorm.normalisers.ensemble import EnsembleNormaliser as EnsembleNormaliser
    from histnorm.normalisers.levenshtein import LevenshteinNormaliser as LevenshteinNormaliser
    from histnorm.normalisers.lookup import LookupNormaliser as LookupNormaliser
    from histnorm.normalisers.proxinette import ProxinetteNormaliser as ProxinetteNormaliser
    from histnorm.normalisers.smt import SMTNormaliser as SMTNormaliser
    from histnorm.pipelines.pipeline import Pipeline as Pipeline
    from histnorm.support.errors import HistnormError as HistnormError
    from histnorm.taggers.base import Tagger as Tagger
    from histnorm.taggers.hmm import HMMTagger as HMMTagger
    from histnorm.text.batch import Candidate as Candidate
    from histnorm.text.tokens import Token as Token

__version__ = "0.1.0"

# Names load on first use, so that `histnorm --help` never waits for NumPy or numba.
_HOMES = {
    "Candidate": "text.batch",
    "EnsembleNormaliser": "normalisers.ensemble",
    "HMMTagger": "taggers.hmm",
    "HistnormError": "support.errors",
    "LevenshteinNormaliser": "normalisers.levenshtein",
    "LookupNormaliser": "normalisers.lookup",
    "Normaliser": "normalisers.base",
    "Pipeline": "pipelines.pipeline",
    "ProxinetteNormaliser": "normalisers.proxinette",
    "SMTNormaliser": "normalisers.smt",
    "Tagger": "taggers.base",
    "Token": "text.tokens",
    "compare": "evaluation.comparison",
    "evaluate": "evaluation.words",
    "load": "models.registry",
    "read_pairs": "formats.pairs",
    "read_tagged": "formats.tagged",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'histnorm' has no attribute {name!r}")
        return getattr(import_module(f"histnorm.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
