"""The package's own exceptions. Other bad input is a plain `ValueError`."""

from typing import Literal


class TableError(Exception):
    """A table that is needed cannot be used."""


class MissingTableError(TableError, LookupError):
    """No table covers the request."""


class DamagedTableError(TableError):
    """A table's bytes are not those that a build wrote, or its format is of a later release."""


class LimitError(ValueError):
    """The request is past a limit, and `limit` says which kind."""

    def __init__(self, message: str, limit: Literal["size", "work", "memory", "disk"] = "size") -> None:
        super().__init__(message)
        self.limit = limit
