"""What `lev` does with no training, in the order in which it is done.

passages    gives each stretch of a batch its language
periods     finds which of those stretches are old, and their periods
pieces      cuts tokens at hyphens and elisions
forms       finds each distinct word's possible forms, once for the whole run
options     describes those forms, as rows of numbers
evidence    adds what the passage shows about them
ranking     is the stage that turns that into probabilities
context     reweighs each homograph by its neighbours, with the models of `homographs`
decision    changes a word where that is worth the risk
"""
