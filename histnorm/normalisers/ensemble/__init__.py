"""Candidates from several sources, reranked in context."""

from histnorm.normalisers.ensemble.normaliser import EnsembleNormaliser

__all__ = ["EnsembleNormaliser"]
