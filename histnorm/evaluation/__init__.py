"""Scoring and comparing normalisers and taggers."""
