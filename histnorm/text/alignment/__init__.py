"""Finding the word pairs of a text that is given in both spellings.

anchors     cuts two long texts into short windows, at phrases that they share
links       aligns the words within each window
sentences   keeps every link, since the user has aligned the sentences
editions    keeps the links that are beyond doubt, since editions differ in more than spelling
"""
