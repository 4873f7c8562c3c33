"""Normalisers: one interface, several backends."""
