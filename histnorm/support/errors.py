"""The exceptions that users are meant to see."""


class HistnormError(Exception):
    """Bad input or a bad request. The message is one line: where, what, and what to do."""


class UnclearLanguageError(HistnormError):
    """A text is too short or too mixed to tell its language, or is in none of those expected."""


class OverwriteError(HistnormError):
    """Writing a file would destroy somebody's work."""

    def __init__(self, path: object, reason: str) -> None:
        super().__init__(path, reason)

    def __str__(self) -> str:
        return "{}: {}; choose another name, or replace it with --force".format(*self.args)
