"""A neural tagger for histnorm that reads historical spelling directly."""

from histnorm_neural.tagger import NeuralTagger

__all__ = ["NeuralTagger"]
