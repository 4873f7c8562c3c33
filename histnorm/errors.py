"""The exceptions that users are meant to see."""


class HistnormError(Exception):
    """Bad input or a bad request. The message is one line: where, what, and what to do."""


class UnclearLanguageError(HistnormError):
    """A text is too short or too mixed to tell its language, or is in none of those expected."""
