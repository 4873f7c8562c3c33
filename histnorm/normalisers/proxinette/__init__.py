"""Regularisation, for languages with no modern standard (Barteld, Schröder and Zinsmeister)."""

from histnorm.normalisers.proxinette.normaliser import ProxinetteNormaliser

__all__ = ["ProxinetteNormaliser"]
