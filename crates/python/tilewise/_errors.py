"""The exception for bad input."""

from typing import TypedDict


class Remedy(TypedDict):
    """The keyword that would help, and the values to choose from: none if only you can know."""

    key: str
    values: list[str]


class Error(ValueError):
    """A bad board or option. `kind` is a short, stable name for the cause, as in JSON answers.

    `line` and `column` count from 1, and are None where the fault has no place in a text.
    """

    __module__ = "tilewise"

    def __init__(
        self,
        message: str,
        kind: str = "setting",
        line: int | None = None,
        column: int | None = None,
        remedy: Remedy | None = None,
    ) -> None:
        super().__init__(message)
        self.kind, self.line, self.column, self.remedy = kind, line, column, remedy
