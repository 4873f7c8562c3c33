"""A normaliser and a tagger as one annotator, in histnorm and in spaCy."""
