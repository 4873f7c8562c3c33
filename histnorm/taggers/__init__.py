"""Part-of-speech taggers: one interface, and the built-in trigram HMM."""
