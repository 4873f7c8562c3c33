"""Lemmas, from a token's modern forms, a dictionary and, if there is one, its tag.

`analyser` ranks the `candidates` that a `dictionary` gives a form. With a tagger, `treebank`
weighs them by the tag. `chooser` decides among the normaliser's forms, and `lemmatiser` gives
each passage to the chooser of its language.
"""
