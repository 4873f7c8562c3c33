"""Finding a word in a corpus, however it is spelt."""
