"""Candidates from the other backends, reranked in context."""

from histnorm.normalisers.ensemble.normaliser import EnsembleNormaliser

__all__ = ["EnsembleNormaliser"]
