"""The one exception that users are meant to see."""


class HistnormError(Exception):
    """Bad input or a bad request. The message is one line: where, what, and what to do."""
