"""A trigram hidden Markov model, after TnT and HunPos."""

from histnorm.taggers.hmm.tagger import HMMTagger

__all__ = ["HMMTagger"]
