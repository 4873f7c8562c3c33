"""Refitting the numbers that ship with histnorm, from the corpora that they came from."""
