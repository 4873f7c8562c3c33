"""What `lev` does with no training, in the order in which it is done.

passages    gives each stretch of a batch its language and its period, or finds it modern
pieces      cuts tokens at hyphens and elisions
options     finds each distinct word's possible forms, once for the whole run
evidence    adds what the passage shows about them
homographs  weighs the neighbours of each token that may be several words
ranking     turns all that into probabilities, and changes a word where that is worth the risk
"""
