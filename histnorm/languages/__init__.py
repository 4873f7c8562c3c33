"""The built-in knowledge of modern languages, from wordfreq and simplemma."""
