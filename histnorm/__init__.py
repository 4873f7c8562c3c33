"""Turn historical spelling into modern spelling, and tag it for part of speech."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from histnorm.evaluation.comparison import compare as compare
    from histnorm.evaluation.morphology import evaluate_features as evaluate_features
    from histnorm.evaluation.morphology import evaluate_lemmas as evaluate_lemmas
    from histnorm.evaluation.tags import evaluate_tags as evaluate_tags
    from histnorm.evaluation.words import evaluate as evaluate
    from histnorm.formats.corpus import read_sentences as read_sentences
    from histnorm.formats.pairs import read_pairs as read_pairs
    from histnorm.formats.tagged import read_morph_table as read_morph_table
    from histnorm.formats.tagged import read_tagged as read_tagged
    from histnorm.formats.word_lists import read_exceptions as read_exceptions
    from histnorm.formats.word_lists import read_lexicon as read_lexicon
    from histnorm.models.registry import describe as describe
    from histnorm.normalisers.base import Normaliser as Normaliser
    from histnorm.normalisers.ensemble import EnsembleNormaliser as EnsembleNormaliser
    from histnorm.normalisers.levenshtein import LevenshteinNormaliser as LevenshteinNormaliser
    from histnorm.normalisers.lookup import LookupNormaliser as LookupNormaliser
    from histnorm.normalisers.proxinette import ProxinetteNormaliser as ProxinetteNormaliser
    from histnorm.normalisers.smt import SMTNormaliser as SMTNormaliser
    from histnorm.pipelines.pipeline import Pipeline as Pipeline
    from histnorm.pipelines.pipeline import load as load
    from histnorm.runs.aligning import align as align
    from histnorm.runs.annotating import annotate_files as annotate_files
    from histnorm.runs.annotating import read_tokens as read_tokens
    from histnorm.runs.exporting import export as export
    from histnorm.runs.ready_made import download as download
    from histnorm.runs.reviewing import review_files as review_files
    from histnorm.runs.run import FileResult as FileResult
    from histnorm.runs.searching import synonyms as synonyms
    from histnorm.runs.searching import variants as variants
    from histnorm.runs.training import train as train
    from histnorm.runs.training import train_tagger as train_tagger
    from histnorm.support.errors import HistnormError as HistnormError
    from histnorm.taggers.base import Tagger as Tagger
    from histnorm.taggers.hmm import HMMTagger as HMMTagger
    from histnorm.text.batch import Candidate as Candidate
    from histnorm.text.tokens import Token as Token

__version__ = "0.2.0"

# Names load on first use, so that `histnorm --help` never waits for NumPy or numba.
_HOMES = {
    "Candidate": "text.batch",
    "EnsembleNormaliser": "normalisers.ensemble",
    "FileResult": "runs.run",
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
    "align": "runs.aligning",
    "annotate_files": "runs.annotating",
    "compare": "evaluation.comparison",
    "describe": "models.registry",
    "download": "runs.ready_made",
    "evaluate": "evaluation.words",
    "evaluate_features": "evaluation.morphology",
    "evaluate_lemmas": "evaluation.morphology",
    "evaluate_tags": "evaluation.tags",
    "export": "runs.exporting",
    "load": "pipelines.pipeline",
    "read_exceptions": "formats.word_lists",
    "read_lexicon": "formats.word_lists",
    "read_morph_table": "formats.tagged",
    "read_pairs": "formats.pairs",
    "read_sentences": "formats.corpus",
    "read_tagged": "formats.tagged",
    "read_tokens": "runs.annotating",
    "review_files": "runs.reviewing",
    "synonyms": "runs.searching",
    "train": "runs.training",
    "train_tagger": "runs.training",
    "variants": "runs.searching",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'histnorm' has no attribute {name!r}")
        return getattr(import_module(f"histnorm.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
