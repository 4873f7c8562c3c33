"""How a trained model stands on the built-in default, in the order in which it is done.

backoff       is what a backend holds: it divides a batch, and is the stage that does the rest
resemblance   finds the passages that are like the training text; the default decides the others
rivals        lists the forms that the two give each token there, with features for `combiner`
edits         counts the training words that bear out a change
combiner      gives those forms their probabilities, and chooses one
"""
