"""Weighted Levenshtein search of a modern lexicon."""

from histnorm.normalisers.levenshtein.normaliser import LevenshteinNormaliser

__all__ = ["LevenshteinNormaliser"]
