"""Character-level statistical machine translation."""

from histnorm.normalisers.smt.normaliser import SMTNormaliser

__all__ = ["SMTNormaliser"]
